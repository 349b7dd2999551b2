// The rules of a draw of groups, in words.
import { counted, withCommas } from "../../core/counts.js";
import { entrantLabel } from "../../one-off/rules/entrants.js";
import { evenQuota, type GroupDraw, groupName, type Limit, type Pot, type Quota } from "./model.js";

const MOST_LISTED = 12;

export function listed(texts: readonly string[], between = ", "): string {
  const more = texts.length - MOST_LISTED;
  return texts.slice(0, MOST_LISTED).join(between) + (more > 0 ? `${between}and ${withCommas(more)} more` : "");
}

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

export function terms(draw: GroupDraw): string[] {
  const { groups, pots, limits, fixed } = draw;
  const alike = new Map<string, string[]>();
  for (const [column, value, least, most] of limits) {
    const rule = `Each group has ${howMany({ least, most })} with each of these under “${column}”`;
    if (!alike.get(rule)?.push(value)) alike.set(rule, [value]);
  }
  return [
    `${describeSizes(draw)}.`,
    ...(pots.length > 0 ? [`Each group has ${listed(pots.map((pot) => describePot(pot, groups)))}.`] : []),
    ...[...alike].map(
      ([rule, values]) => `${values.length > 1 ? rule : rule.replace("each of these", "this")}: ${listed(values)}.`,
    ),
    ...(fixed.length > 0
      ? [
          `Fixed beforehand: ${listed(
            fixed.map((each) => describeFixed(draw, each)),
            "; ",
          )}.`,
        ]
      : []),
    "Every assignment that keeps these rules is equally likely.",
  ];
}
