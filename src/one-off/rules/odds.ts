// Chances, for people. They are no part of any result, so they may be worked out with floating point.
import { withCommas } from "../../core/counts.js";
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

/** A chance that is known from simulated draws. */
export function formatShare(hits: number, draws: number): string {
  return formatChance(hits / draws, marginOf(hits / draws, draws));
}

const [LEAST_DRAWS, MOST_DRAWS] = [20, 10_000];

/** A second's work or two. */
const MOST_BLOCKS = 100_000;

/** Makes as many draws as somebody who waits has time for, the same ones each time. Gives their number. */
export function simulate(drawWith: (stream: Stream) => void, most = MOST_DRAWS): number {
  const stream = new Stream(0n);
  let draws = 0;
  for (; draws < LEAST_DRAWS || (draws < Math.min(most, MOST_DRAWS) && stream.blocks < MOST_BLOCKS); draws++)
    drawWith(stream);
  return draws;
}

/** What `--player` gives in every format: a row for each thing to know. */
export const PLAYER_TABLE = { title: "Your result", header: ["Entrant", "Result", "Chance before the draw"] };
