import { FileProblem } from "../problem.js";
import { filledTexts, type HeaderScore, type Row, SAMPLE_ROWS, type Table, textOf } from "../table/table.js";
import { quoted } from "../terminal.js";
import { hasRole, headerKey, IDENTIFYING_ROLES, NAME_ROLES, roleOf } from "./header-words.js";
import { holderColumns } from "./holders.js";
import { isNumeric, isWord } from "./numbers.js";

export interface Layout {
  header: Row | undefined;
  body: Row[];
  /** Between the cells of a text file. */
  separator?: string;
}

/** The score of a header word that nobody has as a name, unlike "Player" or "Host". */
const CERTAIN = 2;
const TITLE_SIGN = /^#\s|:|\b(?:19|20)\d\d\b|\b(?:roster|players|list|cup|league|tournament|export(?:ed)?)\b/i;
const RULER = /^:?-{3,}:?$/;

/** Scores a row by its header words. `givenTitles` are the headers that the user has named. */
export function headerScorer(givenTitles: string[]): HeaderScore {
  const given = new Set(givenTitles.map(titleKey));
  const scoreTitle = (title: string): number => {
    if (given.has(titleKey(title)) || hasRole(title, ["playerId", "teamId", ...NAME_ROLES])) return CERTAIN;
    return roleOf(title) === undefined ? 0 : 1;
  };
  return (row) => {
    const titles = filledTexts(row);
    const score = titles.reduce((sum, title) => sum + scoreTitle(title), 0);
    if (score >= CERTAIN) return score;
    // One ordinary word is weak evidence: "Host" alone, or "Player" beside a number, is somebody's name.
    const mayBeHeader = titles.some((title) => hasRole(title, IDENTIFYING_ROLES)) && !titles.some(isNumeric);
    return mayBeHeader ? score : 0;
  };
}

/** The form in which a header is compared with the one that an option names. */
export function titleKey(title: string): string {
  return /[,;|\t]/.test(title) ? title.toLowerCase() : headerKey(title) || title;
}

/** Parts the header from the players, and drops titles, comments and repeats of the header. */
export function findLayout(table: Table, score: HeaderScore): Layout {
  if (table.header) return { header: table.header, body: table.rows };

  const index = findHeader(table.rows, score);
  const header = table.rows[index];
  const below = table.rows.slice(index + 1);
  if (!header) return { header, body: withoutTitle(below.filter((row) => !isComment(row))) };

  checkTitle(table.rows.slice(0, index), header, below, score);
  // Under a lone header any text may be a name, even "name" or "# 1".
  if (filledTexts(header).length === 1) return { header, body: below };
  return { header, body: below.filter((row) => !isComment(row) && !isRuler(row) && !repeats(row, header)) };
}

function findHeader(rows: Row[], score: HeaderScore): number {
  const scores = rows.slice(0, SAMPLE_ROWS).map(score);
  const best = Math.max(0, ...scores);
  if (best > 0) return scores.indexOf(best);
  return scores.findIndex((_, index) => holderColumns(rows[index] as Row, rows[index + 1]).length > 0);
}

/** Rows above the header are dropped, so they must not be players. */
function checkTitle(above: Row[], header: Row, below: Row[], score: HeaderScore): void {
  const width = filledTexts(header).length;
  const isSetApart = above.at(-1)?.line !== header.line - 1;
  const isTitle = (row: Row): boolean => {
    const texts = filledTexts(row);
    if (texts.length < width) return true;
    if (startsWithNumber(row)) return false;
    const isLoneTitle = above.length === 1 && score(header) >= CERTAIN;
    return isSetApart || isLoneTitle || startsWithNumber(below[0]) || TITLE_SIGN.test(texts.join(" "));
  };
  const player = above.find((row) => !isTitle(row));
  if (!player) return;
  throw new FileProblem(
    `${quoted(filledTexts(header).join(","))} reads as a header, but line ${player.line} above it may be a player. ` +
      'Make the header the first line, or, if there is none, add one such as "name".',
    header.line,
  );
}

/** With no header, a title is a line of words with a blank line under it. Above names it could be one of them. */
function withoutTitle(rows: Row[]): Row[] {
  const [first, second, third] = rows;
  const isSetApart = first && second && second.line > first.line + 1 && third?.line === second.line + 1;
  if (!isSetApart) return rows;
  const [title = "", ...others] = filledTexts(first);
  if (others.length > 0 || !isWord(title) || !/\s/.test(title)) return rows;
  if (startsWithNumber(second) && startsWithNumber(third)) return rows.slice(1);
  if (!TITLE_SIGN.test(title)) return rows;
  throw new FileProblem(
    `${quoted(title)} may be a title or a player. Add the header "name" just above the first player.`,
    first.line,
  );
}

function startsWithNumber(row: Row | undefined): boolean {
  return isNumeric((row && filledTexts(row)[0]) ?? "");
}

function isComment(row: Row): boolean {
  return /^#\s/.test(textOf(row.cells[0])) && filledTexts(row).length === 1;
}

function isRuler(row: Row): boolean {
  return row.cells.length > 1 && row.cells.every((cell) => cell === "" || RULER.test(textOf(cell)));
}

/** Files that were joined end to end have the header again. */
function repeats(row: Row, header: Row): boolean {
  return header.cells.every((title, column) => textOf(row.cells[column]) === textOf(title));
}
