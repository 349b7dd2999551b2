import { hashWords } from "../../../core/words.js";
import { nextRoll, rollIndex, type Rule } from "../rolls.js";
import { type ChiSquared, equalBinsTest, pooled } from "./chi-squared.js";

export const PUBLISHED_TEST = { rolls: 2 ** 17, bins: 2 ** 16, level: 0.05 } as const;

/** At 5% a perfect generator fails for one word in twenty, so a single word says little. */
const WORDS = 20;

export interface PublishedRuns {
  rule: Rule;
  /** One for each word. */
  runs: ChiSquared[];
  /** How many runs pass at the published level. */
  passed: number;
  /** The runs as one test. */
  pooled: ChiSquared;
}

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

export function repeatPublishedTest(rule: Rule, seed: bigint): PublishedRuns {
  const runs: ChiSquared[] = [];
  for (let word = hashWords(seed); runs.length < WORDS; word = hashWords(word)) runs.push(publishedTest(rule, word));
  return { rule, runs, passed: runs.filter(({ p }) => p >= PUBLISHED_TEST.level).length, pooled: pooled(runs) };
}
