// What makes a store one queue: its id, its first settings, and the key that signs its receipts.
import { createPrivateKey, generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { UnknownVersionError } from "../../core/errors.js";
import { newState } from "../rules/machine.js";
import { RECEIPT_FORMAT, RECEIPT_VERSION, signedBytes, type TicketReceipt } from "../rules/receipt.js";
import type { QueueSettings } from "../rules/settings.js";
import { type Checkpoint, NO_CHUNK } from "../rules/tape.js";
import { type Ticket, withoutMetadata } from "../rules/ticket.js";
import { QUEUE_VERSION } from "../rules/format.js";
import { newQueueId } from "./queue.js";
import type { Store } from "./store/store.js";

/** The version of all that a store holds. */
const STORE_VERSION = 1;

interface Stored {
  version: number;
  /** The version of the rules that the tape starts under. */
  rules?: number;
  queue: string;
  settings: QueueSettings;
  key: { kty: string; crv: string; x: string; d: string };
}

export type Place = Pick<TicketReceipt, "chunk" | "position" | "at">;

export class Identity {
  private constructor(
    /** Where the tape starts. */
    readonly origin: Checkpoint,
    private readonly key: KeyObject,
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
    const state = newState(stored.queue, Buffer.from(stored.key.x, "base64url").toString("hex"), stored.settings);
    return new Identity(
      { chunk: 0, hash: NO_CHUNK, state, version: stored.rules },
      createPrivateKey({ key: stored.key, format: "jwk" }),
    );
  }

  receiptFor(ticket: Ticket, { chunk, position, at }: Place): TicketReceipt {
    const { queue } = this.origin.state;
    const receipt = {
      format: RECEIPT_FORMAT,
      version: RECEIPT_VERSION,
      queue,
      chunk,
      position,
      at,
      ticket: withoutMetadata(ticket),
    } as const;
    return { ...receipt, signature: sign(null, signedBytes(receipt), this.key).toString("hex") };
  }
}
