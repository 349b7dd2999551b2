import { range } from "../../core/list.js";
import { isWallet } from "../../core/wallets.js";
import { FileProblem } from "../problem.js";
import { filledTexts, type Row, textOf } from "../table/table.js";
import { quoted, quotedList } from "../terminal.js";
import { type ColumnOptions, type Columns, columnsInUse, givenColumns } from "./columns.js";
import { hasRole, roleOf } from "./header-words.js";
import { isNumeric } from "./numbers.js";

/** Only three layouts speak for themselves: one column, a number followed by a name, and a wallet with its balance. */
export function columnsWithoutHeader(first: Row, rows: Row[], options: ColumnOptions): Columns {
  const width = rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0);
  const given = givenColumns(options, width);
  const inUse = columnsInUse(options, width);
  const valuesIn = (column: number): string[] => rows.map((row) => textOf(row.cells[column])).filter(Boolean);
  const isMostlyNumeric = (column: number): boolean => {
    const values = valuesIn(column);
    return values.filter(isNumeric).length * 2 > values.length;
  };
  const filled = range(width).filter(
    (column) =>
      column !== given.venue && !inUse.includes(column) && rows.some((row) => textOf(row.cells[column]) !== ""),
  );
  const [left = 0, next, ...rest] = filled;
  const isIdAndName = next !== undefined && isMostlyNumeric(left) && !isMostlyNumeric(next);
  const isHolders = rest.length === 0 && valuesIn(left).every(isWallet) && !valuesIn(next ?? -1).some(isWallet);

  const id = given.id ?? (next === undefined || isIdAndName ? left : (given.name ?? (isHolders ? left : undefined)));
  if (id === undefined) {
    throw new FileProblem(
      `no header says which of ${quotedList(filledTexts(first))} is the player. Add a header with "id" or "name", ` +
        "or choose with --id-column. If the whole line is one name, put it in quotation marks.",
      first.line,
    );
  }
  checkUnknownHeader(first, filled.filter(isMostlyNumeric));

  if (given.id === undefined && given.venue === undefined) {
    // Players share venues. To pass over such a column could send them all to the wrong one.
    const shared = rest.find((column) => new Set(valuesIn(column)).size < valuesIn(column).length);
    if (shared !== undefined) {
      throw new FileProblem(
        `no header says whether column ${shared + 1} is the venue. Add a header, or pass ` +
          `--venue-column ${shared + 1} to read it or --id-column ${id + 1} to ignore it.`,
        first.line,
      );
    }
  }
  const name = given.name ?? (isIdAndName && id === left ? next : undefined);
  const { venue, group } = given;
  return { id, name: name === id ? undefined : name, venue, group, declared: name === id ? "names" : "either" };
}

/** A header in words that are not known here must not be enrolled as a player. */
function checkUnknownHeader(first: Row, numericColumns: number[]): void {
  const texts = filledTexts(first);
  if (texts.some(isNumeric)) return;
  const isAboveNumbers = texts.length > 1 && numericColumns.some((column) => /^\D+$/.test(textOf(first.cells[column])));
  const hasHeaderWord = texts.some((text) => (texts.length > 1 ? roleOf(text) : hasRole(text, ["otherId"])));
  const isSpacedHeader = texts.length === 1 && /^id\s+\S/i.test(texts.join());
  if (isSpacedHeader) {
    throw new FileProblem("the columns seem to be separated by spaces. Use commas or tabs.", first.line);
  }
  if (isAboveNumbers || hasHeaderWord) {
    throw new FileProblem(
      `${quoted(texts.join(","))} may be a header or a player. If it is a header, give --id-column the title of ` +
        'the column; if not, add a header with "id" or "name".',
      first.line,
    );
  }
}
