import type { Printed } from "../core/format.js";
import { escapeHtml } from "../files/html.js";
import { entrantLabel } from "../one-off/rules/entrants.js";
import { type GroupDraw, groupName } from "./rules/model.js";
import { membersOf, traitsOf } from "./rules/tables.js";

const STYLE = `
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr)); gap: .8rem; align-items: start }
section { border: 1px solid; border-radius: .4rem; break-inside: avoid }
h2 { margin: 0; padding: .3em .6em; font-size: 1em; border-bottom: 2px solid }
ul { margin: 0; padding: .3em .6em; list-style: none }
li { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; column-gap: .6em; padding: .15em 0; overflow-wrap: anywhere }
small { color: #555; font-size: .7em }`;

/** A card for each group. */
export function printGroups(draw: GroupDraw, groupOf: readonly number[]): Printed {
  const { cells } = traitsOf({ ...draw, pots: [], fixed: [] });
  const item = (entrant: number): string =>
    `<li><bdi>${escapeHtml(entrantLabel(draw, entrant))}</bdi> <small>${escapeHtml(cells(entrant).filter(Boolean).join(", "))}</small></li>`;
  const cards = membersOf(draw, groupOf).map(
    (members, group) =>
      `<section><h2>Group ${groupName(group, draw.groups)}</h2><ul>${members.map(item).join("")}</ul></section>`,
  );
  return { style: STYLE, body: ["<main>", ...cards, "</main>"].join("\n") };
}
