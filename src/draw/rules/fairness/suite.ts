import type { OnProgress } from "../../../core/progress.js";
import type { Rule } from "../rolls.js";
import { type ChiSquared, LEAST_EXPECTED_COUNT } from "./chi-squared.js";
import { FIELD_TESTS, type FieldTest } from "./field-tests.js";
import { type PublishedRuns, repeatPublishedTest } from "./published-test.js";
import { type Field, type Pair, type Plan, simulate } from "./simulate.js";

export type TestName = "rolls" | FieldTest["name"];

interface Measurement extends ChiSquared {
  test: TestName;
  rule: Rule;
  /** Null for `rolls`, which draws no field. */
  players: number | null;
}

export interface Result extends Measurement {
  biased: boolean;
  /** Whether the rule claims to pass this test. */
  promised: boolean;
}

export interface Skipped {
  test: TestName;
  rule: Rule;
  players: number;
  drawsNeeded: number;
}

export interface FairnessReport {
  /** `biased` if a rule failed a test that it promises to pass. */
  verdict: "as-promised" | "biased";
  /** A p-value below this counts as bias. */
  threshold: number;
  results: Result[];
  skipped: Skipped[];
  published: PublishedRuns[];
  fields: Field[];
}

export const DEFAULT_PLAN: Plan = {
  rules: ["uniform", "classic"],
  sizes: [4, 5, 6, 7, 10, 11, 100, 101],
  draws: 30_000,
  seed: 0n,
};

/** The most that a whole run may accuse a fair draw, however many tests it holds. */
export const FALSE_ALARM_RATE = 0.05;

const NOT_PROMISED: Record<Rule, readonly TestName[]> = { uniform: [], classic: ["sides", "orders"] };

export function testFairness(pair: Pair, plan: Plan, onProgress?: OnProgress): FairnessReport {
  const fields = simulate(pair, plan, onProgress);
  const published = plan.rules.map((rule) => repeatPublishedTest(rule, plan.seed));
  const measurements = published.map(({ rule, pooled }): Measurement => ({
    test: "rolls",
    rule,
    players: null,
    ...pooled,
  }));
  const skipped: Skipped[] = [];
  for (const { name, appliesTo, cellChance, run } of FIELD_TESTS) {
    for (const { rule, tally } of fields) {
      if (!appliesTo(tally)) continue;
      const subject = { test: name, rule, players: tally.size };
      const drawsNeeded = Math.round(LEAST_EXPECTED_COUNT / cellChance(tally));
      if (tally.draws < drawsNeeded) skipped.push({ ...subject, drawsNeeded });
      else measurements.push({ ...subject, ...run(tally) });
    }
  }

  // Bonferroni's bound, because it holds although the tests share their words.
  const threshold = FALSE_ALARM_RATE / measurements.length;
  const results = measurements.map((measurement) => ({
    ...measurement,
    biased: measurement.p < threshold,
    promised: !NOT_PROMISED[measurement.rule].includes(measurement.test),
  }));
  const verdict = results.some(({ biased, promised }) => biased && promised) ? "biased" : "as-promised";
  return { verdict, threshold, results, skipped, published, fields };
}
