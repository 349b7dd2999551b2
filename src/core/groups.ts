/** An owner, a club or a country. Two are one group if they are the same as text. Null, undefined and "" are none. */
export type Group = string | number | bigint | null | undefined;

/** For each position of a roster, the position of its group's first member. A player with no group is a group of one. */
export function numberGroups(groups: readonly Group[]): Uint32Array {
  const firsts = new Map<string, number>();
  return Uint32Array.from(groups, (group, position) => {
    const key = String(group ?? "");
    if (key !== "" && !firsts.has(key)) firsts.set(key, position);
    return firsts.get(key) ?? position;
  });
}
