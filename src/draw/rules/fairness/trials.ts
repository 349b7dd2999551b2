// Holds a one-off format to the exact chance of every result of some small draws.
import type { Format } from "../../../core/format.js";
import type { OnProgress } from "../../../core/progress.js";
import type { Trial } from "../../../one-off/rules/trial.js";
import { chiSquared, type ChiSquared, LEAST_EXPECTED_COUNT } from "./chi-squared.js";
import { type Plan, wordsOf } from "./simulate.js";

/** For all the trials of a run together. They are few and sharp, so they can afford less than the tests of pairs. */
export const TRIALS_FALSE_ALARM_RATE = 0.001;

export interface TrialResult extends ChiSquared {
  format: string;
  trial: string;
  /** More than were asked for, if the rarest result needs that. */
  draws: number;
  possible: number;
  seen: number;
  /** Draws whose result the rules do not allow. */
  illegal: number;
  biased: boolean;
}

type Words = Pick<Plan, "draws" | "seed">;

function runTrial(
  format: Format,
  { name, input, chances }: Trial,
  { seed, draws: asked }: Words,
): Omit<TrialResult, "biased"> {
  const draws = Math.max(asked, Math.ceil(LEAST_EXPECTED_COUNT / Math.min(...chances.values())));
  const counts = new Map<string, number>();
  let illegal = 0;
  for (const word of wordsOf({ draws, seed })) {
    const result = format.result.encode(format.compute(input, word));
    if (chances.has(result)) counts.set(result, (counts.get(result) ?? 0) + 1);
    else illegal++;
  }
  let statistic = 0;
  for (const [result, chance] of chances)
    statistic += ((counts.get(result) ?? 0) - draws * chance) ** 2 / (draws * chance);
  const found = { draws, possible: chances.size, seen: counts.size, illegal };
  return { format: format.name, trial: name, ...found, ...chiSquared(statistic, chances.size - 1) };
}

export function runTrials(
  trials: readonly (readonly [Format, Trial])[],
  words: Words,
  onProgress?: OnProgress,
): { threshold: number; results: TrialResult[] } {
  const threshold = TRIALS_FALSE_ALARM_RATE / trials.length;
  const results = trials.map(([format, trial], done) => {
    onProgress?.({ stage: "Trying the formats", done, total: trials.length });
    const result = runTrial(format, trial, words);
    return { ...result, biased: result.illegal > 0 || result.p < threshold };
  });
  onProgress?.({ stage: "Trying the formats", done: trials.length, total: trials.length });
  return { threshold, results };
}
