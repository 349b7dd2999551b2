import { InputError } from "../../core/errors.js";
import { type Group, numberGroups } from "../../core/groups.js";
import { drawOrder, type Pairing, pairUp } from "./draw.js";
import type { Rule } from "./rolls.js";

/** The result of a draw that keeps groups apart. */
export interface PairingApart<Player> extends Pairing<Player> {
  /** How many matches are inside a group. It is 0 unless one group has over half of the players. */
  inside: number;
}

export const CLASSIC_IS_UNEVEN =
  "Under the rule classic, keeping apart does not treat the members of a group alike: the bias of its sides reaches who meets whom. Use --rule uniform.";

/**
 * The repair of docs/algorithm.md, in place, on the order that `drawOrder` gives for `word`. `groups` has a number
 * for each position of the roster, and equal numbers are one group. Returns how many matches are left inside a group.
 */
export function keepApart(order: Uint32Array, groups: ArrayLike<number>, word: bigint): number {
  if (groups.length !== order.length)
    throw new InputError(`There must be a group for each of the ${order.length} players, not ${groups.length}.`);
  const matches = order.length >> 1;
  const byeSeat = order.length % 2 === 1 ? order.length - 1 : undefined;
  // No roll depends on the word's top bit.
  const sideOfTheBye = Number(BigInt.asUintN(256, word) >> 255n);
  const groupAt = (seat: number): number | undefined => groups[order[seat] as number];
  const has = (match: number, group: number | undefined): boolean =>
    groupAt(2 * match) === group || groupAt(2 * match + 1) === group;
  const swap = (one: number, other: number): void => {
    [order[one], order[other]] = [order[other] as number, order[one] as number];
  };

  // `partner` goes round the matches twice and never back. On its second lap only one group has inside matches left.
  let partner = 0;
  let inside = 0;
  for (let match = 0; match < matches; match++) {
    const group = groupAt(2 * match);
    if (groupAt(2 * match + 1) !== group) continue;
    partner = Math.max(partner, match + 1);
    while (partner < 2 * matches && has(partner % matches, group)) partner++;
    if (partner < 2 * matches) swap(2 * match + 1, 2 * (partner++ % matches) + 1);
    else if (byeSeat !== undefined && groupAt(byeSeat) !== group) swap(2 * match + sideOfTheBye, byeSeat);
    else inside++;
  }
  return inside;
}

/** The fewest inside matches that any pairing has: each match, and the bye, takes one of the largest group for free. */
export function unavoidableInside(players: number, largestGroup: number): number {
  return Math.max(0, largestGroup - Math.ceil(players / 2));
}

/**
 * Like `draw`, but players of one group meet only as often as no pairing could avoid. `groups` has the group of each
 * player, in the roster's order.
 */
export function drawApart<Player>(
  roster: readonly Player[],
  groups: readonly Group[],
  word: bigint,
  rule: Rule = "uniform",
): PairingApart<Player> {
  const order = drawOrder(roster.length, word, rule);
  const inside = keepApart(order, numberGroups(groups), word);
  return { ...pairUp(Array.from(order, (position) => roster[position] as Player)), inside };
}
