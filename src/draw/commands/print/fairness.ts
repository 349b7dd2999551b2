import { table } from "../../../command/table.js";
import { counted, withCommas } from "../../../core/counts.js";
import { SMALLEST_P } from "../../rules/fairness/chi-squared.js";
import { PUBLISHED_TEST } from "../../rules/fairness/published-test.js";
import type { Plan } from "../../rules/fairness/simulate.js";
import { type Range, spreadOf } from "../../rules/fairness/spread.js";
import { type FairnessReport, FALSE_ALARM_RATE, type Result, type TestName } from "../../rules/fairness/suite.js";

const TITLES: Record<TestName, string> = {
  rolls: "Single rolls",
  opponents: "Who meets whom",
  bye: "Who has the bye",
  sides: "Who is player one",
  orders: "Whole orders",
};

const RATE = `${100 * FALSE_ALARM_RATE}%`;

export function fairnessJson(plan: Plan, { fields, ...report }: FairnessReport): object {
  const spreads = fields.map(({ rule, tally }) => ({ rule, players: tally.size, ...spreadOf(tally) }));
  return { ...report, seed: plan.seed, draws: plan.draws, spreads };
}

export function fairnessLines(plan: Plan, report: FairnessReport): string[] {
  return [
    `p-values from ${withCommas(plan.draws)} draws of each size, seed ${plan.seed}`,
    "",
    ...resultLines(plan, report),
    ...skippedLines(plan, report),
    "",
    ...spreadLines(report),
    "",
    ...publishedLines(report),
    "",
    ...verdictLines(plan, report),
  ];
}

function resultLines({ rules }: Plan, { results }: FairnessReport): string[] {
  const rows = results
    .filter(({ rule }) => rule === rules[0])
    .map(({ test, players }) => [
      TITLES[test],
      players === null ? "" : withCommas(players),
      ...results.filter((result) => result.test === test && result.players === players).map(resultCell),
    ]);
  return table([["Test", "Players", ...rules], ...rows]);
}

export function resultCell({ p, biased, promised }: Pick<Result, "p" | "biased" | "promised">): string {
  return biased ? `${pValue(p)} ${promised ? "BIASED" : "known bias"}` : pValue(p);
}

function skippedLines({ rules }: Plan, { skipped }: FairnessReport): string[] {
  return skipped
    .filter(({ rule }) => rule === rules[0])
    .map(
      ({ test, players, drawsNeeded }) =>
        `Not tested: ${TITLES[test].toLowerCase()} at ${withCommas(players)} players, ` +
        `which needs --draws ${drawsNeeded}.`,
    );
}

function spreadLines({ fields }: FairnessReport): string[] {
  const rows = fields.map(({ rule, tally }) => {
    const { playerOneShare, byeShare, orders } = spreadOf(tally);
    return [
      withCommas(tally.size),
      rule,
      percentRange(playerOneShare),
      byeShare === null ? "" : percentRange(byeShare),
      orders === null ? "" : `${withCommas(orders.seen)} of ${withCommas(orders.possible)}`,
    ];
  });
  return table([["Players", "Rule", "Player one, by seat", "Bye, by seat", "Orders seen"], ...rows]);
}

function publishedLines({ published }: FairnessReport): string[] {
  const { rolls, bins, level } = PUBLISHED_TEST;
  return [
    `The published test: ${withCommas(rolls)} rolls into ${withCommas(bins)} bins, at ${100 * level}%. ` +
      `Chance fails it for 1 word in ${1 / level}.`,
    ...published.map(({ rule, runs, passed, pooled }) => {
      const pValues = runs.map(({ p }) => p);
      const detail =
        pooled.statistic === 0
          ? "with every bin exactly level, which is too even to be chance"
          : `with p from ${pValue(Math.min(...pValues))} to ${pValue(Math.max(...pValues))}`;
      return `  ${rule}: passes for ${passed} of ${runs.length} words, ${detail}`;
    }),
  ];
}

function verdictLines({ rules }: Plan, { results, threshold, verdict }: FairnessReport): string[] {
  return [
    thresholdLine(threshold, results.length),
    ...rules.map((rule) => {
      const failed = results.filter((result) => result.rule === rule && result.biased);
      const titles = new Set(failed.map(({ test }) => TITLES[test].toLowerCase()));
      return `  ${rule}: ${titles.size === 0 ? "no bias found" : `bias in ${[...titles].join(" and in ")}`}`;
    }),
    verdictLine(verdict),
  ];
}

export function thresholdLine(threshold: number, tests: number): string {
  return `Bias is a p-value below ${pValue(threshold)}, which is ${RATE} shared among ${counted(tests, "test")}.`;
}

export function verdictLine(verdict: FairnessReport["verdict"]): string {
  return verdict === "as-promised"
    ? "AS PROMISED: no rule failed a test that it promises to pass."
    : `BIASED: a rule failed a test that it promises to pass. Chance does that for up to ${RATE} of seeds; ` +
        "a real bias comes back with another --seed.";
}

export function pValue(p: number): string {
  if (p < SMALLEST_P) return `<${SMALLEST_P}`;
  return p < 0.01 ? p.toPrecision(2) : p.toFixed(3);
}

export function percentRange(range: Range): string {
  return range.map((share) => `${(100 * share).toPrecision(3)}%`).join(" to ");
}
