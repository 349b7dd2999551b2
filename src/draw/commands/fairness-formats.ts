// `fairness` for the formats that bring trials, beside its tests of pairs.
import { type Args, rosterFlags } from "../../command/flags.js";
import { refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { counted, withCommas } from "../../core/counts.js";
import { ExitCode, InputError } from "../../core/errors.js";
import type { Format } from "../../core/format.js";
import type { OnProgress } from "../../core/progress.js";
import { quoted } from "../../files/terminal.js";
import { isOneOff, type OneOff } from "../../one-off/format.js";
import { pairFormat } from "../pair-format.js";
import { runTrials, type TrialResult, TRIALS_FALSE_ALARM_RATE } from "../rules/fairness/trials.js";
import { fairnessAction, parsePlan } from "./fairness.js";
import { pValue } from "./print/fairness.js";

const OF_PAIRS = ["rule", "sizes", "out", "groups", "roster", "apart"] as const;

function trialLines(results: readonly TrialResult[], threshold: number): string[] {
  const rows = results.map(({ format, trial, draws, seen, possible, illegal, p, biased }) => [
    ...[format, trial, withCommas(draws), `${withCommas(seen)} of ${withCommas(possible)}`],
    illegal > 0 ? `${counted(illegal, "result")} AGAINST THE RULES` : `${pValue(p)}${biased ? " BIASED" : ""}`,
  ]);
  const failed = new Set(results.filter(({ biased }) => biased).map(({ format }) => format));
  const names = (all: Iterable<string>): string => [...new Set(all)].join(", ");
  return [
    ...table([["Format", "Draw", "Draws", "Results seen", "p"], ...rows]),
    "",
    `Each result is held to its exact chance. Bias is a p-value below ${pValue(threshold)}, which is ${100 * TRIALS_FALSE_ALARM_RATE}% shared among ${counted(results.length, "test")}.`,
    failed.size === 0 ? `No bias found: ${names(results.map(({ format }) => format))}.` : `BIASED: ${names(failed)}.`,
  ];
}

async function formatsFairness(args: Args, onProgress: OnProgress, formats: readonly OneOff[]): Promise<Output> {
  const { seed, draws } = parsePlan(args);
  const trials = await Promise.all(
    formats.map(async (format) => ((await format.trials?.()) ?? []).map((trial) => [format, trial] as const)),
  );
  const { threshold, results } = runTrials(trials.flat(), { seed, draws }, onProgress);
  const isBiased = results.some(({ biased }) => biased);
  return {
    json: () => ({ verdict: isBiased ? "biased" : "as-promised", seed, draws, formats: { threshold, results } }),
    lines: () => trialLines(results, threshold),
    exitCode: isBiased ? ExitCode.no : ExitCode.done,
  };
}

/** A flag that only pairs have asks for pairs alone. */
export async function allFairness(
  args: Args,
  onProgress: OnProgress,
  all: readonly Format[],
  only?: string,
): Promise<Output> {
  const formats = all.filter(isOneOff).filter((format) => format.trials !== undefined);
  if (only === pairFormat.name || (only === undefined && OF_PAIRS.some((flag) => args[flag] !== undefined)))
    return fairnessAction(args, onProgress);
  if (only !== undefined) {
    const names = [...formats, pairFormat].map(({ name }) => name);
    if (!names.includes(only))
      throw new InputError(`There are no tests of ${quoted(only)}. Choose from ${names.join(", ")}.`);
    for (const flags of [OF_PAIRS, rosterFlags]) refuse(args, flags, "That is for the tests of pairs.");
    return formatsFairness(
      args,
      onProgress,
      formats.filter(({ name }) => name === only),
    );
  }
  const [ofPairs, ofFormats] = [
    await fairnessAction(args, onProgress),
    await formatsFairness(args, onProgress, formats),
  ];
  // The worse verdict stands last, and counts.
  const [first, last] = ofFormats.exitCode === ExitCode.no ? [ofPairs, ofFormats] : [ofFormats, ofPairs];
  return {
    json: () => ({ ...first.json(), ...last.json() }),
    lines: () => [...first.lines(), "", ...last.lines()],
    exitCode: last.exitCode,
  };
}
