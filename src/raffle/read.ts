// From a list of holders, a form's export or a list of names to a raffle.
import { counted, withCommas } from "../core/counts.js";
import { at, range } from "../core/list.js";
import { folded } from "../core/text.js";
import { isWallet } from "../core/wallets.js";
import { FileProblem } from "../files/problem.js";
import { textOf } from "../files/table/table.js";
import { quoted, quotedList } from "../files/terminal.js";
import type { Chosen, Reading, Sheet } from "../one-off/format.js";
import { entrantLabel, type Entrants } from "../one-off/rules/entrants.js";
import { readWeights } from "./read-weights.js";
import { checkCounts, type Raffle } from "./rules/input.js";
import { sumOf } from "./rules/weights.js";
import type { settings } from "./settings.js";

type Choices = Chosen<typeof settings>;
type KeyOf = (id: string) => string;

const WEIGHT_TITLE = /^(?:weights?|tickets|entries|chances|balance|quantity|amount)$/i;
const EMAIL = /^[^@\s]+@[^@\s]+\.\w+$/;
const MOST_LISTED = 5;

/** The first row of each entrant, and all the rows of those who have several, by their first. */
function rowsByEntrant(
  rows: readonly number[],
  keyOfRow: (row: number) => string,
): { firsts: number[]; repeated: Map<number, number[]> } {
  const [firstOf, repeated, firsts] = [new Map<string, number>(), new Map<number, number[]>(), [] as number[]];
  for (const row of rows) {
    const key = keyOfRow(row);
    const first = firstOf.get(key);
    if (first === undefined) {
      firstOf.set(key, row);
      firsts.push(row);
    } else if (!repeated.get(first)?.push(row)) repeated.set(first, [first, row]);
  }
  return { firsts, repeated };
}

function listed<Item>(items: readonly Item[], show: (item: Item) => string, between: string): string {
  const more = items.length - MOST_LISTED;
  return (
    items.slice(0, MOST_LISTED).map(show).join(between) + (more > 0 ? `${between}and ${withCommas(more)} more` : "")
  );
}

function linesOf({ roster }: Sheet, rows: readonly number[]): string {
  return `lines ${listed(rows, (row) => String(at(roster.entries, row).line), ", ")}`;
}

function repeatsRefused(sheet: Sheet, repeated: readonly number[][]): FileProblem {
  const { ids } = sheet.entrants;
  const each = listed(repeated, (rows) => `${quoted(at(ids, at(rows, 0)))} on ${linesOf(sheet, rows)}`, "; ");
  const isSpelledOtherwise = repeated.some((rows) => rows.some((row) => ids[row] !== ids[at(rows, 0)]));
  return new FileProblem(
    `${counted(repeated.length, "entrant is", "entrants are")} repeated: ${each}. ` +
      "Give --repeats once to count each once, or --repeats add to add their chances up. " +
      `If they are different people, give --id-column a column that tells them apart${isSpelledOtherwise ? ", or give --match-case" : ""}.`,
  );
}

/** The rows whose id, or whose name, is on the list of those to leave out. */
function rowsLeftOut({ ids, names }: Entrants, list: Entrants, keyOf: KeyOf, onNote: Reading["note"]): Set<number> {
  const [wanted, met, rows] = [new Set(list.ids.map(keyOf)), new Set<string>(), new Set<number>()];
  for (const texts of [ids, names ?? []])
    texts.forEach((text, row) => {
      const key = keyOf(text);
      if (!wanted.has(key)) return;
      met.add(key);
      rows.add(row);
    });
  const strangers = list.ids.filter((id) => !met.has(keyOf(id)));
  if (strangers.length > 0)
    onNote(
      `Of those to leave out, ${counted(strangers.length, "is", "are")} not among the entrants: ${quotedList(strangers)}.`,
    );
  return rows;
}

/** What a form's export hides: one person under two ids, as when each answer has a number. */
function noteLookAlikes(sheet: Sheet, rows: readonly number[], onNote: Reading["note"]): void {
  const { header, body } = sheet.columns.layout;
  const column = header?.cells.findIndex((title) => /e-?mail/i.test(textOf(title))) ?? -1;
  if (column < 0) return;
  const emailOf = (row: number): string => textOf(at(body, row).cells[column]);
  const { repeated } = rowsByEntrant(
    rows.filter((row) => EMAIL.test(emailOf(row))),
    (row) => folded(emailOf(row)),
  );
  const shared = [...repeated.values()];
  if (shared.length > 0)
    onNote(
      `Entrants share an e-mail address on ${listed(shared, (each) => linesOf(sheet, each), "; ")}. They count separately: if they are one, give --id-column ${column + 1}.`,
    );
}

function weightsIn(
  { columns }: Sheet,
  { weightColumn, decimalMark }: Choices,
  onNote: Reading["note"],
): string[] | null {
  const column = columns.given(weightColumn, "--weight-column");
  const mark = decimalMark === undefined ? undefined : decimalMark === "comma" ? "," : ".";
  if (column !== undefined) return readWeights(columns, column, mark, onNote);
  const unused = columns.titled(WEIGHT_TITLE);
  if (unused !== undefined)
    onNote(`The column ${quoted(unused)} does not count. To weigh by it, give it to --weight-column.`);
  return null;
}

function raffleOf(sheet: Sheet, chosen: Choices, toExclude: Entrants | undefined, onNote: Reading["note"]): Raffle {
  const { winners = 1, reserves = 0, repeats = "refuse", matchCase } = chosen;
  const { ids, names } = sheet.entrants;
  const keyOf: KeyOf = matchCase ? (id) => (isWallet(id) ? id.toLowerCase() : id) : folded;
  const written = weightsIn(sheet, chosen, onNote);
  const leftOut = toExclude ? rowsLeftOut(sheet.entrants, toExclude, keyOf, onNote) : new Set<number>();
  const { firsts, repeated } = rowsByEntrant(range(ids.length), (row) => keyOf(at(ids, row)));

  const excluded = firsts.filter((row) => leftOut.has(row) || repeated.get(row)?.some((each) => leftOut.has(each)));
  for (const row of excluded) {
    leftOut.add(row);
    repeated.delete(row);
  }
  const rows = firsts.filter((row) => !leftOut.has(row));
  if (repeated.size > 0 && repeats === "refuse") throw repeatsRefused(sheet, [...repeated.values()]);

  const isAdded = repeated.size > 0 && repeats === "add";
  const weights = isAdded ? (written ?? ids.map(() => "1")) : written;
  if (weights && isAdded)
    for (const [first, all] of repeated) weights[first] = sumOf(all.map((row) => at(weights, row)));
  const uneven = isAdded
    ? undefined
    : [...repeated.values()].find((all) => new Set(all.map((row) => weights?.[row])).size > 1);
  if (uneven)
    onNote(
      `${quoted(entrantLabel(sheet.entrants, at(uneven, 0)))} has different weights on ${linesOf(sheet, uneven)}. An entrant's first line counts.`,
    );
  noteLookAlikes(sheet, rows, onNote);

  const kept = (texts: string[]): string[] => (rows.length === ids.length ? texts : rows.map((row) => at(texts, row)));
  return {
    ...{ winners, reserves, ids: kept(ids), names: names && kept(names), weights: weights && kept(weights) },
    excluded: excluded.map((row) => at(ids, row)),
  };
}

export async function readRaffle(reading: Reading, chosen: Choices): Promise<Raffle> {
  const toExclude = chosen.exclude && (await reading.entrantsOf(chosen.exclude));
  const wanted = { keepsRepeats: true, otherColumns: [["--weight-column", chosen.weightColumn] as const] };
  const raffle = await reading.withSheet(wanted, (sheet) => raffleOf(sheet, chosen, toExclude, reading.note));
  checkCounts(raffle);
  if (EMAIL.test(at(raffle.ids, 0)))
    reading.note(
      "The entrants are e-mail addresses, and a commitment shows them to all. To keep them private, give --id-column another column.",
    );
  return raffle;
}
