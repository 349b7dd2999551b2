import type { Args } from "../../command/flags.js";
import { parseChoice, parseCount, parseUint } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { ExitCode, InputError } from "../../core/errors.js";
import type { OnProgress } from "../../core/progress.js";
import { quoted } from "../../files/terminal.js";
import { writeWhole } from "../../files/write.js";
import { keepApart } from "../rules/apart.js";
import { draw } from "../rules/draw.js";
import type { Pair, Plan } from "../rules/fairness/simulate.js";
import { DEFAULT_PLAN, testFairness } from "../rules/fairness/suite.js";
import { RULES } from "../rules/rolls.js";
import { apartFairness } from "./fairness-apart.js";
import { fairnessJson, fairnessLines } from "./print/fairness.js";
import { heatMap, MOST_PLAYERS_MAPPED } from "./print/heat-map.js";

const LEAST_DRAWS = 1_000;
const MOST_DRAWS = 1_000_000;
const MOST_PLAYERS = 100_000;
const MOST_SIZES = 32;

export async function fairnessAction(args: Args, onProgress: OnProgress, pair: Pair = draw): Promise<Output> {
  const plan = parsePlan(args);
  if ((args.groups ?? args.roster ?? args.apart) !== undefined) return apartFairness(args, plan, onProgress, keepApart);
  const map = args.out === undefined ? undefined : planHeatMap(args.out, plan);
  const report = testFairness(pair, plan, onProgress);
  if (map !== undefined) {
    const fields = report.fields.filter(({ tally }) => tally.size === map.size);
    await writeWhole(map.path, heatMap(fields, plan));
  }
  return {
    json: () => fairnessJson(plan, report),
    lines: () => fairnessLines(plan, report),
    note: map && `Wrote the heat map of ${map.size} players to ${map.path}.`,
    exitCode: report.verdict === "biased" ? ExitCode.no : ExitCode.done,
  };
}

export function parsePlan(args: Args): Plan {
  const rule = parseChoice(args, "rule", RULES);
  return {
    rules: rule === undefined ? DEFAULT_PLAN.rules : [rule],
    sizes: args.sizes === undefined ? DEFAULT_PLAN.sizes : parseSizes(args.sizes),
    draws: parseCount(args, "draws", LEAST_DRAWS, MOST_DRAWS) ?? DEFAULT_PLAN.draws,
    seed: parseUint(args, "seed") ?? DEFAULT_PLAN.seed,
  };
}

/** Ascending, and each once. */
function parseSizes(text: string): number[] {
  // No leading zero, so that 10,050 is not taken for 10 and 50.
  const sizes = text.split(",").map((part) => (/^[1-9]\d*$/.test(part.trim()) ? Number(part) : NaN));
  if (sizes.length > MOST_SIZES || !sizes.every((size) => size >= 2 && size <= MOST_PLAYERS)) {
    const expected = `up to ${MOST_SIZES} whole numbers from 2 to ${MOST_PLAYERS}, such as 8,9,1001`;
    throw new InputError(`--sizes must be ${expected}, not ${quoted(text)}.`);
  }
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/** Checked before the draws, which can take long. */
function planHeatMap(path: string, { sizes }: Plan): { path: string; size: number } {
  if (!/\.svg$/i.test(path)) throw new InputError(`--out must end in .svg, not ${quoted(path)}.`);
  const size = sizes.findLast((players) => players <= MOST_PLAYERS_MAPPED);
  if (size === undefined) {
    throw new InputError(`A heat map shows at most ${MOST_PLAYERS_MAPPED} players. Add such a size to --sizes.`);
  }
  return { path, size };
}
