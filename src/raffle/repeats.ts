// Which lines of a list are one entrant.
import { counted, listed } from "../core/counts.js";
import { at } from "../core/list.js";
import { FileProblem } from "../files/problem.js";
import { textOf } from "../files/table/table.js";
import { quoted } from "../files/terminal.js";
import type { Reading, Sheet } from "../one-off/format.js";

export const EMAIL = /^[^@\s]{1,64}@[^@\s]{1,200}\.\w+$/;

const MOST_LISTED = 5;

export interface Repeats {
  /** The first row of each entrant. */
  firsts: number[];
  /** All the rows of those who have several, by their first. */
  repeated: Map<number, number[]>;
}

/** A form numbers its answers and lets people retype their names, so an e-mail address tells more. It is never published. */
function emailsIn({ columns }: Sheet): (string | undefined)[] {
  const { header, body } = columns.layout;
  const column = header?.cells.findIndex((title) => /e-?mail/i.test(textOf(title))) ?? -1;
  return column < 0 ? [] : body.map(({ cells }) => EMAIL.exec(textOf(cells[column]))?.[0].toLowerCase());
}

/** Lines with one id are one entrant. So are lines with one e-mail address, unless the organiser has named the id's column. */
export function findRepeats(sheet: Sheet, keyOf: (id: string) => string): Repeats {
  const emails = sheet.isIdGiven ? [] : emailsIn(sheet);
  const [byId, byEmail] = [new Map<string, number>(), new Map<string | undefined, number>()];
  const { firsts, repeated }: Repeats = { firsts: [], repeated: new Map() };
  sheet.entrants.ids.forEach((id, row) => {
    const [key, email] = [keyOf(id), emails[row]];
    const first = byId.get(key) ?? byEmail.get(email) ?? row;
    byId.set(key, first);
    if (email !== undefined && !byEmail.has(email)) byEmail.set(email, first);
    if (first === row) firsts.push(row);
    else if (!repeated.get(first)?.push(row)) repeated.set(first, [first, row]);
  });
  return { firsts, repeated };
}

export function linesOf({ roster, entrants }: Sheet, rows: readonly number[]): string {
  const lines = rows.map((row) => String(at(roster.entries, row).line));
  return `${quoted(at(entrants.ids, at(rows, 0)))} on lines ${listed(lines, ", ", MOST_LISTED)}`;
}

function eachOf(sheet: Sheet, repeated: readonly number[][]): string {
  return listed(
    repeated.map((rows) => linesOf(sheet, rows)),
    "; ",
    MOST_LISTED,
  );
}

export function repeatsRefused(
  sheet: Sheet,
  repeated: readonly number[][],
  keyOf: (id: string) => string,
): FileProblem {
  const { ids } = sheet.entrants;
  const differ = (by: (id: string) => string): boolean =>
    repeated.some((rows) => new Set(rows.map((row) => by(at(ids, row)))).size > 1);
  const isByEmail = differ(keyOf);
  return new FileProblem(
    `${counted(repeated.length, "entrant is", "entrants are")} repeated${isByEmail ? ", by their ids or e-mail addresses" : ""}: ${eachOf(sheet, repeated)}. ` +
      "Give --repeats once to count each once, or --repeats add to add their chances up. " +
      `If they are different people, give --id-column a column that tells them apart${!isByEmail && differ(String) ? ", or give --match-case" : ""}.`,
  );
}

/** Says what was merged, and where the list may hide a repeat or a namesake. */
export function noteRepeats(sheet: Sheet, repeated: readonly number[][], onNote: Reading["note"]): void {
  const emails = emailsIn(sheet);
  const lines = repeated.reduce((sum, rows) => sum + rows.length, 0);
  if (lines > 0)
    onNote(`${counted(lines, "line")} became ${counted(repeated.length, "entrant")}: ${eachOf(sheet, repeated)}.`);
  const namesakes = repeated.filter((rows) => new Set(rows.flatMap((row) => emails[row] ?? [])).size > 1);
  if (namesakes.length > 0)
    onNote(
      `These have different e-mail addresses, and may be DIFFERENT PEOPLE: ${eachOf(sheet, namesakes)}. If they are, give them different names.`,
    );
  const isForm = sheet.columns.titled(/^(?:start time|timestamp)$/i) !== undefined;
  if (isForm && !sheet.isIdGiven && !emails.some(Boolean) && /^\d{1,9}$/.test(sheet.entrants.ids[0] ?? ""))
    onNote(
      "The entrants are the numbers of a form's answers, so one person can be in twice. Give --id-column the column of their names.",
    );
}
