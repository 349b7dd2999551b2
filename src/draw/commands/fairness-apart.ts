import type { Args } from "../../command/flags.js";
import { parse, refuse, required } from "../../command/parse.js";
import { readOneField } from "../../command/roster-file.js";
import type { Output } from "../../command/run.js";
import { withCommas } from "../../core/counts.js";
import { ExitCode, InputError } from "../../core/errors.js";
import type { OnProgress } from "../../core/progress.js";
import { numberGroups } from "../../core/groups.js";
import { fieldOfSizes, type GroupedField, groupedField } from "../rules/fairness/apart/field.js";
import { type Repair, testApart } from "../rules/fairness/apart/suite.js";
import type { Plan } from "../rules/fairness/simulate.js";
import { apartFairnessLines } from "./print/fairness-apart.js";

/** Here the exact counts have thousands of digits, and can take ten seconds. */
const MOST_PLAYERS = 2_000;

/** Small, lopsided and spread out; exactly half and over half; and odd, where the bye stays and where it moves. */
const DEFAULT_FIELDS = [
  "3,2,3x1",
  "280,150,220x1",
  "60,40,2x30,2x20,40x5,250x1",
  "10,4,6x1",
  "12,4,4x1",
  "3,2,4x1",
  "5,2,4x1",
  "8,3x1",
];

export async function apartFairness(
  args: Args,
  { rules: [rule = "uniform"], draws, seed }: Plan,
  onProgress: OnProgress,
  repair: Repair,
): Promise<Output> {
  refuse(args, ["sizes", "out"], "The tests of groups take their sizes from the groups, and draw no heat map.");
  const plan = { rule, draws, seed, fields: await fieldsOf(args) };
  const report = testApart(repair, plan, onProgress);
  return {
    json: () => ({ ...report, rule, seed, draws }),
    lines: () => apartFairnessLines(plan, report),
    exitCode: report.verdict === "biased" ? ExitCode.no : ExitCode.done,
  };
}

async function fieldsOf(args: Args): Promise<GroupedField[]> {
  const expected = `default, or the sizes of groups with 2 to ${MOST_PLAYERS} players in all, such as 9,4,20x1 for 9, 4 and 20 singles`;
  const given = parse(args, "groups", expected, (text) => {
    const fields = (text.toLowerCase() === "default" ? DEFAULT_FIELDS : [text]).map(parseSizes);
    return fields.every((sizes) => sizes !== undefined) ? fields.map(fieldOfSizes) : undefined;
  });
  if (given !== undefined) {
    refuse(args, ["roster", "apart"], "--groups gives the groups.");
    return given;
  }

  if (args.apart === undefined) throw new InputError("--apart is needed: the column of --roster that has the groups.");
  const { entries } = await readOneField(required("roster", args.roster), args);
  if (entries.length < 2 || entries.length > MOST_PLAYERS) {
    throw new InputError(
      `Pairings are counted for 2 to ${withCommas(MOST_PLAYERS)} players, and the roster has ` +
        `${withCommas(entries.length)}. Give --groups a field with groups in the same proportions.`,
    );
  }
  return [groupedField(numberGroups(entries.map(({ group }) => group)))];
}

function parseSizes(text: string): number[] | undefined {
  const sizes: number[] = [];
  let players = 0;
  for (const part of text.split(",")) {
    // No leading zero, so that 1,050 is not taken for 1 and 50.
    const [, count = "1", size] = /^(?:([1-9]\d*) ?[x×] ?)?([1-9]\d*)$/i.exec(part.trim()) ?? [];
    players += Number(count) * Number(size);
    if (size === undefined || players > MOST_PLAYERS) return undefined;
    sizes.push(...Array<number>(Number(count)).fill(Number(size)));
  }
  return players >= 2 ? sizes : undefined;
}
