// Chances, for people. They are no part of any result, so they may be worked out with floating point.
import { withCommas } from "../../core/counts.js";
import type { PlayerTable } from "../../core/format.js";
import { entrantLabel, type Entrants } from "./entrants.js";
import { Stream } from "./stream.js";

/** The normal distribution's quantile for 95% confidence. */
const Z = 1.96;

/** How far a share that was seen in some draws can be from the truth, with 95% confidence: the wider side of Wilson's interval. */
export function marginOf(share: number, draws: number): number {
  const pull = (Z * Z) / draws;
  const halfWidth = Z * Math.sqrt((share * (1 - share)) / draws + pull / (4 * draws));
  return (halfWidth + pull * Math.abs(0.5 - share)) / (1 + pull);
}

/** The same for the mean of some measurements. */
export function marginOfMean(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return Z * Math.sqrt(squares / (values.length - 1) / values.length);
}

function percent(chance: number, digits: number): string {
  return (100 * chance).toLocaleString("en-US", { maximumSignificantDigits: digits });
}

/** Such as "12.5%", "0.04% (1 in 2,500)" or "31.2% ± 0.9". Only what is certain is 100%. */
export function formatChance(chance: number, margin = 0): string {
  const shown = chance < 1 && percent(chance, 3) === "100" ? "over 99.9" : percent(chance, 3);
  if (margin > 0) return `${shown}% ± ${percent(margin, 2)}`;
  return chance > 0 && chance < 0.01 ? `${shown}% (1 in ${withCommas(1 / chance)})` : `${shown}%`;
}

/** A margin of 0 says that it is exact. */
export interface Chance {
  chance: number;
  margin: number;
}

export function exactly(chance: number): Chance {
  return { chance, margin: 0 };
}

export function shareOf(hits: number, draws: number): Chance {
  return { chance: hits / draws, margin: marginOf(hits / draws, draws) };
}

const [LEAST_DRAWS, MOST_DRAWS] = [20, 10_000];

/** Each is a second's work or two. */
const [MOST_BLOCKS, MOST_PLACED] = [100_000, 3_000_000];

/** Makes as many draws as somebody who waits has time for, the same ones each time. Gives their number. */
export function simulate(entrants: number, drawWith: (stream: Stream) => void): number {
  const most = Math.min(MOST_DRAWS, MOST_PLACED / entrants);
  const stream = new Stream(0n);
  let draws = 0;
  for (; draws < LEAST_DRAWS || (draws < most && stream.blocks < MOST_BLOCKS); draws++) drawWith(stream);
  return draws;
}

/** One thing that an entrant is told. `remark` follows its chance. */
export interface Told extends Chance {
  entrant: number;
  result: string;
  remark?: string;
}

/** What `--player` gives in every format. Undefined if nobody was found. */
export function playerTable(entrants: Entrants, told: readonly Told[]): PlayerTable | undefined {
  if (told.length === 0) return undefined;
  return {
    title: "Your result",
    header: ["Entrant", "Result", "Chance before the draw"],
    rows: told.map(({ entrant, result, chance, margin, remark = "" }, row) => [
      told[row - 1]?.entrant === entrant ? "" : entrantLabel(entrants, entrant),
      result,
      formatChance(chance, margin) + remark,
    ]),
    json: told.map(({ entrant, result, chance, margin }) => ({
      id: entrants.ids[entrant],
      result,
      odds: chance,
      margin,
    })),
  };
}
