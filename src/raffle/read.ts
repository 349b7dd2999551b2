// From a list of holders, a form's export or a list of names to a raffle.
import { at } from "../core/list.js";
import { folded } from "../core/text.js";
import { isWallet } from "../core/wallets.js";
import { FileProblem } from "../files/problem.js";
import { quoted } from "../files/terminal.js";
import type { Chosen, Reading, Sheet } from "../one-off/format.js";
import { rowsLeftOut } from "./exclude.js";
import { readWeights } from "./read-weights.js";
import { EMAIL, findRepeats, linesOf, noteRepeats, repeatsRefused } from "./repeats.js";
import { checkCounts, type Raffle } from "./rules/input.js";
import { sumOf } from "./rules/weights.js";
import type { settings } from "./settings.js";

type Choices = Chosen<typeof settings>;

const WEIGHT_TITLE = /^(?:weights?|tickets|entries|chances|balance|quantity|amount)$/i;
const BURN_ADDRESS = /^0x0{36}(?:0000|dead)$/i;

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

/** For each row its weight, and for an entrant's first row that of all their rows if those are added up. */
function mergedWeights(
  sheet: Sheet,
  chosen: Choices,
  repeated: readonly number[][],
  onNote: Reading["note"],
): string[] | null {
  const written = weightsIn(sheet, chosen, onNote);
  if (repeated.length > 0 && chosen.repeats === "add") {
    const weights = written ?? sheet.entrants.ids.map(() => "1");
    for (const rows of repeated) weights[at(rows, 0)] = sumOf(rows.map((row) => at(weights, row)));
    return weights;
  }
  const uneven = repeated.find((rows) => new Set(rows.map((row) => written?.[row])).size > 1);
  if (uneven) onNote(`The weights differ for ${linesOf(sheet, uneven)}. An entrant's first line counts.`);
  return written;
}

function raffleOf(sheet: Sheet, chosen: Choices, toExclude: Sheet | undefined, onNote: Reading["note"]): Raffle {
  const { winners = 1, reserves = 0, repeats = "refuse", matchCase } = chosen;
  const { ids, names } = sheet.entrants;
  const keyOf = matchCase ? (id: string) => (isWallet(id) ? id.toLowerCase() : id) : folded;
  const leftOut = toExclude ? rowsLeftOut(sheet, toExclude, keyOf, onNote) : new Set<number>();
  const found = findRepeats(sheet, keyOf);
  for (const [first, rows] of found.repeated) if (rows.some((row) => leftOut.has(row))) leftOut.add(first);
  const rows = found.firsts.filter((row) => !leftOut.has(row));
  if (rows.length === 0 && leftOut.size > 0)
    throw new FileProblem("everybody is left out. Check the list of --exclude.");

  const repeated = [...found.repeated.values()].filter(([first = 0]) => !leftOut.has(first));
  if (repeated.length > 0 && repeats === "refuse") throw repeatsRefused(sheet, repeated, keyOf);
  const weights = mergedWeights(sheet, chosen, repeated, onNote);
  noteRepeats(sheet, repeated, onNote);

  const kept = (texts: string[]): string[] => (rows.length === ids.length ? texts : rows.map((row) => at(texts, row)));
  return {
    ...{ winners, reserves, ids: kept(ids), names: names && kept(names), weights: weights && kept(weights) },
    excluded: found.firsts.filter((row) => leftOut.has(row)).map((row) => at(ids, row)),
  };
}

export async function readRaffle(reading: Reading, chosen: Choices): Promise<Raffle> {
  const toExclude = chosen.exclude && (await reading.sheetOf(chosen.exclude));
  const wanted = { keepsRepeats: true, otherColumns: [["--weight-column", chosen.weightColumn] as const] };
  const raffle = await reading.withSheet(wanted, (sheet) => raffleOf(sheet, chosen, toExclude, reading.note));
  checkCounts(raffle);
  const burnt = raffle.ids.find((id) => BURN_ADDRESS.test(id));
  if (burnt) reading.note(`Nobody owns ${burnt}, and it can win. To leave it out, list it for --exclude.`);
  if (EMAIL.test(at(raffle.ids, 0)))
    reading.note(
      "The entrants are e-mail addresses, and a commitment shows them to all. To keep them private, give --id-column another column.",
    );
  return raffle;
}
