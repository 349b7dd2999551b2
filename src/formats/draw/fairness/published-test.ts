import { nextRoll, rollIndex, type Rule } from "../rolls.js";
import { type ChiSquared, equalBinsTest } from "./chi-squared.js";

export const PUBLISHED_TEST = { rolls: 2 ** 17, bins: 2 ** 16, level: 0.05 } as const;

/** The test that was published with `classic`: successive rolls from one word, binned as the rule picks a player. */
export function publishedTest(rule: Rule, word: bigint): ChiSquared {
  const counts = new Uint32Array(PUBLISHED_TEST.bins);
  let x = word;
  for (let roll = 0; roll < PUBLISHED_TEST.rolls; roll++) {
    x = nextRoll(x);
    const bin = rollIndex(rule, x, PUBLISHED_TEST.bins);
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return equalBinsTest(counts);
}
