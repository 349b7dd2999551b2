// The rules of a draw of groups, in words.
import { counted, listed, withCommas } from "../../core/counts.js";
import { entrantLabel, lookAlikesAmong } from "../../one-off/rules/entrants.js";
import { evenQuota, type GroupDraw, groupName, type Limit, type Pot, type Quota } from "./model.js";

const MOST_NAMED = 12;

function howMany({ least, most }: Omit<Quota, "members">): string {
  if (least === most) return `exactly ${least}`;
  return least === 0 ? `at most ${most}` : `${least} ${most === least + 1 ? "or" : "to"} ${most}`;
}

export function potName(name: string): string {
  return name === "" ? "No pot" : /^pot\b/i.test(name) ? name : `Pot ${name}`;
}

export function describeSizes({ ids, groups }: GroupDraw): string {
  const [least, most] = [Math.floor(ids.length / groups), Math.ceil(ids.length / groups)];
  return `${counted(ids.length, "entrant")} in ${counted(groups, "group")} of ${least === most ? least : `${least} or ${most}`}`;
}

export function describePot([name, members]: Pot, groups: number): string {
  return `${howMany(evenQuota(members, groups))} from ${name === "" ? "those with no pot" : `“${potName(name)}”`}`;
}

export function describeLimit([column, value, least, most]: Limit): string {
  return `${howMany({ least, most })} with ${column} “${value}”`;
}

export function describeFixed(draw: GroupDraw, [entrant, group]: readonly [number, number]): string {
  return `${entrantLabel(draw, entrant)} in group ${groupName(group, draw.groups)}`;
}

/** Every value is named, but for the many that share a column's usual limit. */
function describeColumn(column: string, limits: readonly Limit[]): string[] {
  const alike = new Map<string, string[]>();
  for (const [, value, least, most] of limits) {
    const bounds = howMany({ least, most });
    if (!alike.get(bounds)?.push(value)) alike.set(bounds, [value]);
  }
  const sentences = [...alike]
    .sort(([, one], [, other]) => one.length - other.length)
    .map(([bounds, values], place) => {
      if (place === alike.size - 1 && values.length > MOST_NAMED)
        return `Each group has ${bounds} with each ${place > 0 ? "other " : ""}value under “${column}”. There are ${withCommas(values.length)}.`;
      return `Each group has ${bounds} with ${values.length > 1 ? "each of these" : "this"} under “${column}”: ${values.join(", ")}.`;
    });
  return [
    ...sentences,
    ...lookAlikesAmong(
      limits.map(([, value]) => value),
      `values under “${column}”`,
    ),
  ];
}

export function terms(draw: GroupDraw): string[] {
  const { ids, groups, pots, limits, fixed } = draw;
  const columns = [...new Set(limits.map(([column]) => column))];
  return [
    `${describeSizes(draw)}.`,
    ...(pots.length > 0 ? [`Each group has ${pots.map((pot) => describePot(pot, groups)).join(", ")}.`] : []),
    ...columns.flatMap((column) =>
      describeColumn(
        column,
        limits.filter(([each]) => each === column),
      ),
    ),
    ...(fixed.length > 0
      ? [
          `Fixed beforehand: ${listed(
            fixed.map((each) => describeFixed(draw, each)),
            "; ",
          )}.`,
        ]
      : []),
    ...lookAlikesAmong(ids, "entrants"),
    ...lookAlikesAmong(
      pots.map(([name]) => potName(name)),
      "pots",
    ),
    "Every assignment that keeps these rules is equally likely.",
  ];
}
