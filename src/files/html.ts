import type { Printed, Table } from "../core/format.js";
import { printable } from "./terminal.js";

const STYLE = `
body { font: 12pt/1.4 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5em }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .45em .6em; text-align: left; border-bottom: 1px solid #999 }
th { border-bottom: 2px solid }
td { overflow-wrap: anywhere }
td:first-child { overflow-wrap: normal }
tr { break-inside: avoid }
p { font-size: .8em; overflow-wrap: anywhere }
@media print { body { margin: 0; max-width: none } }`;

export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

function tableLines({ title, header, rows }: Table): string[] {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>`;
  return [
    ...(title === "" ? [] : [`<h2>${escapeHtml(title)}</h2>`]),
    `<table>\n<thead>${row("th", header)}</thead>`,
    ...rows.map((cells) => row("td", cells)),
    "</table>",
  ];
}

/** A page to print. */
export function pageOf(title: string, { style, body }: Printed, footnotes: readonly string[]): string {
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">',
    `<title>${escapeHtml(title)}</title>\n<style>${STYLE}${style}\n</style>\n<h1>${escapeHtml(title)}</h1>`,
    body,
    ...footnotes.map((note) => `<p>${escapeHtml(note)}</p>`),
    "</html>\n",
  ].join("\n");
}

export function printedTables(tables: readonly Table[]): Printed {
  return { style: "", body: tables.flatMap(tableLines).join("\n") };
}

/** A page with one table. The first row is its header. */
export function toHtml(title: string, [header = [], ...rows]: Table["rows"], footnotes: readonly string[]): string {
  return pageOf(title, printedTables([{ title: "", header, rows }]), footnotes);
}
