import { allRows, NO_SEPARATOR, sampleRows } from "./records.js";
import { bestScore, filledTexts, type HeaderScore, type Row, type Table } from "./table.js";

export interface SplitHints {
  headerScore: HeaderScore;
  /** The user has asked for a column past the first, so the lines are not whole names. */
  expectsColumns: boolean;
}

// A tie goes to the separator that is least likely to be part of a name.
const SEPARATORS = ["\t", ";", ",", "|"];
/** Excel's way to state the separator. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?(?=[\r\n])/i;

/** Reads CSV, TSV or one player a line. */
export function readDelimited(source: string, hints: SplitHints): Table {
  const text = source.replace(SEPARATOR_LINE, "");
  const separator = SEPARATOR_LINE.exec(source)?.[1] ?? findSeparator(text, hints);
  const filled = withoutEmptyRows(text, separator === NO_SEPARATOR ? ",;" : separator);
  const usualWidth = sampleRows(filled, separator).at(-1)?.cells.length ?? 1;
  return { rows: allRows(filled, separator, usualWidth), separator };
}

/** A line of nothing but separators is a spreadsheet's empty row, unless it is inside quotation marks. It is left blank. */
function withoutEmptyRows(text: string, separators: string): string {
  const padding = `${separators.replace(/\W/g, "\\$&")} \\t`;
  const emptyRows = `^[${padding}][${padding}\\r\\n]*$`;
  if (!new RegExp(emptyRows, "m").test(text)) return text;
  return text.replace(new RegExp(`"[^"]*"|${emptyRows}`, "gm"), (found) =>
    found.startsWith('"') ? found : found.replace(/[^\r\n]+/g, ""),
  );
}

function findSeparator(text: string, { headerScore, expectsColumns }: SplitHints): string {
  const lines = sampleRows(text, NO_SEPARATOR);
  const candidates = SEPARATORS.map((separator) => {
    const rows = sampleRows(text, separator);
    const splitRows = rows.filter((row) => row.cells.length > 1);
    return { separator, rows, share: splitRows.length / (rows.length || 1), score: bestScore(splitRows, headerScore) };
  }).sort((a, b) => b.score - a.score || b.share - a.share);

  const chosen = candidates.find(({ separator, rows, share, score }) => {
    if (separator === "," && !expectsColumns && score < 2 && hasCommasInNames(lines, rows)) return false;
    return share > 0.5 || (score > 0 && score >= bestScore(lines, headerScore));
  });
  return chosen?.separator ?? NO_SEPARATOR;
}

/** True for lines such as "Smith, John": a space follows every comma, and no part is a number. */
function hasCommasInNames(lines: Row[], rows: Row[]): boolean {
  const isListOnOneLine = rows.length === 1 && rows.some((row) => row.cells.length > 2);
  return (
    !isListOnOneLine &&
    !lines.flatMap(filledTexts).some((line) => /,(?! [^"])/.test(line)) &&
    !rows.some((row) => row.cells.length > 1 && filledTexts(row).some((text) => /^(?:[\d.]+|0x\w+)$/i.test(text)))
  );
}
