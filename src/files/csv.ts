import { stringify } from "csv-stringify/sync";
import { guardFormula } from "./formula-guard.js";

/** CSV in which every cell stays text when a spreadsheet opens it. */
export function toCsv(header: string[], rows: string[][]): string {
  return stringify(
    [header, ...rows].map((row) => row.map(guardFormula)),
    // A reader that splits on another separator must not find the start of a formula inside a cell.
    { quoted_match: /[;|\t\r]/ },
  );
}
