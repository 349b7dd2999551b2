import { MAX_VENUE_SIZE } from "../../chain/contracts.js";
import type { Log } from "../../chain/logs.js";
import { type RetryOptions, withRetries } from "../../chain/retry.js";
import { type Block, getChainId, type Rpc } from "../../chain/rpc.js";
import { LogScanner } from "../../chain/scan.js";
import { InputError } from "../../errors.js";
import { readWords } from "../../formats/words.js";
import { atOneBlock, getFinalizedBlock } from "../collect/reading.js";
import { DrawLogs, topicOf } from "../events.js";
import { Checklist, judge, Missing } from "../findings.js";
import { buildReport, type DrawReport, isFinal, type Report } from "../report.js";
import { reportOfFailure } from "../verify.js";
import { checkForeignReplay, checkForeignRequest, findWord, type ForeignWord } from "./check.js";

export interface ForeignQuery extends RetryOptions {
  address: string;
  day: bigint;
  /** Left out: the only venue that the day's logs name. */
  venue?: number;
  /** In the order that the draw started from. */
  roster: readonly bigint[];
  /** The blocks to search. Such a contract does not say where its logs are. */
  fromBlock?: number;
  toBlock?: number;
}

const PUBLISHED_EVENTS = ["RequestSent", "RequestFulfilled", "NextRandomNumber", "MatchupCreated"] as const;
const MAX_QUERIES = 2_000;
const MAX_LOGS = 2_000_000;

/** The day and the venue of each MatchupCreated log. */
function drawsIn(logs: readonly Log[]): { day: bigint; venue: number }[] {
  return logs
    .filter(({ topics }) => topics[0] === topicOf("MatchupCreated"))
    .map(({ data }) => readWords(data.slice(0, 130)))
    .map(([day = 0n, venue = 0n]) => ({ day, venue: Number(venue) }));
}

function onlyVenue(logs: readonly Log[], wanted: bigint): number {
  const [venue = 0, ...others] = new Set(drawsIn(logs).flatMap(({ day, venue }) => (day === wanted ? [venue] : [])));
  if (others.length > 0)
    throw new InputError(`Day ${wanted} has the venues ${[venue, ...others].join(", ")}. Say which with --venue.`);
  return venue;
}

/** From the last block back, until the matches of two days before the wanted one. `stoppedAt` is set if it gave up. */
async function searchLogs(
  rpc: Rpc,
  query: ForeignQuery,
  [first, last]: [number, number],
): Promise<{ logs: Log[]; stoppedAt?: number }> {
  const scanner = new LogScanner(rpc);
  const filter = { addresses: [query.address], topics: [PUBLISHED_EVENTS.map(topicOf)] };
  let logs: Log[] = [];
  let reached = false;
  for (let [from, queries] = [last + 1, 0]; from > first; queries++) {
    if (queries === MAX_QUERIES || logs.length > MAX_LOGS) return { logs, stoppedAt: from };
    const step = await scanner.stepBack(filter, first, from - 1);
    const days = drawsIn(step.logs).map(({ day }) => day);
    reached ||= days.some((day) => day <= query.day);
    // Later days would only fill the memory.
    logs = days.length > 0 && !reached ? step.logs : logs.concat(step.logs);
    from = days.some((day) => day < query.day - 1n) ? first : step.from;
    query.onProgress?.({ stage: "Searching the logs", done: last - from + 1, total: last - first + 1 });
  }
  return { logs };
}

async function verifyAt(rpc: Rpc, query: ForeignQuery, block: Block): Promise<Report> {
  const { day, roster, fromBlock = 0, toBlock = block.number } = query;
  const address = query.address.toLowerCase();
  const found = await searchLogs(rpc, query, [fromBlock, Math.min(toBlock, block.number)]);
  const venue = query.venue ?? onlyVenue(found.logs, day);
  const logs = new DrawLogs({ stadium: address, matchmaker: address, coordinator: address }, day, venue, found.logs);

  let word: ForeignWord | undefined;
  const wordOfDraw = (): ForeignWord => (word ??= findWord(logs, roster));
  const list = new Checklist();
  list.leaveOut("code", "It is not a drawproof contract.");
  list.leaveOut(
    "roster",
    `The ${roster.length} players are from your file. Nothing shows that they were fixed before the word.`,
  );
  list.run("request", () => {
    if (found.stoppedAt !== undefined && logs.find("MatchupCreated").length === 0)
      throw new Missing(`The search stopped at block ${found.stoppedAt}. Narrow it with --from-block and --to-block.`);
    return checkForeignRequest(logs, wordOfDraw());
  });
  list.leaveOut("oracle", "The four events do not name the oracle.");
  list.leaveOut("proof", "The word is taken from the contract's own log.");
  list.run("replay", () => checkForeignReplay(logs, roster, wordOfDraw()));

  const draw: DrawReport = {
    ...{
      day,
      venue,
      venueName: "",
      rule: "classic",
      events: "trace",
      players: roster.length,
      word: word?.value ?? null,
    },
    verdict: judge(list.checks).verdict,
    final: isFinal(logs.find("MatchupCreated").at(-1)?.blockNumber ?? 0, await getFinalizedBlock(rpc)),
    ...{ oracle: null, proofHidden: false, checks: list.checks, replay: null },
  };
  const cannotProve = ["that no earlier draw was dropped or made again: such a contract keeps no record of that"];
  return buildReport(
    { source: "foreign logs", chainId: await getChainId(rpc), address, block: block.number },
    { draws: [draw], cannotProve },
  );
}

/** Replays, under the rule classic, a contract that is not ours but emits the four published events. */
export async function verifyForeign(node: Rpc, query: ForeignQuery): Promise<Report> {
  if (query.roster.length < 2 || query.roster.length > MAX_VENUE_SIZE)
    throw new InputError(`The roster has ${query.roster.length} players. A draw to replay has 2 to ${MAX_VENUE_SIZE}.`);
  if ((query.fromBlock ?? 0) > (query.toBlock ?? Infinity))
    throw new InputError("The first block comes after the last.");
  const rpc = withRetries(node, query);
  return atOneBlock(rpc, (block) => verifyAt(rpc, query, block)).catch((error: unknown) =>
    reportOfFailure(error, "foreign logs", query.address),
  );
}
