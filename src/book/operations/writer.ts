// An organiser's way through a RoundBook, for any format: commit, wait for the word, post.
import type { Budget } from "../../chain/budget.js";
import { BlockLogs } from "../../chain/evidence/block-logs.js";
import { filterOf } from "../../chain/evidence/events.js";
import { reprice } from "../../chain/prices.js";
import type { Sender } from "../../chain/sender.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { oracle, toVrfSettings } from "../../randomness/oracle.js";
import { type Rescue, type Terms, WHEN_LATE } from "../../randomness/source.js";
import { WordWait } from "../../randomness/wait.js";
import { entriesBackwards } from "../checks/collect.js";
import { type Document, documentAt, type Entry } from "../checks/entries.js";
import { emittedBy } from "../checks/events.js";
import {
  type Book,
  type EventState,
  formatName,
  formatTag,
  headOf,
  nextDigest,
  readEventState,
  textOf,
} from "../contract.js";
import { termsOfLastRound } from "./terms.js";

declare module "../../chain/sender.js" {
  interface Purposes {
    book: "register" | "commit" | "publish" | "post";
  }
}

/** A budget that leaves room for less is too small for a commitment, as the sender will say. */
const LEAST_PART_BYTES = 2_000;

/** A part cannot shrink once the first is written, and Arbitrum's sequencer takes 95,000 bytes. */
const MOST_PART_BYTES = 94_000;

/** By the floor on calldata's price, with room to spare, after what a commitment costs without its data. */
function bytesInAPart({ gas, prices }: Budget): number {
  const commitment = reprice(prices, 350_000, { newSlots: 4, changedSlots: 4 });
  const fitting = Math.floor((gas - commitment) / (1.2 * prices.calldataByte));
  return Math.min(Math.max(fitting, LEAST_PART_BYTES), MOST_PART_BYTES);
}

/** What a RoundBook keeps of an event for good. */
export interface Registration {
  format: string;
  version: number;
  title: string;
  /** How many events the account had before it first tried. With it, a second try finds the first one's event. */
  eventsBefore: number;
}

/** How many events the account has in the book. */
export async function countEvents({ account }: Sender, { contract }: Book): Promise<number> {
  return Number(await contract.eventCountOf(account.address));
}

/** Registers an event with the account as its organiser, and returns its id. */
export async function registerEvent(
  sender: Sender,
  book: Book,
  { format, version, title, eventsBefore }: Registration,
): Promise<number> {
  const find = async (): Promise<number | undefined> => {
    for (const id of await book.contract.eventsOf(sender.account.address, eventsBefore, 100)) {
      const state = await readEventState(book, Number(id));
      if (textOf(state.title) === title && state.format === formatTag(format) && state.entries === 0) return state.id;
    }
    return undefined;
  };
  const earlier = await find();
  if (earlier !== undefined) return earlier;
  await sender.send("register", await book.contract.register.populateTransaction(formatTag(format), version, title));
  const id = await find();
  if (id === undefined) throw new InputError("The node does not show the registration yet. Run this again.");
  return id;
}

/** One event, from the state in which it was opened. The contract refuses its writes if another has come between. */
export class EventWriter {
  /** The latest round's word as it was first seen. If a reorganisation changes it, the contract refuses what follows. */
  private seenWord: bigint | undefined;

  private constructor(
    readonly sender: Sender,
    readonly book: Book,
    readonly terms: Terms,
    readonly opened: EventState,
    private readonly group: string,
    private digest: string,
    private rounds = opened.rounds,
  ) {}

  /** `group` names the commands that have `fund`, if that is not the format's name. */
  static async open(sender: Sender, book: Book, event: number, terms: Terms, group?: string): Promise<EventWriter> {
    const state = await readEventState(book, event);
    const digest = await book.contract.digestAt(event, state.entries);
    return new EventWriter(sender, book, terms, state, group ?? formatName(state.format), digest);
  }

  /** The latest input or amendment that there was when the event was opened. */
  async lastRecord(): Promise<Document | undefined> {
    const entries: Entry[] = [];
    for await (const entry of this.entriesBackwards()) {
      if (entries.length > 0 || entry.kind === "input" || entry.kind === "amendment") entries.unshift(entry);
      if (entries.length > (entries.at(-1)?.parts ?? 0)) return documentAt(entries, entries.length - 1);
    }
    return undefined;
  }

  /** All that there were then, the oldest first. */
  async documents(): Promise<Document[]> {
    const entries: Entry[] = [];
    for await (const entry of this.entriesBackwards()) entries.push(entry);
    return entries.reverse().flatMap((_, index) => documentAt(entries, index) ?? []);
  }

  /** Publishes the next round's input, and requests its word. */
  async commit(input: Uint8Array): Promise<void> {
    await this.checkAnswerable();
    const { commit } = this.book.contract;
    await this.write("input", input, (...document) =>
      commit.populateTransaction(...document, toVrfSettings(this.terms)),
    );
    this.rounds++;
    this.seenWord = undefined;
  }

  post(result: Uint8Array): Promise<void> {
    return this.write("result", result, (...document) => this.book.contract.post.populateTransaction(...document));
  }

  amend(record: Uint8Array): Promise<void> {
    return this.write("amendment", record, (...document) => this.book.contract.amend.populateTransaction(...document));
  }

  /** The latest round's word, if it has come. */
  async word(): Promise<bigint | undefined> {
    if (this.seenWord !== undefined) return this.seenWord;
    const read = (): ReturnType<Book["contract"]["wordOf"]> => this.book.contract.wordOf(this.opened.id, this.rounds);
    let word = await read();
    if (word.requestedIn !== 0n && word.answeredIn === 0n) {
      await oracle.tend(this.sender, this.terms, [word]);
      word = await read();
    }
    if (word.answeredIn !== 0n) this.seenWord = word.value;
    return this.seenWord;
  }

  async awaitWord(waitSeconds?: number): Promise<bigint> {
    const wait = new WordWait(this.sender, waitSeconds);
    for (;;) {
      const word = await this.word();
      if (word !== undefined) return word;
      await wait.pause(
        { terms: this.terms, word: await this.book.contract.wordOf(this.opened.id, this.rounds) },
        { done: 0, total: 1 },
        (why) =>
          "The round is committed, and its word has not come. " +
          `${why === undefined ? `${WHEN_LATE}, and run` : `${why} Run`} this again: the request stays valid.`,
      );
    }
  }

  /** Delivers the latest round's word from a proof that the oracle showed and was not paid for. Anyone may. */
  async rescue(options: Rescue): Promise<void> {
    const word = await this.book.contract.wordOf(this.opened.id, this.rounds);
    const awaited = word.requestedIn !== 0n && word.answeredIn === 0n ? [word] : [];
    const terms = (await termsOfLastRound(this.book, this.opened.id)) ?? this.terms;
    await oracle.deliver(this.sender, terms, awaited, `event ${this.opened.id}`, options);
  }

  checkAnswerable(): Promise<void> {
    return oracle.checkAnswerable(this.book.rpc, this.terms, "Nothing was committed", this.group);
  }

  private async *entriesBackwards(): AsyncGenerator<Entry> {
    const { book, opened } = this;
    let position = opened.entries;
    for await (const entry of entriesBackwards(
      new BlockLogs(book.rpc, filterOf(emittedBy([book.address]))),
      book.address,
      opened,
    )) {
      position--;
      yield entry;
    }
    if (position > 0)
      throw new UnavailableError(`The node lacks the log of the event's entry ${position}. Try another node.`);
  }

  private async write(
    kind: Document["kind"],
    document: Uint8Array,
    callFor: (event: number, head: string, parts: number, data: Uint8Array) => Promise<{ to: string; data: string }>,
  ): Promise<void> {
    const { sender, book, opened } = this;
    const size = bytesInAPart(await sender.budget());
    const parts = Math.max(Math.ceil(document.length / size) - 1, 0);
    const word = (await this.word()) ?? 0n;
    for (let part = 0; part <= parts; part++) {
      const head = headOf(this.digest, word);
      const [data, isLast] = [document.subarray(part * size, (part + 1) * size), part === parts];
      if (parts > 0) sender.onProgress({ stage: `Publishing the ${kind}`, done: part, total: parts + 1 });
      const call = await (isLast
        ? callFor(opened.id, head, parts, data)
        : book.contract.writePart.populateTransaction(opened.id, head, data));
      await sender.send(kind === "result" ? "post" : "publish", call);
      this.digest = isLast ? nextDigest(this.digest, kind, parts, data) : nextDigest(this.digest, "part", 0, data);
    }
  }
}
