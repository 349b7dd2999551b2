import { utf8ToBytes } from "@noble/hashes/utils.js";
import swissPairing from "swiss-pairing";
import { deployBook } from "../../src/book/operations/deploy.js";
import { EventWriter, registerEvent } from "../../src/book/operations/writer.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { firstAccount } from "../../src/chain/send.js";
import { Sender } from "../../src/chain/sender.js";
import { withCommas } from "../../src/core/counts.js";
import { ANSWER_GAS } from "../../src/randomness/chainlink/operations/tariff.js";
import { pairOnChain } from "../../src/swiss/operations/on-chain.js";
import { withResults } from "../../src/swiss/rules/amend.js";
import { pairSwiss, type SwissPairing, withRound } from "../../src/swiss/rules/pair.js";
import { encodeRecord, SWISS_FORMAT } from "../../src/swiss/rules/record.js";
import { DEFAULT_TERMS, SWISS_VERSION, type System, type Tournament } from "../../src/swiss/rules/tournament.js";
import { seeded } from "../support/seeded.js";
import { markdownTable } from "./gas-report.js";
import { DUTCH, type Quality, simulate } from "./swiss-simulation.js";
import { machine, median } from "./timing.js";

const RUNS = 5;
const EVENTS = 1_000;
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

function newEvent(size: number, system: System, hostShare: number, random: () => number): Tournament {
  const players = Array.from({ length: size }, (_, index) => ({
    id: `Player ${String(index + 1).padStart(5, "0")}`,
    name: "",
    rating: 1_000 + Math.floor(1_500 * random()),
    canHost: index < hostShare * size,
    withdrawn: false,
  }));
  return { terms: { ...DEFAULT_TERMS, system }, players, rounds: [], amendments: [] };
}

function afterRound(event: Tournament, pairing: SwissPairing, random: () => number): Tournament {
  const round = event.rounds.length + 1;
  const results = pairing.matches.map((_, index) => {
    const luck = random();
    return { round, match: index + 1, result: luck < 0.4 ? "home" : luck < 0.8 ? "away" : "draw" } as const;
  });
  return withResults(withRound(event, pairing), results);
}

/** The event before each of these rounds. */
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

function qualityReport(): string {
  const rows = DUTCH.flatMap((dutch) => {
    const { size, rounds } = dutch;
    const row = (name: string, { threeRunning, unequalScores, repeatedFloats }: Quality): string[] => [
      `${size} × ${rounds}, ${name}`,
      ...[`${threeRunning.toFixed(1)}%`, `${unequalScores.toFixed(1)}%`, repeatedFloats.toFixed(1)],
    ];
    const simulated = (system: System): string[] => row(`\`${system}\``, simulate(system, size, rounds, EVENTS));
    return [simulated("weighted"), simulated("grouped"), row("Dutch", dutch)];
  });
  return markdownTable(["Players × rounds", "A side three times running", "Unequal scores", "Repeated floats"], rows);
}

export function swissReport(): Record<string, string> {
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
  return { swiss: `${markdownTable(header, rows)}\n\n${machine()}`, "swiss-quality": qualityReport() };
}

/** The gas of the first and the last of six rounds. */
export async function swissGasReport(): Promise<string> {
  const chain = await startAnvil();
  try {
    const sender = await Sender.of(await firstAccount(chain.rpc));
    const { book, terms } = await deployBook(sender.account);
    const rows: string[][] = [];
    for (const [eventsBefore, size] of [16, 64, 512].entries()) {
      const random = seeded(size);
      let event = newEvent(size, "grouped", 1, random);
      const id = await registerEvent(sender, book, {
        format: SWISS_FORMAT,
        version: SWISS_VERSION,
        title: "",
        eventsBefore,
      });
      for (let round = 1; round <= 6; round++) {
        const { pairing } = await pairOnChain(await EventWriter.open(sender, book, id, terms), event);
        const [commit = 0, post = 0] = sender.sent.slice(-2).map(({ gasUsed }) => gasUsed);
        const figures = [utf8ToBytes(encodeRecord(event)).length, commit, post, commit + post + Number(ANSWER_GAS)];
        if (round === 1 || round === 6) rows.push([`${size} players, round ${round}`, ...figures.map(withCommas)]);
        event = afterRound(event, pairing, random);
      }
    }
    const table = markdownTable(["Gas", "Input, bytes", "Commit", "Post", "With the oracle's answer"], rows);
    return `${table}\n\nRegistering an event takes ${withCommas(Math.max(...sender.gasUsed("register")))} gas at first.`;
  } finally {
    chain.stop();
  }
}
