import jStat from "jstat";

export interface ChiSquared {
  statistic: number;
  degreesOfFreedom: number;
  /** The chance that a fair draw strays at least this far. */
  p: number;
}

/** A p-value is 1 minus a sum near 1, so below this it is only known to be tiny. */
export const SMALLEST_P = 1e-9;

/** With fewer expected in a cell, the chi-squared distribution is a poor guide. */
export const LEAST_EXPECTED_COUNT = 5;

export function chiSquared(statistic: number, degreesOfFreedom: number): ChiSquared {
  const p = 1 - jStat.chisquare.cdf(statistic, degreesOfFreedom);
  return { statistic, degreesOfFreedom, p: p < SMALLEST_P ? 0 : p };
}

/** Several tests as one: independent statistics add up, as do their degrees of freedom. */
export function pooled(tests: readonly ChiSquared[]): ChiSquared {
  return chiSquared(
    tests.reduce((sum, { statistic }) => sum + statistic, 0),
    tests.reduce((sum, { degreesOfFreedom }) => sum + degreesOfFreedom, 0),
  );
}

/** Pearson's test, for trials that each fall into one of some equally likely bins. */
export function equalBinsTest(counts: Uint32Array): ChiSquared {
  const expected = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const squares = counts.reduce((sum, count) => sum + (count - expected) ** 2, 0);
  return chiSquared(squares / expected, counts.length - 1);
}
