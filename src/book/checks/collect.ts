// Reads an event from a node. Every log is found from a block that the book names, so no range is searched.
import { CreationFinder, type CreationOption } from "../../chain/creation/find.js";
import { asEvidence, BlockLogs } from "../../chain/evidence/block-logs.js";
import { distinct, filterOf } from "../../chain/evidence/events.js";
import { readOrigin } from "../../chain/evidence/origin.js";
import type { Log } from "../../chain/logs.js";
import { ContractError } from "../../chain/reverts.js";
import { type Block, getCode, type Rpc } from "../../chain/rpc.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import type { OnProgress } from "../../core/progress.js";
import { collectWord, storedWord } from "../../randomness/checks/collect.js";
import type { WordLogs } from "../../randomness/checks/logs.js";
import { type LoggedWord, type OracleAddress, readOracle, wordEmitters } from "../../randomness/checks.js";
import { attachBook, type Book, type EventState, readEventState } from "../contract.js";
import { contractsOfBook } from "./check.js";
import { entriesIn, type Entry } from "./entries.js";
import { emittedBy } from "./events.js";
import { type BookEvidence, MAX_ENTRIES, MAX_OTHER_EVENTS } from "./schema.js";
import { wordLogsOfRound } from "./words.js";

export class NoSuchEventError extends InputError {}

function blockLogsOfBook({ rpc, address }: Book, oracle: OracleAddress): BlockLogs {
  return new BlockLogs(rpc, filterOf(emittedBy([address]), wordEmitters(oracle)));
}

/** From the latest entry to the first, or to one whose log the node lacks. */
export async function* entriesBackwards(
  blockLogs: BlockLogs,
  book: string,
  event: Pick<EventState, "id" | "entries" | "writtenIn">,
): AsyncGenerator<Entry> {
  for (let [position, block] = [event.entries, event.writtenIn]; position > 0;) {
    const entries = entriesIn(await blockLogs.of(block), book, event.id).filter((entry) => entry.position <= position);
    if (entries.length === 0) return;
    for (const entry of entries.reverse()) {
      if (entry.position !== position) return;
      yield entry;
      [position, block] = [position - 1, entry.previousIn];
    }
  }
}

/** The nearest in time on both sides, since an event that was run again lies next to the one that it replaced. */
async function readOtherEvents(
  book: Book,
  { id, organiser }: EventState,
): Promise<Pick<BookEvidence, "otherEvents" | "otherEventCount">> {
  const count = Number(await book.contract.eventCountOf(organiser));
  const size = MAX_OTHER_EVENTS + 1;
  let [least, most] = [0, count > size ? count - 1 : 0];
  while (least < most) {
    const middle = Math.floor((least + most) / 2);
    if ((await book.contract.eventsOf(organiser, middle, 1)).some((other) => other < id)) least = middle + 1;
    else most = middle;
  }
  const start = Math.max(Math.min(least - MAX_OTHER_EVENTS / 2, count - size), 0);
  const ids = (await book.contract.eventsOf(organiser, start, size)).map(Number).filter((other) => other !== id);
  const otherEvents: EventState[] = [];
  for (const other of ids.slice(0, MAX_OTHER_EVENTS)) otherEvents.push(await readEventState(book, other));
  return { otherEvents, otherEventCount: Math.max(count - 1, 0) };
}

/** The first and the last round that are wanted, of an event in which every entry is a round. */
export type Rounds = readonly [first: number, last: number];

/** Evidence without logs or proofs: all that is still there when nodes have pruned the event. */
export async function collectEventState(book: Book, id: number, block: Block, rounds?: Rounds): Promise<BookEvidence> {
  const { rpc, contract, address } = book;
  const event = await readEventState(book, id).catch((error: unknown) => {
    throw error instanceof ContractError && error.revert === "NoSuchEvent"
      ? new NoSuchEventError(error.message)
      : error;
  });
  if (event.rounds > event.entries)
    throw new UnavailableError("The event has more rounds than entries, or the node is faulty.");
  const last = Math.min(rounds?.[1] ?? Infinity, event.rounds);
  const before = Math.min((rounds?.[0] ?? 1) - 1, last);
  if ((rounds ? last - before : Math.max(event.entries, last)) > MAX_ENTRIES)
    throw new UnavailableError(`The event has more entries than the ${MAX_ENTRIES} that the verifier reads.`);
  const words: LoggedWord[] = [];
  for (let round = before + 1; round <= last; round++) words.push(storedWord(await contract.wordOf(id, round)));
  return {
    ...(await readOrigin(rpc, block)),
    book: address.toLowerCase(),
    ...(await readOracle(rpc, contract, block.number)),
    code: await getCode(rpc, address, block.number),
    event,
    digest: await contract.digestAt(id, rounds ? last : event.entries),
    words,
    ...(await readOtherEvents(book, event)),
    logs: [],
    ...(rounds && { skipped: { rounds: before, digest: await contract.digestAt(id, before) } }),
  };
}

export async function collectBook(
  rpc: Rpc,
  block: Block,
  {
    address,
    event: id,
    rounds,
    onProgress,
    creations: hints,
  }: CreationOption & { address: string; event: number; rounds?: Rounds; onProgress?: OnProgress },
): Promise<{ evidence: BookEvidence; blockLogs: BlockLogs }> {
  const book = await attachBook(rpc, address, block.number);
  const state = await collectEventState(book, id, block, rounds);
  const { event, words } = state;
  const before = state.skipped?.rounds ?? 0;
  const blockLogs = blockLogsOfBook(book, state);
  const logs: Log[] = [];
  const end = rounds ? { id, entries: before + words.length, writtenIn: words.at(-1)?.requestedIn ?? 0 } : event;
  for await (const { log, position } of entriesBackwards(blockLogs, state.book, end)) {
    if (position <= before) break;
    logs.push(log);
    onProgress?.({ stage: "Reading the entries", done: logs.length, total: end.entries - before });
  }
  for (const [index, word] of words.entries()) {
    const logsOfWord = (found: readonly Log[]): WordLogs => wordLogsOfRound(state, before + index + 1, found);
    logs.push(...(await collectWord(rpc, block.number, blockLogs, word, logsOfWord)));
    onProgress?.({ stage: "Reading the words", done: index + 1, total: words.length });
  }
  const evidence = { ...state, logs: distinct(logs).map(asEvidence) };
  const creations = await new CreationFinder(rpc, block.number, hints).findAll(contractsOfBook(evidence));
  return { evidence: { ...evidence, creations }, blockLogs };
}
