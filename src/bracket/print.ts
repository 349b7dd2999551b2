// A bracket as lines to write the winners on. A large one is cut into sections that each fit a page.
import type { Printed } from "../core/format.js";
import { at, range } from "../core/list.js";
import { escapeHtml, printedTables } from "../files/html.js";
import { entrantLabel } from "../one-off/rules/entrants.js";
import type { Bracket, Slots } from "./rules/input.js";
import { seedsOf, tables } from "./rules/tables.js";

const [LINES_A_PAGE, MOST_LINES] = [32, 1_024];

const STYLE = `
@page { margin: 10mm }
section { break-inside: avoid }
section + section { break-before: page }
section + section.finals { break-before: auto }
h2 { font-size: 1em; margin: .6em 0 .3em }
.tree { display: grid; grid-template-columns: var(--columns); grid-template-rows: auto repeat(var(--lines), var(--line)); font-size: 9pt; line-height: 1.05 }
.tree h3 { margin: 0; padding: 0 .4em .3em; font-size: .7em; color: #555; grid-row: 1 }
.tree div { position: relative; box-sizing: border-box }
.tree div > span { position: absolute; inset: auto 0 calc(50% - var(--line) / 2); padding: 0 .4em 2px; border-bottom: 1px solid; display: flex; gap: .35em; align-items: baseline; white-space: nowrap }
.tree div.joins::before { content: ""; position: absolute; left: -1px; top: calc(25% + var(--line) / 2 - 1px); height: calc(50% + 1px); border-left: 1px solid }
.tree span > * { flex: none }
.tree span > bdi { flex: 0 1 auto }
.tree bdi + small { flex: 1 1 0 }
.tree bdi, .tree bdi + small { min-width: 0; overflow-x: clip; text-overflow: ellipsis }
.tree small { color: #555; font-size: .8em }
.tree .long { font-size: .75em }
@media print { body { padding: 0 } h1 { margin: 0 0 .2em } p { font-size: 8pt; margin: .4em 0 } }`;

/** A longer name is set smaller, so that a wallet's address fits. */
const LONG_NAME = 30;

function roundName(lines: number): string {
  return { 1: "Winner", 2: "Final", 4: "Semi-finals", 8: "Quarter-finals" }[lines] ?? `Round of ${lines}`;
}

/** `firsts` is HTML for each line of the first column, and `through` for those of the second who have a bye. */
function tree(firsts: readonly string[], through: readonly string[], linesInAll: number): string {
  const rounds = Math.log2(firsts.length);
  const cells = range(rounds + 1).flatMap((round) => {
    const span = 2 ** round;
    const lines = range(firsts.length / span).map((place) => {
      const text = [firsts, through][round]?.[place] ?? "";
      const area = `${2 + place * span} / ${round + 1} / span ${span}`;
      return `<div${round > 0 ? ' class="joins"' : ""} style="grid-area:${area}"><span>${text}</span></div>`;
    });
    return [`<h3 style="grid-column:${round + 1}">${roundName(linesInAll / span)}</h3>`, ...lines];
  });
  // The entrants need more room than those who go on, and a page holds 32 lines and the sections' winners.
  const widths = range(rounds + 1).map(
    (round) => `minmax(0,${through.length > 0 && rounds > 1 ? ([4, 1.8][round] ?? 1) : 1}fr)`,
  );
  const line = through.length > 0 && firsts.length < LINES_A_PAGE ? "11mm" : "6mm";
  return `<div class="tree" style="--columns:${widths.join(" ")};--lines:${firsts.length};--line:${line}">\n${cells.join("\n")}\n</div>`;
}

export function printBracket(bracket: Bracket, slots: Slots): Printed {
  if (slots.length > MOST_LINES) return printedTables(tables(bracket, slots));
  const seedOf = seedsOf(bracket);
  const nameOf = (entrant: number): string => {
    const [label, seed] = [entrantLabel(bracket, entrant), seedOf.get(entrant)];
    return `${seed ? `<b>[${seed}]</b> ` : ""}<bdi${label.length > LONG_NAME ? ' class="long"' : ""}>${escapeHtml(label)}</bdi>`;
  };
  const firsts = slots.map((entrant, line) => {
    const club = bracket.clubs?.[entrant ?? -1];
    const text = entrant === null ? "<small>Bye</small>" : nameOf(entrant);
    return `<small>${line + 1}</small> ${text}${club ? ` <small>${escapeHtml(club)}</small>` : ""}`;
  });
  const through = range(slots.length / 2).map((match) => {
    const [upper, lower] = [at(slots, 2 * match), at(slots, 2 * match + 1)];
    return upper === null || lower === null ? nameOf(upper ?? lower ?? 0) : "";
  });
  if (slots.length <= LINES_A_PAGE)
    return { style: STYLE, body: `<section>${tree(firsts, through, slots.length)}</section>` };

  const parts = range(slots.length / LINES_A_PAGE);
  const part = (texts: string[], index: number): string[] =>
    texts.slice((index * texts.length) / parts.length, ((index + 1) * texts.length) / parts.length);
  const winners = parts.map((index) => `<small>Section ${index + 1}</small>`);
  const sections = [
    ...parts.map(
      (index) =>
        `<section><h2>Section ${index + 1}</h2>${tree(part(firsts, index), part(through, index), slots.length)}</section>`,
    ),
    `<section class="finals"><h2>The sections' winners</h2>${tree(winners, [], parts.length)}</section>`,
  ];
  return { style: STYLE, body: sections.join("\n") };
}
