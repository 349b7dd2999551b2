import type { OnProgress } from "../../../../core/progress.js";
import { drawOrder, pairUp } from "../../draw.js";
import type { Rule } from "../../rolls.js";
import type { ChiSquared } from "../chi-squared.js";
import { sidesTest } from "../field-tests.js";
import { type Plan, wordsOf } from "../simulate.js";
import { type Range, spreadOf } from "../spread.js";
import { type FairnessReport, FALSE_ALARM_RATE } from "../suite.js";
import { Tally } from "../tally.js";
import { byeTest, opponentsTest, PeerTally } from "./alike.js";
import { type Distance, KindTally } from "./distance.js";
import type { GroupedField } from "./field.js";

/** The repair under test. */
export type Repair = (order: Uint32Array, groups: Uint32Array, word: bigint) => unknown;

export interface ApartPlan extends Pick<Plan, "draws" | "seed"> {
  rule: Rule;
  fields: readonly GroupedField[];
}

export const APART_TESTS = ["members", "groups", "opponents", "bye", "sides"] as const;
export type ApartTest = (typeof APART_TESTS)[number];

export interface ApartResult extends ChiSquared {
  test: ApartTest;
  biased: boolean;
  promised: boolean;
}

export interface FieldReport extends Distance {
  players: number;
  groups: { size: number; count: number }[];
  /** How many inside matches are unavoidable, and how many draws had more. */
  inside: number;
  drawsWithMoreInside: number;
  playerOneShare: Range;
  /** Without the tests that have nothing to compare, or too few draws. */
  results: ApartResult[];
}

export interface ApartReport extends Pick<FairnessReport, "verdict" | "threshold"> {
  fields: FieldReport[];
}

export function testApart(repair: Repair, plan: ApartPlan, onProgress?: OnProgress): ApartReport {
  const runs = plan.fields.map((field) => ({
    field,
    tally: new Tally(field.groups.length, Infinity),
    kinds: new KindTally(field),
    peers: new PeerTally(field),
    drawsWithMoreInside: 0,
  }));
  for (const word of wordsOf(plan, onProgress)) {
    for (const run of runs) {
      const order = drawOrder(run.tally.size, word, plan.rule);
      repair(order, run.field.groups, word);
      const pairing = pairUp(order);
      run.tally.add(pairing);
      run.peers.add(pairing);
      if (run.kinds.add(pairing) > run.field.inside) run.drawsWithMoreInside++;
    }
  }

  const measured = runs.map((run) => {
    const { field, tally, peers } = run;
    const tests: Record<ApartTest, ChiSquared | undefined> = {
      members: peers.membersTest(),
      groups: peers.groupsTest(),
      opponents: opponentsTest(field, tally),
      bye: byeTest(field, tally),
      sides: sidesTest(tally),
    };
    return { ...run, outcomes: APART_TESTS.flatMap((test) => (tests[test] ? [{ test, ...tests[test] }] : [])) };
  });
  const threshold = FALSE_ALARM_RATE / measured.flatMap(({ outcomes }) => outcomes).length;
  const fields = measured.map(({ field, tally, kinds, drawsWithMoreInside, outcomes }): FieldReport => ({
    players: tally.size,
    groups: field.tiers.map(({ size, groups }) => ({ size, count: groups.length })),
    inside: field.inside,
    drawsWithMoreInside,
    ...kinds.distance(),
    playerOneShare: spreadOf(tally).playerOneShare,
    results: outcomes.map((outcome) => ({
      ...outcome,
      biased: outcome.p < threshold,
      promised: isPromised(outcome.test, plan.rule, field),
    })),
  }));
  const hasFailed = fields.some(
    ({ drawsWithMoreInside, results }) =>
      drawsWithMoreInside > 0 || results.some(({ biased, promised }) => biased && promised),
  );
  return { verdict: hasFailed ? "biased" : "as-promised", threshold, fields };
}

function isPromised(test: ApartTest, rule: Rule, { groups, tiers }: GroupedField): boolean {
  // The repair goes by seats, so it passes on the bias of the seats under classic.
  return rule !== "classic" || (test === "bye" && 2 * (tiers[0]?.size ?? 0) <= groups.length);
}
