// What the sheets for the hall share. Each is a table, since a browser repeats a table's head and foot on every page.
import stringWidth from "string-width";
import { shownId } from "../../../core/wallets.js";
import { escapeHtml } from "../../../files/html.js";
import { isSetByOrganiser, SET_BY_THE_ORGANISER } from "../../rules/interventions.js";
import type { Player, Tournament } from "../../rules/tournament.js";

/** A wider name is set smaller. */
const LONG_NAME = 36;

export const PAPER_STYLE = `
@page { margin: 12mm 12mm 14mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif } }
body { color: #000; background: #fff; line-height: 1.25; print-color-adjust: exact }
body > h1 { display: none }
th { vertical-align: bottom }
.title th { font-size: 16pt; padding: 0 0 2mm; border: 0; overflow-wrap: anywhere }
tfoot td { padding: 2mm 0 0; border: 0 }
tfoot p { margin: 0 0 1mm; font-size: 8pt }
.name { overflow-wrap: anywhere }
.name small { font-weight: normal; font-size: .75em; color: #444 }
.long { font-size: .8em }
.figure { text-align: right; white-space: nowrap }
.centre { text-align: center; white-space: nowrap }
.striped tbody td { border-bottom: .5pt solid #bbb }
.striped tbody tr:nth-child(even) { background: #f1f1f1 }`;

export function labelOf({ id, name }: Player): string {
  return name || shownId(id);
}

/** With the id beside it, which tells namesakes apart. */
export function nameHtml(player: Player, withId = true): string {
  const label = labelOf(player);
  const id = player.name === "" || !withId ? "" : ` <small>(${escapeHtml(shownId(player.id))})</small>`;
  return `<bdi${stringWidth(label) > LONG_NAME ? ' class="long"' : ""}>${escapeHtml(label)}</bdi>${id}`;
}

/** To follow a round's name. */
export function markOf(tournament: Tournament, round: number): string {
  return isSetByOrganiser(tournament, round) ? `, ${SET_BY_THE_ORGANISER}` : "";
}

export interface Column<Row> {
  /** HTML, as is what `cell` gives. */
  head: string;
  kind: string;
  cell: (row: Row) => string;
}

export function footHtml(notes: readonly string[], columns: number): string {
  const paragraphs = notes.map((note) => `<p>${escapeHtml(note)}</p>`).join("");
  return notes.length === 0 ? "" : `<tfoot><tr><td colspan="${columns}">${paragraphs}</td></tr></tfoot>`;
}

/** The title and the notes are on each of its pages. */
export function tableHtml<Row>(
  title: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  notes: readonly string[],
): string {
  const line = (tag: string, htmlOf: (column: Column<Row>) => string): string =>
    `<tr>${columns.map((column) => `<${tag} class="${column.kind}">${htmlOf(column)}</${tag}>`).join("")}</tr>`;
  return [
    `<table class="striped">\n<thead><tr class="title"><th colspan="${columns.length}">${escapeHtml(title)}</th></tr>`,
    `${line("th", ({ head }) => head)}</thead>\n<tbody>`,
    ...rows.map((row) => line("td", ({ cell }) => cell(row))),
    `</tbody>${footHtml(notes, columns.length)}</table>`,
  ].join("\n");
}
