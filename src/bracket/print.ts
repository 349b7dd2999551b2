// A bracket as lines to write the winners on. A large one is cut into sections that each fit a page.
import type { Printed } from "../core/format.js";
import { at, range } from "../core/list.js";
import { escapeHtml, printedTables } from "../files/html.js";
import { entrantLabel } from "../one-off/rules/entrants.js";
import type { Bracket, Slots } from "./rules/input.js";
import { seedsOf, tables } from "./rules/tables.js";

const [LINES_A_PAGE, MOST_LINES] = [32, 1_024];

const STYLE = `
section { break-inside: avoid }
section + section { break-before: page }
section + section.finals { break-before: auto }
h2 { font-size: 1em; margin: .6em 0 .3em }
.tree { display: grid; grid-template-columns: minmax(0, 2.2fr) repeat(var(--rounds), minmax(0, 1fr)); grid-template-rows: auto repeat(var(--lines), var(--line)); font-size: 9pt; line-height: 1.05 }
.tree h3 { margin: 0; padding: 0 .4em .3em; font-size: .85em; color: #555; grid-row: 1 }
.tree div { position: relative; box-sizing: border-box }
.tree div > span { position: absolute; inset: auto 0 calc(50% - var(--line) / 2); padding: 0 .4em 2px; border-bottom: 1px solid; overflow-wrap: anywhere }
.tree div.joins::before { content: ""; position: absolute; left: -1px; top: calc(25% + var(--line) / 2 - 1px); height: calc(50% + 1px); border-left: 1px solid }
.tree small { color: #555; font-size: .8em }
.tree .long { font-size: .75em }`;

/** Longer names are set smaller, so that two lines of them fit. */
const [LONG_NAME, LONGEST_NAME] = [30, 90];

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
  const line = firsts.length < LINES_A_PAGE ? "11mm" : "6.4mm";
  return `<div class="tree" style="--rounds:${rounds};--lines:${firsts.length};--line:${line}">\n${cells.join("\n")}\n</div>`;
}

export function printBracket(bracket: Bracket, slots: Slots): Printed {
  if (slots.length > MOST_LINES) return printedTables(tables(bracket, slots));
  const seedOf = seedsOf(bracket);
  const nameOf = (entrant: number, longest: number): string => {
    const label = entrantLabel(bracket, entrant);
    const shown = label.length > longest ? `${label.slice(0, longest).replace(/\p{Cs}$/u, "")}…` : label;
    const seed = seedOf.get(entrant);
    return `${seed ? `<b>[${seed}]</b> ` : ""}<bdi${shown.length > LONG_NAME ? ' class="long"' : ""}>${escapeHtml(shown)}</bdi>`;
  };
  const firsts = slots.map((entrant, line) => {
    const club = bracket.clubs?.[entrant ?? -1];
    const text = entrant === null ? "<small>Bye</small>" : nameOf(entrant, LONGEST_NAME);
    return `<small>${line + 1}</small> ${text}${club ? ` <small>${escapeHtml(club)}</small>` : ""}`;
  });
  const through = range(slots.length / 2).map((match) => {
    const [upper, lower] = [at(slots, 2 * match), at(slots, 2 * match + 1)];
    return upper === null || lower === null ? nameOf(upper ?? lower ?? 0, LONGEST_NAME / 2) : "";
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
