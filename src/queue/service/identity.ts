// What makes a store one queue: its id, its first settings, and the key that signs its receipts.
import { createPrivateKey, generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { UnknownVersionError } from "../../core/errors.js";
import { RECEIPT_FORMAT, RECEIPT_VERSION, signedBytes, type TicketReceipt } from "../rules/receipt.js";
import type { QueueSettings } from "../rules/settings.js";
import { newState } from "../rules/state.js";
import { type Checkpoint, NO_CHUNK } from "../rules/tape.js";
import { type Ticket, withoutMetadata } from "../rules/ticket.js";
import { QUEUE_VERSION } from "../rules/format.js";
import { newQueueId } from "./queue.js";
import type { Store } from "./store/store.js";

/** The version of all that a store holds. */
const STORE_VERSION = 2;

interface Stored {
  version: number;
  /** The version of the rules that the tape starts under. */
  rules?: number;
  queue: string;
  settings: QueueSettings;
  key: { kty: string; crv: string; x: string; d: string };
}

export type Place = Required<Pick<TicketReceipt, "anchor" | "chunk" | "position" | "at" | "setBack">>;

export class Identity {
  private constructor(
    /** Where the tape starts. */
    readonly origin: Checkpoint,
    private readonly key: KeyObject,
    private readonly stored: Stored,
  ) {}

  /** `settings` count only if the store is new. */
  static async of(store: Store, settings: QueueSettings): Promise<Identity> {
    const key = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
    const stored = JSON.parse(
      await store.claim(
        "queue",
        JSON.stringify({ version: STORE_VERSION, rules: QUEUE_VERSION, queue: newQueueId(), settings, key }),
      ),
    ) as Stored;
    if (stored.version > STORE_VERSION)
      throw new UnknownVersionError(`${store.name} holds a queue of a newer drawproof.`);
    const signer = Buffer.from(stored.key.x, "base64url").toString("hex");
    const state = newState(stored.queue, signer, stored.settings, stored.rules ?? 1);
    return new Identity(
      { chunk: 0, hash: NO_CHUNK, state },
      createPrivateKey({ key: stored.key, format: "jwk" }),
      stored,
    );
  }

  /** So that an older release refuses the store at its start. */
  markUpgraded(store: Store): Promise<void> {
    return store.restate(JSON.stringify({ ...this.stored, version: STORE_VERSION }));
  }

  receiptFor(ticket: Ticket, { anchor, chunk, position, at, setBack }: Place): TicketReceipt {
    const head = { format: RECEIPT_FORMAT, version: RECEIPT_VERSION, queue: this.stored.queue } as const;
    const receipt = { ...head, anchor, chunk, position, at, setBack, ticket: withoutMetadata(ticket) };
    return { ...receipt, signature: sign(null, signedBytes(receipt), this.key).toString("hex") };
  }
}
