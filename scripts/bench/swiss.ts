import swissPairing from "swiss-pairing";
import { withCommas } from "../../src/core/counts.js";
import { pairSwiss } from "../../src/swiss/rules/pair.js";
import type { Tournament } from "../../src/swiss/rules/tournament.js";
import { seeded } from "../support/seeded.js";
import { markdownTable } from "./gas-report.js";
import { afterRound, newEvent } from "./swiss-events.js";
import { machine, median } from "./timing.js";

const RUNS = 5;
const TIMED_SYSTEMS = ["weighted", "grouped", "classic"] as const;

/** The players, the share of them who can host, and the rounds that are timed. The last of those is the last planned. */
const FIELDS: [number, number, number[]][] = [
  [16, 1, [1, 8, 15]],
  [128, 1, [5]],
  [512, 1, [5]],
  [1_000, 1, [1, 5, 11]],
  [1_001, 0.55, [5, 11]],
  [10_000, 1, [1, 5, 14]],
  [10_001, 0.55, [5, 14]],
  [20_000, 1, [15]],
];
const PEER_SIZE = 512;

function beforeRounds(size: number, hostShare: number, rounds: readonly number[]): Tournament[] {
  const random = seeded(size);
  let event = newEvent(size, "weighted", hostShare, random);
  event.terms.plannedRounds = Math.max(...rounds);
  return rounds.map((round) => {
    while (event.rounds.length < round - 1)
      event = afterRound(event, pairSwiss(event, BigInt(event.rounds.length)), random);
    return event;
  });
}

function timed(runs: number, matches: number, pair: () => number): number {
  return median(
    Array.from({ length: runs }, () => {
      const start = performance.now();
      if (pair() !== matches) throw new Error("Not everybody was paired.");
      return performance.now() - start;
    }),
  );
}

function ours(event: Tournament): number {
  return timed(RUNS, Math.floor(event.players.length / 2), () => pairSwiss(event, 42n).matches.length);
}

function peer({ players, rounds }: Tournament): number {
  const participants = players.map(({ rating }, index) => ({ id: index + 1, seed: rating }));
  const matches = rounds.flatMap((round, index) =>
    round.matches.map(({ home, away, result }) => {
      const points = result === "draw" ? 0.5 : Number(result === "home");
      return { round: index + 1, home: { id: home + 1, points }, away: { id: away + 1, points: 1 - points } };
    }),
  );
  return timed(
    3,
    players.length / 2,
    () => swissPairing({ maxPerRound: 1 }).getMatchups(rounds.length + 1, participants, matches).length,
  );
}

export function swissReport(): string {
  const spelt = (time: number): string => (time < 100 ? time.toFixed(1) : withCommas(time));
  const rows = FIELDS.flatMap(([size, hostShare, rounds]) =>
    beforeRounds(size, hostShare, rounds).map((event) => [
      `${withCommas(size)} players${hostShare < 1 ? `, ${Math.round(100 * hostShare)}% can host` : ""}`,
      String(event.rounds.length + 1),
      ...TIMED_SYSTEMS.map((system) => spelt(ours({ ...event, terms: { ...event.terms, system } }))),
      size === PEER_SIZE ? spelt(peer(event)) : "",
    ]),
  );
  const header = ["Pairing, ms", "Round", ...[...TIMED_SYSTEMS, "swiss-pairing"].map((name) => `\`${name}\``)];
  return `${markdownTable(header, rows)}\n\n${machine()}`;
}
