// The days that the gas benchmark plays.
import { withCommas } from "../../src/core/counts.js";
import { hashWords } from "../../src/core/words.js";
import type { EventLevel, Order } from "../../src/draw/contracts.js";
import type { Hardfork } from "../support/ethereumjs/machine.js";

/** The id of each player, who is counted from 1. */
const IDS = {
  "every 13th": (player: number) => 13n * BigInt(player),
  "every 25th": (player: number) => 25n * BigInt(player),
  "every 250th": (player: number) => 250n * BigInt(player),
  "256 bits": (player: number) => hashWords(player),
};

/** The owner of each token, as a number. */
export const OWNERS = {
  "owners of ten": (token: number) => Math.ceil(token / 10),
  "owners of 43% and 23%": (token: number) => (token % 100 < 43 ? 1 : token % 100 < 66 ? 2 : 2 + token),
  "one owner of 70%": (token: number) => (token % 10 < 7 ? 1 : 1 + token),
};

export interface Day {
  /** The players of each venue. */
  size: number;
  venues?: number;
  level: EventLevel;
  order?: Order;
  gasBudget?: number;
  /** Left out, the ids are 1 to N. */
  ids?: keyof typeof IDS;
  /** The players are tokens, and their owners are kept apart. */
  apart?: keyof typeof OWNERS;
}

export interface Case extends Day {
  /** It is played under each of these. */
  under: readonly Hardfork[];
  /** Under which of them the peers run it too. */
  peers?: readonly Hardfork[];
  /** The gas that the whole day is meant to stay within. The first build plays such a day too. */
  target?: Partial<Record<Hardfork, number>>;
  /** Whether to measure what other contracts pay to read the result. */
  reads?: boolean;
  /** Whether it takes too long for CI, which then leaves it out. */
  slow?: boolean;
}

export function playersOf({ size, venues = 1 }: Day): number {
  return size * venues;
}

export function idsOf(day: Day): bigint[] {
  const idOf = day.ids === undefined ? BigInt : IDS[day.ids];
  return Array.from({ length: playersOf(day) }, (_, index) => idOf(index + 1));
}

export function nameOf({ size, venues, level, order, gasBudget, ids, apart }: Day): string {
  const what = apart === undefined ? (ids === undefined ? "" : ` ids, ${ids}`) : ` tokens, ${apart}`;
  return [
    `${venues === undefined ? "" : `${venues} venues of `}${withCommas(size)}${what}`,
    level,
    ...(order === "recomputed" ? [order] : []),
    ...(gasBudget === undefined ? [] : [`${withCommas(gasBudget)} a transaction`]),
  ].join(", ");
}

/** The same day for a baseline, which knows neither orders nor owners. */
export function plainOf({ size, venues, level, gasBudget }: Day): Day {
  return { size, venues, level, gasBudget };
}

const OSAKA = ["osaka"] as const;
const BOTH = ["osaka", "amsterdam"] as const;
const STORED = { level: "matches", under: OSAKA } as const;
const RECOMPUTED = { ...STORED, order: "recomputed" } as const;
const COMPARED = { under: BOTH, peers: BOTH };

export const CASES: Case[] = [
  { ...STORED, ...COMPARED, size: 16, target: { osaka: 300_000, amsterdam: 850_000 }, reads: true },
  { ...STORED, ...COMPARED, size: 16, venues: 4, target: { osaka: 1_000_000 } },
  { ...STORED, size: 100, under: BOTH, peers: OSAKA },
  { ...STORED, size: 1_000, under: BOTH, peers: OSAKA },
  { ...STORED, ...COMPARED, size: 10_000, target: { osaka: 17_500_000, amsterdam: 47_000_000 }, reads: true },
  { ...STORED, size: 30_000, peers: OSAKA, slow: true },
  { ...STORED, size: 100_000, peers: OSAKA, slow: true },
  { ...RECOMPUTED, size: 100, under: BOTH, peers: OSAKA },
  { ...RECOMPUTED, size: 1_000, under: BOTH, peers: OSAKA, reads: true },
  { ...RECOMPUTED, ...COMPARED, size: 10_000, target: { osaka: 13_500_000, amsterdam: 17_000_000 }, reads: true },
  { ...RECOMPUTED, size: 30_000, peers: OSAKA, slow: true },
  {
    ...RECOMPUTED,
    size: 100_000,
    under: BOTH,
    peers: OSAKA,
    target: { osaka: 250_000_000, amsterdam: 290_000_000 },
    slow: true,
  },

  { ...STORED, size: 10_000, level: "compact", peers: OSAKA, slow: true },
  { ...RECOMPUTED, ...COMPARED, size: 10_000, level: "compact", target: { osaka: 3_000_000, amsterdam: 6_500_000 } },
  { ...STORED, size: 10_000, level: "trace", peers: OSAKA },

  { ...STORED, size: 10_000, gasBudget: 10_000_000, under: BOTH, slow: true },
  { ...STORED, size: 10_000, gasBudget: 2_000_000, peers: OSAKA, reads: true },
  { ...RECOMPUTED, size: 10_000, gasBudget: 2_000_000, peers: OSAKA, slow: true },
  { ...STORED, size: 2_000, gasBudget: 2_000_000, under: BOTH, slow: true },
  { ...STORED, size: 10_000, gasBudget: 500_000, peers: OSAKA, target: { osaka: 90_050_000 }, reads: true },

  { ...STORED, size: 10_000, ids: "every 13th", slow: true },
  { ...STORED, size: 5_000, ids: "every 25th", under: BOTH, slow: true },
  { ...STORED, size: 10_000, ids: "every 250th", slow: true },
  { ...STORED, size: 1_000, ids: "256 bits", under: BOTH },
  { ...STORED, size: 10_000, ids: "256 bits", slow: true },
  { ...RECOMPUTED, size: 10_000, ids: "256 bits", slow: true },
  { ...STORED, size: 10_000, ids: "256 bits", level: "trace", gasBudget: 500_000, slow: true },

  { ...STORED, size: 16, apart: "owners of ten", under: BOTH, slow: true },
  { ...STORED, size: 1_000, apart: "owners of 43% and 23%", under: BOTH },
  { ...STORED, size: 1_000, apart: "owners of 43% and 23%", gasBudget: 500_000 },
  { ...RECOMPUTED, size: 10_000, apart: "owners of ten", target: { osaka: 70_000_000 }, reads: true, slow: true },
  { ...RECOMPUTED, size: 10_000, apart: "owners of 43% and 23%", target: { osaka: 70_000_000 }, slow: true },
  { ...RECOMPUTED, size: 10_000, apart: "one owner of 70%", reads: true, slow: true },
  { ...STORED, size: 10_000, apart: "owners of ten", slow: true },
];
