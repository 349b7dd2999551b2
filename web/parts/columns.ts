import type { Table } from "../../src/core/format.js";

/** Enough to tell a column of numbers from one of names. The last row is added, since numbers grow. */
const ROWS_SAMPLED = 200;

/** In characters. A column with nothing longer does not stretch. */
const SHORT = 9;

/** A width for each column, as CSS grids take them: no word of a heading is broken, and names get the room. */
export function columnsOf({ header, rows }: Omit<Table, "title">): string {
  const sample = [...rows.slice(0, ROWS_SAMPLED), ...rows.slice(-1)];
  const widths = header.map((title, column) => {
    const word = Math.max(...title.split(/(?<=-)| /).map(({ length }) => length));
    const cells = sample.map((row) => row[column] ?? "");
    const longest = Math.max(0, ...cells.map(({ length }) => length));
    const width = (characters: number): string => `calc(${Math.max(0.85 * word, characters)}ch + 1.2rem)`;
    if (longest <= SHORT && cells.every((cell) => !/\p{L}{4}/u.test(cell))) return `minmax(${width(longest)}, 1fr)`;
    return `minmax(${width(Math.min(longest, SHORT))}, 4fr)`;
  });
  return widths.join(" ");
}
