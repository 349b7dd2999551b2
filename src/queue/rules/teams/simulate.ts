import type { OnProgress } from "../../../core/progress.js";
import { QUEUE_VERSION } from "../format.js";
import { seedOf } from "../line.js";
import { changed, DEFAULT_QUEUE_SETTINGS, type QueueSettings } from "../settings.js";
import type { QueuedTicket } from "../ticket.js";
import { queueRules } from "../versions.js";
import { arrivalStream } from "./arrivals.js";
import { type Policy, type PolicyEngine, PolicyError } from "./policy.js";

/** A policy that places nobody would otherwise be run on an ever longer queue, for hours. */
const MOST_WAITING = 20_000;

/** Stands for that system, with its default tolerance, among policies. */
export const BALANCED = "balanced";

export type Contender = Policy | typeof BALANCED;

export interface Scenario {
  size: number;
  /** Players a second. */
  rate: number;
  seconds: number;
  seed: bigint;
  sides?: number;
  /** The share of players who come in parties. */
  parties?: number;
  /** In seconds. Without one, nobody is given up. */
  timeout?: number | null;
  /** How parties are matched, if not by default. */
  partySettings?: Pick<QueueSettings, "maxPartySpread" | "bestWeight" | "partySizeGap">;
  /** Of the queue's rules. The default is the latest. */
  version?: number;
}

export const DEFAULT_SCENARIO = { size: 2, rate: 20, seconds: 600, seed: 0n, sides: 1, parties: 0, timeout: null };

/** How the players in parties of one size fared. Solo players are parties of 1. */
export interface SizeOutcome {
  size: number;
  players: number;
  timedOut: number;
  wait: Record<"p50" | "p95" | "longest", number | null>;
}

export interface Outcome {
  policy: string;
  teams: number;
  stillWaiting: number;
  timedOut: number;
  /** A team's highest less its lowest, averaged over the teams. Null if there are none. */
  skillSpread: number | null;
  latencySpread: number | null;
  /** In seconds, over all who arrived: one who still waits counts with the wait so far. Null if nobody arrived. */
  wait: Record<"p50" | "p90" | "p99" | "longest", number | null>;
  byPartySize: SizeOutcome[];
}

export interface Comparison {
  arrivals: number;
  outcomes: Outcome[];
}

type Player = QueuedTicket & { latency: number; partySize: number };

/** Gives every contender the same arrivals and the same seeds, and runs the queue's rules with it once a second. */
export function simulate(
  engine: PolicyEngine,
  contenders: readonly Contender[],
  scenario: Scenario,
  onProgress?: OnProgress,
): Comparison {
  const { rate, seconds, seed, size, sides = 1, parties = 0 } = scenario;
  const players = arrivalStream(rate, seconds, seed, { share: parties, largest: size / sides }).map(
    ({ name, skill, latency, at, party, partySize }): Player => ({
      player: name,
      rating: skill,
      latency,
      since: at,
      party,
      partySize,
    }),
  );
  const outcomes = contenders.map((contender) => play(engine, contender, players, scenario, onProgress));
  return { arrivals: players.length, outcomes };
}

function play(
  engine: PolicyEngine,
  contender: Contender,
  players: readonly Player[],
  { size, sides = 1, seconds, seed, timeout, partySettings, version = QUEUE_VERSION }: Scenario,
  onProgress?: OnProgress,
): Outcome {
  const [name, policy] = contender === BALANCED ? [BALANCED, null] : [contender.name, contender];
  const settings: QueueSettings = {
    ...changed(DEFAULT_QUEUE_SETTINGS, partySettings ?? {}),
    system: policy ? "teams" : BALANCED,
    size,
    sides,
    policy,
  };
  const teams: Player[][] = [];
  const bySize: ({ waits: number[]; timedOut: number } | undefined)[] = [];
  const leave = ({ partySize, since }: Player, now: number, timedOut = 0): void => {
    const tally = (bySize[partySize] ??= { waits: [], timedOut: 0 });
    tally.waits.push((now - since) / 1_000);
    tally.timedOut += timedOut;
  };
  let queue: Player[] = [];
  let arrived = 0;
  for (let second = 1; second <= seconds; second++) {
    const now = 1_000 * second;
    while ((players[arrived]?.since ?? Infinity) < now) queue.push(players[arrived++] as Player);
    if (queue.length > MOST_WAITING) {
      throw new PolicyError(`Policy ${name} leaves over ${MOST_WAITING} players waiting by second ${second}.`);
    }
    let formed: Player[][];
    try {
      const waiting = { tickets: queue, backfills: [], settings, moment: { now, seed: seedOf(seed, second) } };
      formed = queueRules(version)
        .seat(waiting, engine)
        .matches.map(({ tickets }) => tickets as Player[]);
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      throw new PolicyError(`${error.message} That was at second ${second}, with ${queue.length} waiting.`);
    }
    teams.push(...formed);
    const placed = new Set(formed.flat());
    const leaves = (player: Player): boolean =>
      placed.has(player) || now - player.since >= 1_000 * (timeout ?? Infinity);
    for (const player of queue.filter(leaves)) leave(player, now, placed.has(player) ? 0 : 1);
    queue = queue.filter((player) => !leaves(player));
    onProgress?.({ stage: `Simulating ${name}`, done: second, total: seconds });
  }
  for (const player of queue) leave(player, 1_000 * seconds);

  const byPartySize = bySize.flatMap((tally, partySize): SizeOutcome[] => {
    if (tally === undefined) return [];
    const percentile = percentilesOf(tally.waits);
    const wait = { p50: percentile(50), p95: percentile(95), longest: percentile(100) };
    return [{ size: partySize, players: tally.waits.length, timedOut: tally.timedOut, wait }];
  });
  const percentile = percentilesOf(bySize.flatMap((tally) => tally?.waits ?? []));
  return {
    policy: name,
    teams: teams.length,
    stillWaiting: queue.length,
    timedOut: byPartySize.reduce((sum, { timedOut }) => sum + timedOut, 0),
    skillSpread: meanSpread(teams, "rating"),
    latencySpread: meanSpread(teams, "latency"),
    wait: { p50: percentile(50), p90: percentile(90), p99: percentile(99), longest: percentile(100) },
    byPartySize,
  };
}

function percentilesOf(waits: readonly number[]): (percent: number) => number | null {
  const sorted = Float64Array.from(waits).sort();
  return (percent) => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? null;
}

/** The longest 95th percentile of any size of party, over the shortest. */
export function waitRatioOf({ byPartySize }: Outcome): number {
  const waits = byPartySize.map(({ wait }) => wait.p95 ?? NaN);
  return Math.max(...waits) / Math.min(...waits);
}

function meanSpread(teams: readonly Player[][], measure: "rating" | "latency"): number | null {
  let sum = 0;
  for (const team of teams) {
    const values = team.map((player) => player[measure]);
    sum += Math.max(...values) - Math.min(...values);
  }
  return teams.length === 0 ? null : sum / teams.length;
}
