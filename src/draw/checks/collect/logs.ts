import { asEvidence, BlockLogs } from "../../../chain/evidence/block-logs.js";
import { filterOf } from "../../../chain/evidence/events.js";
import type { Log, LogFilter, NodeLog } from "../../../chain/logs.js";
import { UnavailableError } from "../../../core/errors.js";
import { askIfPending, type OracleAddress, wordEmitters } from "../../../randomness/checks.js";
import type { Reading } from "../game.js";
import { decodeEvent, DrawLogs, emittedBy, ROSTER_CHANGES } from "../logs.js";
import { changesWhileLocked } from "../roster.js";
import type { DrawState, Outline } from "../schema.js";

/** The blocks that the contracts name for a draw's logs. */
export interface Pointers {
  pagesIn: number[];
  announcedIn: number;
}

/** Owners are frozen from the front of the roster, and name no end. Positions are announced from the back. */
interface Link {
  previousIn: bigint;
  start: bigint;
  end?: bigint;
}

const OF_A_DRAW = [
  ...(["Locked", "RosterFrozen", "LargeIdsFrozen", "WordRequested", "Announcing"] as const),
  ...(["MatchupCreated", "OrderPacked", "ByeAwarded", "DrawCompleted", "OwnersFrozen", "KeptApart"] as const),
];

/** Unknown code is never verified, so the search for proof against it may stop. */
const MAX_SEARCH_QUERIES = 300;

export function blockLogsOfDraws({ rpc, game, origin, deployment }: Reading): BlockLogs {
  const ofDraws = emittedBy([origin.stadium, origin.matchmaker], [...OF_A_DRAW, "NextRandomNumber"]);
  return new BlockLogs(rpc, filterOf(ofDraws, wordEmitters(origin), ...game.emittersOf(deployment)));
}

export async function readPointers({ deployment }: Reading, state: DrawState, venue: number): Promise<Pointers> {
  const pages = state.commitment === null ? [] : await deployment.stadium.rosterPages(state.day, venue);
  const announcedIn = state.completedIn || (await deployment.matchmaker.progressOf(state.day, venue)).announcedIn;
  return { pagesIn: [...pages].map(({ writtenIn }) => Number(writtenIn)), announcedIn: Number(announcedIn) };
}

/** Logs in blocks that a dishonest contract would not point to: a second request, a roster's change, the real answer. */
async function searchForBreaches(reading: Reading, state: DrawState, known: DrawLogs): Promise<NodeLog[]> {
  const { stadium, matchmaker, block } = reading.origin;
  const end =
    state.reopenedIn === 0 || state.completedIn === 0 ? block.number : Math.max(state.reopenedIn, state.completedIn);
  const search = async (filter: LogFilter): Promise<NodeLog[]> => {
    const onStep = (done: number, total: number): void => {
      reading.onProgress({ stage: "Searching unknown code", done, total });
    };
    return (await reading.scanner.scan(filter, [state.lockedIn, end], MAX_SEARCH_QUERIES, onStep)).logs;
  };
  const events = [
    "Locked",
    "RosterFrozen",
    "OwnersFrozen",
    "WordRequested",
    "RequestFulfilled",
    ...ROSTER_CHANGES,
  ] as const;
  const logs = await search(filterOf(emittedBy([stadium, matchmaker], events)));
  const { missingAnswer } = known.wordFrom(reading.origin);
  return missingAnswer ? [...logs, ...(await search(missingAnswer))] : logs;
}

/** Every log that the checks of this draw may look at, and no other. */
function relevant(logs: DrawLogs, oracle: OracleAddress): Log[] {
  const kept = new Set([
    ...OF_A_DRAW.flatMap((name) => logs.find(name)),
    ...logs.wordFrom(oracle).all(),
    ...changesWhileLocked(logs),
  ]);
  // A roll does not name its draw: it belongs to the Announcing log before it.
  let head: Log | undefined;
  return logs.all
    .filter((log) => {
      if (logs.is("Announcing", log)) head = kept.has(log) ? log : undefined;
      const isOfBatch =
        log.transactionHash === head?.transactionHash &&
        (logs.is("NextRandomNumber", log) || logs.is("MatchupCreated", log));
      return kept.has(log) || isOfBatch;
    })
    .map(asEvidence);
}

/** Asks only for the blocks that the contracts name, so an old day costs no more than a new one. */
export async function collectLogs(
  reading: Reading,
  blockLogs: BlockLogs,
  state: DrawState,
  venue: number,
  pointers: Pointers,
): Promise<DrawLogs> {
  const ofDraw = (logs: readonly Log[]): DrawLogs => new DrawLogs(reading.origin, BigInt(state.day), venue, logs);
  const blocks = new Set([state.lockedIn, ...pointers.pagesIn, state.requestedIn, state.answeredIn]);

  // Each of these logs names the block of the one before, so all are found from the last.
  for (const [event, lastIn, stage] of [
    ["OwnersFrozen", state.apart?.frozenIn ?? 0, `Reading the owners of venue ${venue}`],
    ["Announcing", pointers.announcedIn, `Reading venue ${venue}`],
  ] as const) {
    for (let block = lastIn; block !== 0;) {
      blocks.add(block);
      const [head] = ofDraw(await blockLogs.of(block)).find(event);
      if (head === undefined) break;
      const { previousIn, start, end } = decodeEvent(event, head).toObject() as Link;
      reading.onProgress({
        stage,
        done: end === undefined ? state.size - Number(start) : Number(end),
        total: state.size,
      });
      block = previousIn < block ? Number(previousIn) : 0;
    }
  }

  const fetched: Log[][] = [];
  for (const block of blocks) if (block !== 0) fetched.push(await blockLogs.of(block));
  if (!reading.knownCode)
    fetched.push(blockLogs.noted(await searchForBreaches(reading, state, ofDraw(fetched.flat()))));
  return ofDraw(relevant(ofDraw(fetched.flat()), reading.origin));
}

/** Null if the node cannot say. */
export async function isDrawPending(
  reading: Reading,
  blockLogs: BlockLogs,
  outline: Outline,
  venue: number,
): Promise<boolean | null> {
  const { rpc, origin } = reading;
  try {
    const logs = new DrawLogs(origin, BigInt(outline.day), venue, await blockLogs.of(outline.requestedIn));
    return await askIfPending(rpc, logs.wordFrom(origin), origin.block.number);
  } catch (error) {
    if (error instanceof UnavailableError) return null;
    throw error;
  }
}
