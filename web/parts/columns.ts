// How a table of text shares out its width.
import type { Table } from "../../src/core/format.js";
import { range } from "../../src/core/list.js";

export interface Layout {
  /** A width for each column, as CSS grids take them. */
  columns: string;
  /** For a table that is too wide for a phone. There its `folded` cells go below the others, each with its heading. */
  onPhone?: { first: string; cells: ("short" | "long" | "folded")[] };
}

/** Enough to tell a column of numbers from one of names. The last row is added, since numbers grow. */
const ROWS_SAMPLED = 200;

/** In characters. Longer text wraps, if it has to. */
const SHORT = 9;

/** Those that a phone has room for, beside the first. */
const LEADING = 2;

/** No word of a heading is broken, and names get the room. */
export function layoutOf({ header, rows }: Omit<Table, "title">): Layout {
  const sample = [...rows.slice(0, ROWS_SAMPLED), ...rows.slice(-1)];
  const sizes = header.map((title, column) => {
    const word = Math.max(...title.split(/(?<=-)| /).map(({ length }) => length));
    const cells = sample.map((row) => row[column] ?? "");
    const longest = Math.max(0, ...cells.map(({ length }) => length));
    return {
      least: `calc(${Math.max(0.85 * word, Math.min(longest, SHORT))}ch + 1.2rem)`,
      isLong: longest > SHORT || (column > 0 && cells.some((cell) => /\p{L}{2}/u.test(cell))),
    };
  });
  const columns = sizes.map(({ least, isLong }) => `minmax(${least}, ${isLong ? 4 : 1}fr)`).join(" ");
  if (header.length <= 1 + LEADING) return { columns };

  // Names lead, and what is said of one, such as "Upper's seed", does not.
  const leading = range(header.length)
    .filter((column) => column > 0 && !header.some((title) => header[column]?.startsWith(`${title}'s`)))
    .sort((one, other) => Number(sizes[other]?.isLong) - Number(sizes[one]?.isLong))
    .slice(0, LEADING);
  const cells = sizes.map(({ isLong }, column) =>
    column > 0 && !leading.includes(column) ? "folded" : isLong ? "long" : "short",
  );
  return { columns, onPhone: { first: sizes[0]?.least ?? "", cells } };
}
