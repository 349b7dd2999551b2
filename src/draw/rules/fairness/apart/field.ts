import { unavoidableInside } from "../../apart.js";

/** The groups of one size, which the draw must treat alike. A player with no group is a group of one. */
export interface Tier {
  size: number;
  /** Each group's positions in the roster. */
  groups: number[][];
}

export interface GroupedField {
  /** For each position of the roster, as `keepApart` takes them. */
  groups: Uint32Array;
  /** The largest first. */
  tiers: Tier[];
  /** For each position of the roster, an index into `tiers`. */
  tierOf: Uint32Array;
  /** How many inside matches are unavoidable. */
  inside: number;
}

export function groupedField(groups: Uint32Array): GroupedField {
  const members = new Map<number, number[]>();
  groups.forEach((group, player) => members.set(group, [...(members.get(group) ?? []), player]));
  const all = [...members.values()];
  const sizes = [...new Set(all.map(({ length }) => length))].sort((a, b) => b - a);
  return {
    groups,
    tiers: sizes.map((size) => ({ size, groups: all.filter(({ length }) => length === size) })),
    tierOf: groups.map((group) => sizes.indexOf(members.get(group)?.length ?? 0)),
    inside: unavoidableInside(groups.length, sizes[0] ?? 0),
  };
}

/** A roster that lists one group after another. */
export function fieldOfSizes(sizes: readonly number[]): GroupedField {
  return groupedField(Uint32Array.from(sizes.flatMap((size, group) => Array<number>(size).fill(group))));
}
