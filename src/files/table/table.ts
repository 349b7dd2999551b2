import { withCommas } from "../../core/counts.js";
import { formatSize, MAX_CELLS, MAX_COLUMNS, MAX_PLAYERS, MAX_ROW_BYTES, MAX_ROWS } from "../limits.js";
import { FileProblem } from "../problem.js";

/** Trimmed text, or a value that is not fit to identify anyone. That is an error only in a column that is read. */
export type Cell = string | { text: string; flaw: Flaw };
export type Flaw = "rounded" | "date" | "notText";

export interface Row {
  /** Where the row starts: the line of a text file, or the row number in a sheet. */
  line: number;
  cells: Cell[];
}

export interface Table {
  rows: Row[];
  /** Known in JSON. Left out if the header must be sought among the rows. */
  header?: Row;
  /** Of a text file. */
  encoding?: string;
  separator?: string;
}

/** How much a row looks like the header (0: not at all). It tells which separator or sheet is meant. */
export type HeaderScore = (row: Row) => number;

/** How many rows at the top of a table are looked at to find its separator and header. */
export const SAMPLE_ROWS = 50;

export function textOf(cell: Cell | undefined): string {
  return typeof cell === "object" ? cell.text : (cell ?? "");
}

export function filledTexts(row: Row): string[] {
  return row.cells.map(textOf).filter((text) => text !== "");
}

export function isBlank(row: Row): boolean {
  return row.cells.every((cell) => cell === "");
}

export function bestScore(rows: Row[], score: HeaderScore): number {
  return Math.max(0, ...rows.slice(0, SAMPLE_ROWS).map(score));
}

export function checkTableSize(rows: number, columns: number, line?: number): void {
  if (rows > MAX_ROWS) throw tooManyPlayers(line);
  if (columns > MAX_COLUMNS || rows * columns > MAX_CELLS) throw tooManyCells(line);
}

export function tooManyPlayers(line?: number): FileProblem {
  return new FileProblem(`there are more than ${withCommas(MAX_PLAYERS)} rows. Split the roster.`, line);
}

export function rowTooLong(line?: number): FileProblem {
  return new FileProblem(
    `a row is longer than ${formatSize(MAX_ROW_BYTES)}. Shorten it, and keep one player a row.`,
    line,
  );
}

export function tooManyCells(line?: number): FileProblem {
  return new FileProblem(
    `there are more than ${withCommas(MAX_COLUMNS)} columns or ${withCommas(MAX_CELLS)} cells. ` +
      "Keep one player a row, and delete the columns that are not needed.",
    line,
  );
}
