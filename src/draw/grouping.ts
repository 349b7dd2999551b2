import { counted, withCommas } from "../core/counts.js";
import type { RosterEntry } from "../files/roster.js";
import { printable } from "../files/terminal.js";
import { unavoidableInside } from "./rules/apart.js";

/** What a field's groups mean for its draw, whatever the word. */
export interface Grouping {
  players: number;
  /** By key, in the order of their first members. */
  groups: Map<string, { name: string; size: number }>;
  ungrouped: number;
  /** Null unless a group has so many players that some must meet. */
  crowded: { name: string; size: number; inside: number } | null;
}

export function groupingOf(entries: readonly Pick<RosterEntry, "group" | "groupName">[]): Grouping {
  const groups: Grouping["groups"] = new Map();
  let ungrouped = 0;
  let largest = { name: "", size: 0 };
  for (const { group: key, groupName } of entries) {
    if (key === undefined) {
      ungrouped++;
      continue;
    }
    const group = groups.get(key) ?? { name: groupName ?? key, size: 0 };
    groups.set(key, group);
    if (++group.size > largest.size) largest = group;
  }
  const inside = unavoidableInside(entries.length, largest.size);
  return { players: entries.length, groups, ungrouped, crowded: inside > 0 ? { ...largest, inside } : null };
}

export function apartJson({ groups, ungrouped, crowded }: Grouping): object {
  return {
    apart: { groups: groups.size, ungrouped, inside: crowded?.inside ?? 0, insideGroup: crowded?.name ?? null },
  };
}

export function apartLines({ players, groups, ungrouped, crowded }: Grouping): string[] {
  const others = ungrouped === 0 ? "" : `, and ${counted(ungrouped, "player")} with no group`;
  return [
    `${counted(groups.size, "group")}${others}.`,
    crowded === null
      ? "No match is inside a group."
      : `${counted(crowded.inside, "match is", "matches are")} inside "${printable(crowded.name)}". ` +
        `It has ${withCommas(crowded.size)} of the ${withCommas(players)} players, so no pairing has fewer.`,
  ];
}
