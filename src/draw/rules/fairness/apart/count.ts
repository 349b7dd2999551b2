// Counts the pairings that keep groups apart, by inclusion and exclusion: see docs/fairness.md. A bye is a match
// against one more player, who has no group.
import { unavoidableInside } from "../../apart.js";

/** The coefficients of a power series, from x^0. */
type Series = readonly bigint[];

export interface ExactCounts {
  /** How many pairings have no more inside matches than are unavoidable. Sides and the matches' order do not count. */
  pairings: bigint;
  /** In how many of them two given players meet, who are of two groups of these sizes. The bye has the size 1. */
  between(size: number, otherSize: number): bigint;
  /** In how many of them two given members of a group of this size meet. */
  within(size: number): bigint;
}

export function countPairings(groupSizes: readonly number[]): ExactCounts {
  const players = groupSizes.reduce((sum, size) => sum + size, 0);
  const largest = Math.max(0, ...groupSizes);
  const matches = Math.ceil(players / 2);
  return unavoidableInside(players, largest) > 0
    ? overHalf(largest, 2 * matches - largest)
    : apart(groupSizes, matches);
}

/** Each of the others meets a member of the largest group, and its remaining members meet each other. */
function overHalf(largest: number, others: number): ExactCounts {
  const count = (members: number, outsiders: number): bigint =>
    outsiders === 0
      ? (freePairings(members / 2).at(-1) as bigint)
      : BigInt(members) * count(members - 1, outsiders - 1);
  return {
    pairings: count(largest, others),
    between: (size, otherSize) => (size === largest || otherSize === largest ? count(largest - 1, others - 1) : 0n),
    within: (size) => (size === largest ? count(largest - 2, others) : 0n),
  };
}

function apart(groupSizes: readonly number[], matches: number): ExactCounts {
  const free = freePairings(matches);
  const forced = groupSizes.reduce<Series>(
    (product, size) => times(product, forcedInside(size)),
    free.map((_, power) => (power === 0 ? 1n : 0n)),
  );
  // Taking a player out of a group changes one factor. Each size needs that once on either side of the product.
  const lessOne = (series: Series): Map<number, Series> =>
    new Map(
      [...new Set([1, ...groupSizes])].map((size) => [
        size,
        times(over(series, forcedInside(size)), forcedInside(size - 1)),
      ]),
    );
  const [left, right] = [lessOne(forced), lessOne(free)];
  return {
    pairings: coefficient(forced, free, matches),
    between: (size, otherSize) => coefficient(left.get(size) as Series, right.get(otherSize) as Series, matches - 1),
    within: () => 0n,
  };
}

/** At x^m, the ways to pair 2m players with no constraint: 1 · 3 · 5 ⋯ (2m − 1). */
function freePairings(matches: number): Series {
  const ways = [1n];
  for (let m = 1; m <= matches; m++) ways.push((ways[m - 1] as bigint) * BigInt(2 * m - 1));
  return ways;
}

/** At x^m, the ways to choose m matches inside a group, with the sign of (−1)^m. */
function forcedInside(size: number): Series {
  const ways = [1n];
  for (let m = 1, left = size; left >= 2; m++, left -= 2)
    ways.push((-(ways[m - 1] as bigint) * BigInt(left * (left - 1))) / BigInt(2 * m));
  return ways;
}

/** Of x^power in the product. Terms that either series lacks are 0. */
function coefficient(one: Series, other: Series, power: number): bigint {
  let sum = 0n;
  for (let at = Math.max(0, power - one.length + 1); at <= power && at < other.length; at++)
    sum += (one[power - at] as bigint) * (other[at] as bigint);
  return sum;
}

function times(series: Series, factor: Series): Series {
  return series.map((_, power) => coefficient(series, factor, power));
}

/** The divisor starts with 1, so every coefficient stays whole. */
function over(series: Series, divisor: Series): Series {
  const quotient: bigint[] = [];
  series.forEach((term, power) => quotient.push(term - coefficient(quotient, divisor, power)));
  return quotient;
}
