// Whom a list of those to leave out means. It may have names where the entrants have wallets, or the other way round.
import { counted } from "../core/counts.js";
import { at } from "../core/list.js";
import { textOf } from "../files/table/table.js";
import { quotedList } from "../files/terminal.js";
import type { Reading, Sheet } from "../one-off/format.js";

/** These name one person in whatever column they stand, also beside a comment. */
const WALLET_OR_EMAIL = /\b0x[\da-f]{40}\b|(?<![^\s<,;])[^\s<,;@]{1,64}@[\w.-]{1,200}\.\w+/gi;

function keysOf({ entrants, columns }: Sheet, row: number, keyOf: (id: string) => string): string[] {
  const contacts = at(columns.layout.body, row).cells.flatMap((cell) => textOf(cell).match(WALLET_OR_EMAIL) ?? []);
  return [keyOf(at(entrants.ids, row)), ...contacts.map((contact) => contact.toLowerCase())];
}

/** The rows of the entrants whose id, name, wallet or e-mail address is on the list. */
export function rowsLeftOut(
  sheet: Sheet,
  list: Sheet,
  keyOf: (id: string) => string,
  onNote: Reading["note"],
): Set<number> {
  const lines = list.entrants.ids.map((_, row) => keysOf(list, row, keyOf));
  const [wanted, met, rows] = [new Set(lines.flat()), new Set<string>(), new Set<number>()];
  for (const row of sheet.entrants.ids.keys())
    for (const key of [...keysOf(sheet, row, keyOf), keyOf(sheet.entrants.names?.[row] ?? "")]) {
      if (!wanted.has(key)) continue;
      met.add(key);
      rows.add(row);
    }
  const strangers = list.entrants.ids.filter((_, row) => !at(lines, row).some((key) => met.has(key)));
  if (strangers.length > 0)
    onNote(
      `${rows.size === 0 ? "NOBODY IS LEFT OUT. " : ""}Of those to leave out, ${counted(strangers.length, "is", "are")} not among the entrants: ${quotedList(strangers)}.`,
    );
  return rows;
}
