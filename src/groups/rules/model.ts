// What a draw of groups commits to. docs/one-off-draws.md describes each field.
import { range } from "../../core/list.js";
import type { Entrants } from "../../one-off/rules/entrants.js";

export const MAX_ENTRANTS = 100_000;
export const MAX_POTS = 256;

/** Of the columns that have limits, and of one entrant's values. */
export const MAX_VALUES = 32;

/** Of all limits together. */
export const MAX_MEMBERSHIPS = 500_000;

export type Pot = [name: string, members: number[]];

/** Each group has from `least` to `most` of the entrants who have this value. */
export type Limit = [column: string, value: string, least: number, most: number, members: number[]];

export interface GroupRules {
  groups: number;
  /** Each is spread as evenly as its size allows. There are none, or every entrant is in one. */
  pots: Pot[];
  limits: Limit[];
  fixed: [entrant: number, group: number][];
}

/** The input of a draw of groups. */
export interface GroupDraw extends Entrants, GroupRules {
  /** How many of the limits are kept by counting, while the others are kept by trying again. Null: the entrants are dealt. */
  counted: number | null;
}

/** The one shape of every rule: the size of a group, a pot, and a limit. */
export interface Quota {
  least: number;
  most: number;
  members: readonly number[];
}

export function evenQuota(members: readonly number[], groups: number): Quota {
  return { least: Math.floor(members.length / groups), most: Math.ceil(members.length / groups), members };
}

export function quotaOf([, , least, most, members]: Limit): Quota {
  return { least, most, members };
}

/** A club of one is kept apart whatever happens. */
export function canBeBroken({ least, most, members }: Quota): boolean {
  return least > 0 || members.length > most;
}

/** For each entrant, the places of its quotas. */
export function quotasByEntrant(size: number, quotas: readonly Quota[]): number[][] {
  const own = range(size).map((): number[] => []);
  quotas.forEach(({ members }, quota) => {
    for (const entrant of members) own[entrant]?.push(quota);
  });
  return own;
}

/** The order in which those who are not fixed get their groups: by the limits, then by the pots, then by the list. */
export function orderOf(size: number, { limits, pots, fixed }: GroupRules): number[] {
  const order = new Set([
    ...limits.flatMap((limit) => limit[4]),
    ...pots.flatMap(([, members]) => members),
    ...range(size),
  ]);
  for (const [entrant] of fixed) order.delete(entrant);
  return [...order];
}

/** Letters while they last, as in a cup. */
export function groupName(group: number, groups: number): string {
  return groups <= 26 ? String.fromCharCode(65 + group) : String(group + 1);
}
