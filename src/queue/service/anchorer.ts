// Anchors the tape's hash in a RoundBook, and brings each word back onto the tape. No match ever waits for it.
import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { attachBook, type Book } from "../../book/contract.js";
import { countEvents, EventWriter, registerEvent } from "../../book/operations/writer.js";
import { addressField } from "../../chain/address.js";
import { getFinalizedBlock } from "../../chain/evidence/reading.js";
import { isLocalChain } from "../../chain/local.js";
import { getBlock, getChainId, type Rpc } from "../../chain/rpc.js";
import type { Account } from "../../chain/send.js";
import { Sender } from "../../chain/sender.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { toJson } from "../../files/json.js";
import { vrfTermsSchema } from "../../randomness/chainlink/files/vrf-terms.js";
import type { RelayOptions } from "../../randomness/drand/relays.js";
import type { Terms } from "../../randomness/source.js";
import { encodeAnchor } from "../rules/tape.js";
import { QUEUE_FORMAT } from "../rules/format.js";
import { BEAT_MS } from "./anchor-status.js";
import type { Service } from "./service.js";

export interface AnchorOptions extends RelayOptions {
  /** Is asked anew for each step, so that the service starts and runs while the node is down. */
  account: () => Promise<Account>;
  /** The book and the oracle's terms, if this replica has a record of them. Otherwise they come from the store. */
  recorded: () => Promise<{ book: string; terms: Terms } | undefined>;
  everyMs: number;
}

const planSchema = z.object({
  chainId: z.number(),
  book: addressField,
  terms: vrfTermsSchema,
  eventsBefore: z.number(),
});
type Plan = z.infer<typeof planSchema>;

const LONGEST_PAUSE_MS = 5_000;
/** How long an anchor's word, its finality and one step may take before anchoring counts as stopped. */
const WORD_PATIENCE_MS = 30 * 60_000;
const FINALITY_PATIENCE_MS = 120 * 60_000;
const STEP_PATIENCE_MS = 5 * 60_000;
const HOUSEKEEPING = ["seal", "word", "anchor"];

/** A node that names no final block is taken at its word. */
async function isSettled(rpc: Rpc, block: number): Promise<boolean> {
  return (await isLocalChain(rpc)) || block <= ((await getFinalizedBlock(rpc)) ?? Infinity);
}

export class Anchorer {
  private readonly holder = randomUUID();
  private readonly pauseMs: number;
  /** These three are by a steady timer. */
  private dueAt: number | undefined;
  private wordlessSince: number | undefined;
  private lastGoodStepAt = -Infinity;
  private hasLease = false;
  /** When the latest anchor was written, in Unix milliseconds. */
  private anchoredAt: number | undefined;
  /** An idle queue spends nothing. What happened before this process started is not known, and so counts. */
  private hasNews = true;
  private isAwaitingWord = true;

  constructor(
    private readonly service: Service,
    private readonly options: AnchorOptions,
  ) {
    this.pauseMs = Math.min(options.everyMs / 2, LONGEST_PAUSE_MS);
    service.replica.on("applied", ({ op }) => (this.hasNews ||= !HOUSEKEEPING.includes(op)));
  }

  start(): void {
    const { duties, anchorStatus } = this.service;
    duties.repeat("anchor", this.pauseMs, async () => {
      await this.step();
      this.lastGoodStepAt = performance.now();
    });
    duties.repeat("anchor status", BEAT_MS, async () => {
      const isRunning = !duties.problems.has("anchor") && performance.now() - this.lastGoodStepAt < STEP_PATIENCE_MS;
      // A store that fails is reported as such.
      if (this.hasLease) await anchorStatus.tell(isRunning, this.anchoredAt).catch(() => undefined);
    });
  }

  private async step(): Promise<void> {
    // The lease only saves gas. If two replicas do overlap, the book refuses the second's entry.
    this.hasLease = await this.service.store.lease(this.holder, 6 * this.pauseMs + 2_000);
    if (!this.hasLease) {
      [this.isAwaitingWord, this.dueAt, this.anchoredAt, this.wordlessSince] = [true, undefined, undefined, undefined];
      return;
    }
    if (!this.isAwaitingWord && !this.isDue()) return;
    const writer = await this.openWriter();
    if (writer === undefined) return;
    this.dueAt ??= await this.firstDueAt(writer);
    this.isAwaitingWord = !(await this.deliverWord(writer));
    if (this.isAwaitingWord) return;
    this.wordlessSince = undefined;
    if (this.isDue()) await this.anchor(writer);
  }

  private isDue(): boolean {
    return this.hasNews && performance.now() >= (this.dueAt ?? 0);
  }

  /** From the chain, so that restarts neither put an anchor off nor pay for one more. */
  private async firstDueAt({ book, opened }: EventWriter): Promise<number> {
    if (opened.rounds === 0) return 0;
    this.anchoredAt = Math.min(1_000 * (await getBlock(book.rpc, opened.writtenIn)).timestamp, Date.now());
    return performance.now() + this.options.everyMs - (Date.now() - this.anchoredAt);
  }

  private async planFor(sender: Sender): Promise<[Plan, Book]> {
    const { rpc } = sender.account;
    const { store } = this.service;
    const [chainId, record] = [await getChainId(rpc), await this.options.recorded()];
    let stored = await store.get("anchor");
    if (stored === undefined) {
      if (record === undefined)
        throw new InputError("No RoundBook was set up on this chain from this folder. Run `queue deploy`.");
      const eventsBefore = await countEvents(sender, await attachBook(rpc, record.book));
      stored = await store.claim("anchor", toJson({ chainId, book: record.book, terms: record.terms, eventsBefore }));
    }
    const plan = planSchema.parse(JSON.parse(stored));
    if (plan.chainId !== chainId)
      throw new InputError(`The queue is anchored on chain ${plan.chainId}, and the node is on chain ${chainId}.`);
    return [record?.book === plan.book ? { ...plan, terms: record.terms } : plan, await attachBook(rpc, plan.book)];
  }

  /** Undefined until the event's registration is final. */
  private async openWriter(): Promise<EventWriter | undefined> {
    const { service } = this;
    const { relays, usualRelays } = this.options;
    const sender = await Sender.of(await this.options.account(), { relays, usualRelays });
    const [{ chainId, terms, eventsBefore }, book] = await this.planFor(sender);
    await service.replica.sync();
    const { anchor, queue } = service.replica.machine.head;
    if (anchor !== null) return EventWriter.open(sender, book, anchor.event, terms);

    const event = await registerEvent(sender, book, {
      format: QUEUE_FORMAT,
      version: service.replica.machine.rules.version,
      title: queue,
      eventsBefore,
    });
    const writer = await EventWriter.open(sender, book, event, terms);
    // A reorganisation could give the event's number to a stranger, and the tape names its event for good.
    if (!(await isSettled(book.rpc, writer.opened.registeredIn))) return undefined;
    await service.perform({ op: "anchor", place: { chainId, book: book.address.toLowerCase(), event } });
    service.log({ level: "info", event: "registered", chainId, book: book.address, bookEvent: event });
    return writer;
  }

  /** Whether the tape has the latest anchor's word. */
  private async deliverWord(writer: EventWriter): Promise<boolean> {
    const { rounds, writtenIn } = writer.opened;
    if (this.service.replica.machine.head.round >= rounds) return true;
    const word = await writer.word();
    if (word === undefined) return this.waitUpTo(WORD_PATIENCE_MS, `The oracle has not answered anchor ${rounds}`);
    // A reorganisation of the request gives another word, and a tape cannot take one back.
    if (!(await isSettled(writer.book.rpc, writtenIn)))
      return this.waitUpTo(FINALITY_PATIENCE_MS, `The node has not shown anchor ${rounds} as final`);
    await this.service.perform({ op: "word", round: rounds, word: String(word) });
    this.service.log({ level: "info", event: "word", round: rounds });
    return true;
  }

  private waitUpTo(patienceMs: number, complaint: string): false {
    if (performance.now() - (this.wordlessSince ??= performance.now()) < patienceMs) return false;
    throw new UnavailableError(`${complaint} in ${patienceMs / 60_000} minutes.`);
  }

  private async anchor(writer: EventWriter): Promise<void> {
    const { replica, log } = this.service;
    const round = writer.opened.rounds + 1;
    // A node that lags would show an earlier round, and the book would refuse what follows from it.
    if (replica.machine.head.round !== round - 1)
      throw new InputError("The node shows fewer anchors than the tape has words. Check the node.");
    // Before the seal, so that an oracle that is not paid does not fill the tape with empty chunks.
    await writer.checkAnswerable();
    try {
      const sealed = await this.service.seal(() => (this.hasNews = false));
      this.isAwaitingWord = true;
      await writer.commit(encodeAnchor(sealed));
      [this.dueAt, this.anchoredAt] = [performance.now() + this.options.everyMs, Date.now()];
      log({ level: "info", event: "anchored", round, ...sealed });
    } catch (error) {
      this.hasNews = true;
      throw error;
    }
  }
}
