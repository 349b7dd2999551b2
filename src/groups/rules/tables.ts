// A draw of groups in rows.
import { withCommas } from "../../core/counts.js";
import type { Reveal, Table } from "../../core/format.js";
import { at, range } from "../../core/list.js";
import { entrantCells, entrantHeader, entrantLabel, findEntrants, listing } from "../../one-off/rules/entrants.js";
import { type Chance, exactly, playerTable, shareOf, simulate } from "../../one-off/rules/odds.js";
import { canBeBroken, type GroupDraw, groupName, quotaOf } from "./model.js";
import { samplerOf } from "./sampler.js";
import { potName } from "./wording.js";

/** Pot by pot, and within a pot as in the list. */
export function inPotOrder({ ids, pots }: GroupDraw): number[] {
  return pots.length > 0 ? pots.flatMap(([, members]) => members) : range(ids.length);
}

export function membersOf(draw: GroupDraw, groupOf: readonly number[]): number[][] {
  const members = range(draw.groups).map((): number[] => []);
  for (const entrant of inPotOrder(draw)) at(members, at(groupOf, entrant)).push(entrant);
  return members;
}

/** What the rules know of each entrant. */
export function traitsOf({ groups, pots, limits, fixed }: GroupDraw): {
  header: string[];
  cells: (entrant: number) => string[];
} {
  const columns = new Map<string, string[]>();
  for (const [column, value, , , members] of limits) {
    const cells = columns.get(column) ?? [];
    columns.set(column, cells);
    for (const entrant of members) cells[entrant] = cells[entrant] === undefined ? value : `${cells[entrant]}|${value}`;
  }
  const [potOf, fixedIn]: [string[], string[]] = [[], []];
  for (const [name, members] of pots) for (const entrant of members) potOf[entrant] = name;
  for (const [entrant, group] of fixed) fixedIn[entrant] = groupName(group, groups);
  const all = [["Pot", potOf] as const, ...columns, ["Fixed in", fixedIn] as const].filter(
    ([, cells]) => cells.length > 0,
  );
  return { header: all.map(([title]) => title), cells: (entrant) => all.map(([, cells]) => cells[entrant] ?? "") };
}

export const { entrants, entry } = listing(traitsOf);

export function tables(draw: GroupDraw, groupOf: readonly number[]): Table[] {
  const { header, cells } = traitsOf(draw);
  const rows = membersOf(draw, groupOf).flatMap((members, group) =>
    members.map((entrant) => [groupName(group, draw.groups), ...entrantCells(draw, entrant), ...cells(entrant)]),
  );
  return [{ title: "The groups", header: ["Group", ...entrantHeader(draw), ...header], rows }];
}

/** Those who are fixed, and then round the groups for each pot, as on a stage. */
export function reveal(draw: GroupDraw, groupOf: readonly number[]): Reveal {
  const { groups, pots } = draw;
  const fixed = new Set(draw.fixed.map(([entrant]) => entrant));
  const balls = (pots.length > 0 ? pots : [[undefined, inPotOrder(draw)] as const]).flatMap(([name, members], pot) => {
    const held = range(groups).map(() => 0);
    return members.map((entrant) => {
      const box = at(groupOf, entrant);
      const note = fixed.has(entrant) ? "Fixed" : name ? potName(name) : undefined;
      const turn = fixed.has(entrant) ? -1 : pot * draw.ids.length + (held[box] = at(held, box) + 1);
      return { turn, ball: { box, entrant: entrantLabel(draw, entrant), ...(note && { note }) } };
    });
  });
  return {
    boxes: range(groups).map((group) => `Group ${groupName(group, groups)}`),
    balls: balls.sort((one, other) => one.turn - other.turn || one.ball.box - other.ball.box).map(({ ball }) => ball),
  };
}

/** The chance of an entrant's group, and of each of some others being in it. */
function chancesOf(draw: GroupDraw, entrant: number, group: number, others: readonly number[]): Chance[] {
  const { ids, groups, pots, limits, fixed } = draw;
  const isFixed = fixed.some(([each]) => each === entrant);
  const ofGroup = isFixed ? exactly(1) : fixed.length === 0 ? exactly(1 / groups) : undefined;
  if (ofGroup && fixed.length + pots.length === 0 && !limits.map(quotaOf).some(canBeBroken)) {
    const least = Math.floor(ids.length / groups);
    const meetings = groups * least * (least - 1) + 2 * least * (ids.length % groups);
    return [ofGroup, ...others.map(() => exactly(meetings / ids.length / (ids.length - 1)))];
  }
  const [sampler, met] = [samplerOf(draw), others.map(() => 0)];
  let landed = 0;
  const draws = simulate(ids.length, (stream) => {
    const groupOf = sampler.draw(stream);
    landed += Number(groupOf[entrant] === group);
    others.forEach((other, index) => (met[index] = at(met, index) + Number(groupOf[other] === groupOf[entrant])));
  });
  return [ofGroup ?? shareOf(landed, draws), ...met.map((hits) => shareOf(hits, draws))];
}

/** Of those who share an entrant's group. */
const MOST_OTHERS = 100;

export function player(draw: GroupDraw, groupOf: readonly number[], asked: string): Table | undefined {
  const told = findEntrants(draw, asked).flatMap((entrant) => {
    const group = at(groupOf, entrant);
    const all = inPotOrder(draw).filter((other) => other !== entrant && groupOf[other] === group);
    const others = all.slice(0, MOST_OTHERS);
    const results = [
      `Group ${groupName(group, draw.groups)}${all.length > others.length ? `, with ${withCommas(all.length)} others` : ""}`,
      ...others.map((other) => `With ${entrantLabel(draw, other)}`),
    ];
    return chancesOf(draw, entrant, group, others).map((chance, row) => ({
      entrant,
      result: at(results, row),
      ...chance,
    }));
  });
  return playerTable(draw, told);
}
