// Why some rules cannot all be kept.
import { counted, listed, withCommas } from "../../core/counts.js";
import { range } from "../../core/list.js";
import { isPossible } from "./census.js";
import { evenQuota, type GroupDraw, quotaOf } from "./model.js";
import { STEPS_TO_COUNT } from "./sampler.js";
import { describeFixed, describeLimit, describePot, describeSizes } from "./wording.js";

/** A rule that fails by simple arithmetic, which is the usual case and holds at any size. */
export function plainConflict(draw: GroupDraw): string | undefined {
  const { ids, groups, pots, limits } = draw;
  const fixedIn = new Map(draw.fixed);
  const rules = [
    { ...evenQuota(range(ids.length), groups), say: () => describeSizes(draw) },
    ...pots.map((pot) => ({ ...evenQuota(pot[1], groups), say: () => `each group has ${describePot(pot, groups)}` })),
    ...limits.map((limit) => ({ ...quotaOf(limit), say: () => `each group has ${describeLimit(limit)}` })),
  ];
  for (const { least, most, members, say } of rules) {
    const has = (): string =>
      `${say()}, but there ${members.length === 1 ? "is" : "are"} ${withCommas(members.length)}`;
    if (members.length > groups * most)
      return `${has()}, and ${counted(groups, "group has", "groups have")} room for ${groups * most}`;
    if (members.length < groups * least)
      return `${has()}, and ${counted(groups, "group needs", "groups need")} ${groups * least}`;

    const held = new Map<number, [number, number][]>();
    for (const entrant of members) {
      const group = fixedIn.get(entrant);
      if (group !== undefined && !held.get(group)?.push([entrant, group])) held.set(group, [[entrant, group]]);
    }
    const over = [...held.values()].filter(({ length }) => length > least);
    const spare = over.reduce((sum, { length }) => sum + length - least, 0);
    const inTheWay =
      over.find(({ length }) => length > most) ?? (members.length - spare < groups * least ? over.flat() : []);
    if (inTheWay.length > 0)
      return `${say()}; ${listed(
        inTheWay.map((each) => describeFixed(draw, each)),
        "; ",
      )}`;
  }
  return undefined;
}

/** Of rules that are known to be impossible, leaves out each without which the others still are. */
export function smallestConflict(impossible: GroupDraw): string {
  const budget = { steps: STEPS_TO_COUNT };
  let draw = impossible;
  for (const kind of ["fixed", "limits", "pots"] as const)
    for (const rule of impossible[kind].toReversed()) {
      const without = { ...draw, [kind]: draw[kind].filter((each) => each !== rule) };
      if (budget.steps > 0 && isPossible(draw.ids.length, without, budget) === false) draw = without;
    }
  const quotas = [...draw.pots.map((pot) => describePot(pot, draw.groups)), ...draw.limits.map(describeLimit)];
  return [
    describeSizes(draw),
    ...quotas.map((rule) => `each group has ${rule}`),
    ...draw.fixed.map((each) => describeFixed(draw, each)),
  ].join("; ");
}
