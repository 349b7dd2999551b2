import { withCommas } from "../../src/core/counts.js";
import { MAX_BACKFILLS } from "../../src/queue/rules/backfill.js";
import { MAX_CAPACITY } from "../../src/queue/rules/settings.js";
import type { Waiting } from "../../src/queue/rules/seating.js";
import { MAX_MATCH_SIZE, type QueuedTicket } from "../../src/queue/rules/ticket.js";
import { unitsOf } from "../../src/queue/rules/units.js";
import { queueRules } from "../../src/queue/rules/versions.js";
import { Queue } from "../../src/queue/service/queue.js";
import { markdownTable } from "./gas-report.js";
import { halfInParties, type Population, SPAN, ticketsOf, upTo, waitingOf } from "./queue-pools.js";
import { machine, median } from "./timing.js";

const TICKETS = 100_000;
const RUNS = 7;

const FIVES = { size: 10, sides: 2 };
const LARGEST = { size: 64, sides: 2 };
const HALF_IN_PARTIES = { settings: FIVES, party: halfInParties(5) };
const ALL_SIZES = { settings: FIVES, party: upTo(5) };
const SCARCE_SOLOS: Population = { settings: FIVES, party: (random) => (random() < 0.05 ? 1 : 2) };

const CASES: [string, Population][] = [
  ["Solos, matches of 2", { settings: {} }],
  ["Solos, matches of 2, five regions", { settings: {}, regions: 5 }],
  ["Solos, matches of 2, `classic`", { settings: { system: "classic" } }],
  ["Solos, 5v5", { settings: FIVES }],
  ["Solos, matches of 64", { settings: { size: 64 } }],
  ["Half in duos, 2v2", { settings: { size: 4, sides: 2 }, party: halfInParties(2) }],
  ["Half in duos, matches of 10", { settings: { size: 10 }, party: halfInParties(2) }],
  ["Half in parties, 5v5", HALF_IN_PARTIES],
  ["Half in parties, 5v5, 1,000 regions", { ...HALF_IN_PARTIES, regions: 1_000 }],
  ["Half in parties, 5v5, 10,000 regions", { ...HALF_IN_PARTIES, regions: 10_000 }],
  ["Duos only, 5v5: no match", { settings: FIVES, party: () => 2 }],
  ["Duos and scarce solos, 5v5", SCARCE_SOLOS],
  ["Parties of 1 to 5, 5v5", ALL_SIZES],
  ["Parties of 1 to 5, 5v5, gap 0", { ...ALL_SIZES, settings: { ...FIVES, partySizeGap: 0 } }],
  ["Parties of 1 to 8, eight sides of 8", { settings: { size: 64, sides: 8 }, party: upTo(8) }],
  ["Parties of 1 to 32, 32v32", { settings: LARGEST, party: upTo(32) }],
  ["Parties of 1 to 32, 32v32, gap 0", { settings: { ...LARGEST, partySizeGap: 0 }, party: upTo(32) }],
  ["Even parties, 31v31: no match", { settings: { size: 62, sides: 2 }, party: (random) => 2 * upTo(15)(random) }],
];

const QUALITY_CASES: [string, Population][] = [
  ["Solos, matches of 2", { settings: {} }],
  ["Solos, 5v5", { settings: FIVES }],
  ["Solos, matches of 64", { settings: { size: 64 } }],
  ["Half in parties, 5v5", HALF_IN_PARTIES],
  ["Parties of 1 to 5, 5v5", ALL_SIZES],
  ["Duos and scarce solos, 5v5", SCARCE_SOLOS],
];

interface Times {
  sort: number;
  tick: number;
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The times of a sort and of a tick, over the same tickets. */
function runOnce(population: Population, count: number, seed: number): Times {
  let now = 0;
  const queue = new Queue({ ...population.settings, now: () => now });
  const tickets = ticketsOf(population, count, seed).map(({ since, ...ticket }) => {
    now = since;
    return queue.enqueue(ticket).ticket;
  });
  now = SPAN;
  return {
    sort: timed(() => tickets.toSorted((one, other) => one.rating - other.rating)),
    tick: timed(() => queue.tryMatch()),
  };
}

function seatTime(version: number, waiting: Waiting): number {
  return timed(() => queueRules(version).seat(waiting));
}

/** Each ratio is taken within one run, since a shared machine changes its speed from one second to the next. */
function rowOf(name: string, population: Population): string[] {
  const runs = Array.from({ length: RUNS }, (_, run) => ({
    whole: runOnce(population, TICKETS, run + 1),
    tenth: runOnce(population, TICKETS / 10, run + 1),
  }));
  const medianOf = (figure: (run: (typeof runs)[number]) => number): number => median(runs.map(figure));
  const growthOf = (part: keyof Times): string => medianOf(({ whole, tenth }) => whole[part] / tenth[part]).toFixed(1);
  return [
    name,
    withCommas(medianOf(({ whole }) => whole.sort)),
    withCommas(medianOf(({ whole }) => whole.tick)),
    medianOf(({ whole }) => whole.tick / whole.sort).toFixed(1),
    `${growthOf("tick")} (${growthOf("sort")})`,
    withCommas(medianOf(({ tenth }) => tenth.tick)),
    withCommas(seatTime(1, waitingOf(population, TICKETS / 10, 1))),
  ];
}

/** Every size is run once. One run is noisy, so the three slowest are run again in full, and the worst is given. */
function worstRow(sidesOf: (size: number) => number[]): string[] {
  const shapes = Array.from({ length: MAX_MATCH_SIZE - 1 }, (_, index) => index + 2).flatMap((size) =>
    sidesOf(size).map((sides) => ({ size, sides })),
  );
  const rows = shapes
    .map((settings) => ({ settings, tick: runOnce({ settings }, TICKETS, 1).tick }))
    .sort((one, other) => other.tick - one.tick)
    .slice(0, 3)
    .map(({ settings }) => {
      const split = settings.sides === 1 ? "" : ` in ${settings.sides} sides`;
      return rowOf(`Solos, the worst size${split && " with sides"}: ${settings.size}${split}`, { settings });
    });
  return rows.reduce((worst, row) => (Number(row[3]) > Number(worst[3]) ? row : worst));
}

function fewestSides(size: number): number {
  let sides = 2;
  while (size % sides !== 0) sides++;
  return sides;
}

function spreadOf(tickets: readonly QueuedTicket[]): number {
  const ratings = unitsOf(tickets).map(({ rating }) => rating / 1_000);
  return Math.max(...ratings) - Math.min(...ratings);
}

/** The share of players matched and the mean spread, over as many queues as hold 20,000 tickets. */
function qualityOf(population: Population, count: number, version: number): string[] {
  const matches = Array.from({ length: 20_000 / count }, (_, run) =>
    queueRules(version).seat(waitingOf(population, count, run + 1)),
  ).flatMap((seated) => seated.matches);
  const sumOf = (measure: (tickets: QueuedTicket[]) => number): number =>
    matches.reduce((sum, { tickets }) => sum + measure(tickets), 0);
  return [
    `${(sumOf(({ length }) => length) / 200).toFixed(1)}%`,
    matches.length === 0 ? "-" : (sumOf(spreadOf) / matches.length).toFixed(1),
  ];
}

/** The rules alone, for the most tickets and running matches that a queue may have. Each lacks one player a side. */
function backfillRow(name: string, population: Population, lowestRating: number): string[] {
  const backfills = Array.from({ length: MAX_BACKFILLS }, (_, match) => {
    const rating = lowestRating + (match % 1_000);
    const sides = [0, 1].map((side) => [0, 1, 2, 3].map((seat) => ({ player: `${match}-${side}-${seat}`, rating })));
    return { match: String(match), sides, size: FIVES.size, fills: 0, since: 0 };
  });
  const waiting = waitingOf(population, MAX_CAPACITY, 1);
  const times = [[], backfills].map((some) =>
    median([1, 2, 3].map(() => seatTime(2, { ...waiting, backfills: some }))),
  );
  const filled = queueRules(2)
    .seat({ ...waiting, backfills })
    .matches.filter(({ joins }) => joins).length;
  return [name, ...[filled, ...times].map((figure) => withCommas(figure))];
}

export function queueReport(): Record<string, string> {
  const rows = [worstRow(() => [1]), worstRow((size) => [fewestSides(size)]), ...CASES.map((each) => rowOf(...each))];
  const titles = ["Sort, ms", "Tick, ms", "Ratio", "Growth (the sort's)", "Tenth, ms", "Tenth by version 1, ms"];
  const times = markdownTable([`${withCommas(TICKETS)} tickets`, ...titles], rows);
  const quality = QUALITY_CASES.flatMap(([name, population]) =>
    [200, 20_000].map((count) => [
      `${name}, ${withCommas(count)} tickets`,
      ...qualityOf(population, count, 2),
      ...qualityOf(population, count, 1),
    ]),
  );
  const backfills = markdownTable(
    [
      `${withCommas(MAX_CAPACITY)} tickets, 5v5`,
      "Filled",
      "Rules, ms",
      `With ${withCommas(MAX_BACKFILLS)} backfills, ms`,
    ],
    [
      backfillRow("Half in parties", HALF_IN_PARTIES, 1_000),
      backfillRow("No rating is near", HALF_IN_PARTIES, 9_000),
      backfillRow("Duos only: none fits", { settings: FIVES, party: () => 2 }, 1_000),
    ],
  );
  return {
    queue: [times, backfills, machine()].join("\n\n"),
    "queue-quality": markdownTable(
      ["One tick", "Matched", "Mean spread", "Matched by version 1", "Mean spread by version 1"],
      quality,
    ),
  };
}
