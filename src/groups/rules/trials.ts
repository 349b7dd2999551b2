// Small fields, with all their assignments found by trying every one.
import { range } from "../../core/list.js";
import type { Trial } from "../../one-off/rules/trial.js";
import { evenQuota, type GroupDraw, type GroupRules, type Limit, quotaOf } from "./model.js";

/** Every assignment that keeps the rules, as each entrant's group. */
export function allAssignments(size: number, { groups, pots, limits, fixed }: GroupRules): number[][] {
  const even = [range(size), ...pots.map(([, members]) => members)].map((members) => evenQuota(members, groups));
  const quotas = [...even, ...limits.map(quotaOf)];
  const isKept = (groupOf: readonly number[]): boolean =>
    fixed.every(([entrant, group]) => (groupOf[entrant] ?? group) === group) &&
    quotas.every(({ least, most, members }) =>
      range(groups).every((group) => {
        const held = members.filter((entrant) => groupOf[entrant] === group).length;
        return held <= most && (groupOf.length < size || held >= least);
      }),
    );
  return range(size).reduce<number[][]>(
    (starts) => starts.flatMap((start) => range(groups).map((group) => [...start, group])).filter(isKept),
    [[]],
  );
}

function trial(name: string, size: number, rules: Partial<GroupDraw>): Trial<GroupDraw> {
  const ids = range(size).map((entrant) => String(entrant + 1));
  const input = { groups: 3, ids, names: null, pots: [], limits: [], fixed: [], counted: null, ...rules };
  const all = allAssignments(size, input);
  return { name, input, chances: new Map(all.map((groupOf) => [JSON.stringify(groupOf), 1 / all.length])) };
}

export function trials(): Trial<GroupDraw>[] {
  const pots = (...all: number[][]): GroupRules["pots"] => all.map((members, pot) => [String(pot + 1), members]);
  const limits: Limit[] = [
    ["confederation", "Europe", 1, 2, [0, 3, 4, 6]],
    ["confederation", "America", 0, 1, [1, 7]],
    ["confederation", "Asia", 0, 1, [5, 7]],
  ];
  const cup = { pots: pots([0, 1, 2], [3, 4, 5], [6, 7, 8]), limits };
  return [
    trial("7 in 3 groups, one of them fixed", 7, { fixed: [[0, 1]] }),
    trial("8 in 3 groups from two uneven pots", 8, { pots: pots([0, 1, 2, 3], [4, 5, 6, 7]), fixed: [[4, 0]] }),
    trial("a cup of 9 with limits, dealt", 9, cup),
    trial("the same, with one limit counted", 9, { ...cup, counted: 1 }),
    trial("the same, with all counted and a host", 9, { ...cup, fixed: [[1, 0]], counted: 3 }),
  ];
}
