import { isAddress } from "ethers";
import { CODE } from "../../../chain/evidence/code.js";
import { isFinal } from "../../../chain/evidence/origin.js";
import { atOneBlock, expectCanonical, getFinalizedBlock, reportOfFailure } from "../../../chain/evidence/reading.js";
import type { Log, NodeLog } from "../../../chain/logs.js";
import { type Provider, toRpc } from "../../../chain/provider.js";
import { type RetryOptions, withRetries } from "../../../chain/retry.js";
import { type Block, getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Check, Checklist, judge } from "../../../core/checks.js";
import { InputError } from "../../../core/errors.js";
import { buildReport, type Place, type Report } from "../../../core/report.js";
import { shownId } from "../../../core/wallets.js";
import { WORD_CLAIMS } from "../../../randomness/checks.js";
import { MAX_VENUE_SIZE } from "../../contracts.js";
import { DrawLogs } from "../logs.js";
import { DRAW_CLAIMS, type DrawReport, findingsOfDraws, withUnreadChecks } from "../report.js";
import { firstRepeated } from "../roster.js";
import { checkForeignReplay, checkForeignRequest } from "./check.js";
import { drawsIn, type Search, searchLogs } from "./logs.js";
import { checkPlayers, expectSharedPlayer, loggedMatches } from "./matches.js";
import { findWord, type ForeignWord } from "./word.js";

/** A day of a contract that is not ours, and the roster to replay it from. */
export interface ForeignQuery extends Search, RetryOptions {
  /** Left out: the only venue that the day's logs name. */
  venue?: number;
  /** In the order that the draw started from. */
  roster: readonly bigint[];
}

function onlyVenue(logs: readonly Log[], wanted: bigint): number {
  const [venue = 0, ...others] = new Set(drawsIn(logs).flatMap(({ day, venue }) => (day === wanted ? [venue] : [])));
  if (others.length > 0)
    throw new InputError(`Day ${wanted} has the venues ${[venue, ...others].join(", ")}. Say which with --venue.`);
  return venue;
}

function checkDrawOf(logs: DrawLogs, roster: readonly bigint[]): { checks: Check[]; word: ForeignWord | undefined } {
  let word: ForeignWord | undefined;
  const wordOfDraw = (): ForeignWord => (word ??= findWord(logs, roster));
  const list = new Checklist();
  list.leaveOut(CODE, "It is not a drawproof contract.");
  list.leaveOut(
    DRAW_CLAIMS.roster,
    `The ${roster.length} players are from your file. Nothing shows that they were fixed before the word.`,
  );
  list.run(WORD_CLAIMS.request, () => {
    expectSharedPlayer(loggedMatches(logs), roster);
    return checkForeignRequest(logs, wordOfDraw());
  });
  list.leaveOut(WORD_CLAIMS.oracle, "The four events do not name the oracle.");
  list.leaveOut(WORD_CLAIMS.proof, "The word is taken from the contract's own log.");
  list.run(DRAW_CLAIMS.replay, () => {
    checkPlayers(loggedMatches(logs), roster);
    return checkForeignReplay(logs, roster, wordOfDraw());
  });
  return { checks: list.checks, word };
}

/** Behind one URL, the node that gave the logs may be on a fork that the chain has left. */
async function expectOnChain(rpc: Rpc, found: readonly NodeLog[], used: readonly Log[]): Promise<void> {
  const blocks = new Set(used.map(({ blockNumber }) => blockNumber));
  const inBlocks = found.filter(({ blockNumber }) => blocks.has(blockNumber));
  for (const [hash, number] of new Map(inBlocks.map((log) => [log.blockHash, log.blockNumber])))
    await expectCanonical(rpc, { number, hash });
}

async function verifyAt(rpc: Rpc, query: ForeignQuery, block: Block): Promise<Report> {
  const { day, roster } = query;
  const address = query.address.toLowerCase();
  const found = await searchLogs(rpc, query, block.number);
  const venue = query.venue ?? onlyVenue(found.logs, day);
  const logs = new DrawLogs({ stadium: address, matchmaker: address }, day, venue, found.logs);
  const matches = logs.find("MatchupCreated");

  const { checks, word } = checkDrawOf(logs, roster);
  const { verdict } = judge(checks);
  if (verdict === "mismatch") await expectOnChain(rpc, found.logs, word ? [word.log, ...matches] : matches);
  const gap = checks.find(({ status, inScope }) => status === "not checked" && inScope);
  if (gap && found.stoppedAt !== undefined)
    gap.detail += ` The search stopped at block ${found.stoppedAt}: --from-block and --to-block say where to look.`;

  const completedIn = matches.length < Math.floor(roster.length / 2) ? 0 : (matches.at(-1)?.blockNumber ?? 0);
  const draw: DrawReport = {
    day,
    venue,
    venueName: "",
    rule: "classic",
    events: "trace",
    ...{ drawVersion: null, order: null, apart: null },
    players: roster.length,
    word: word?.value ?? null,
    verdict,
    final: isFinal(completedIn, await getFinalizedBlock(rpc)),
    oracle: null,
    proofHidden: false,
    checks,
    replay: null,
  };
  const cannotProve = ["that no earlier draw was dropped or made again: such a contract keeps no record of that"];
  const place: Place = { source: "foreign logs", chainId: await getChainId(rpc), address, block: block.number };
  return buildReport(place, [...findingsOfDraws(place, { draws: [draw] }), { cannotProve }]);
}

function checkQuery({ address, roster, fromBlock = 0, toBlock = Infinity }: ForeignQuery): void {
  if (!isAddress(address))
    throw new InputError("An address is 0x and 40 hex digits, with a valid checksum if mixed-case.");
  if (roster.length < 2 || roster.length > MAX_VENUE_SIZE)
    throw new InputError(`A draw to replay has 2 to ${MAX_VENUE_SIZE} players. The roster has ${roster.length}.`);
  const repeated = firstRepeated(roster);
  if (repeated !== undefined) throw new InputError(`Player ${shownId(repeated)} is in the roster twice.`);
  if (fromBlock > toBlock) throw new InputError("The first block comes after the last.");
}

/** Replays, under the rule classic, a contract that is not ours but emits the four published events. */
export async function verifyForeign(node: Provider, query: ForeignQuery): Promise<Report> {
  checkQuery(query);
  const rpc = withRetries(toRpc(node), query);
  return atOneBlock(rpc, (block) => verifyAt(rpc, query, block)).catch((error: unknown) =>
    withUnreadChecks(reportOfFailure(error, "foreign logs", query.address)),
  );
}
