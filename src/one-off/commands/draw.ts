import { drawAction } from "../../book/commands/plain.js";
import type { Context } from "../../command/context.js";
import { deliverer, SHEET_FORMATS } from "../../command/deliver.js";
import type { Args, FlagName } from "../../command/flags.js";
import { parseChoice, parseCount, refuse } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { titledTables } from "../../command/table.js";
import { commitFlags } from "../../commitment/commands/flags.js";
import type { Format } from "../../core/format.js";
import { range } from "../../core/list.js";
import { readLimited } from "../../files/bytes.js";
import { toCsv } from "../../files/csv.js";
import { pageOf } from "../../files/html.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { printable } from "../../files/terminal.js";
import type { Chosen, OneOff, Setting } from "../format.js";
import { prepareDraw } from "../prepare.js";
import { entrantLabel, type Entrants } from "../rules/entrants.js";

const MOST_SIMULATED = 1_000_000;

async function parseSetting(args: Args, flag: FlagName, setting: Setting): Promise<Chosen[string]> {
  if (setting.kind === "count") return parseCount(args, flag, setting.least, setting.most);
  if (setting.kind === "choice") return parseChoice(args, flag, setting.choices);
  const typed = args[flag];
  if (setting.kind !== "file" || typed === undefined) return typed;
  return { name: typed, bytes: await readLimited(typed, MAX_FILE_BYTES) };
}

async function readInput(args: Args, path: string, format: OneOff): Promise<Entrants> {
  const chosen: Chosen = {};
  for (const [name, setting] of Object.entries(format.settings))
    chosen[name] = await parseSetting(args, name as FlagName, setting);
  const { idColumn, nameColumn, sheet, encoding } = args;
  const options = { idColumn, nameColumn, sheet, encoding, fileName: path, onNote: printNote };
  return prepareDraw(format, await readLimited(path, MAX_FILE_BYTES), chosen, options);
}

async function forecastAction(
  { args, onProgress }: Context,
  path: string,
  format: OneOff,
  draws: number,
): Promise<Output> {
  for (const flags of [["word", "rpc", "address", "evidence"] as const, commitFlags])
    refuse(args, flags, "--odds makes no draw.");
  const deliver = await deliverer(args, path, SHEET_FORMATS, "the input, or an event");
  const input = await readInput(args, path, format);
  const forecast = await format.forecast?.(input, draws, onProgress);
  if (forecast === undefined) throw new Error("Only a format with a forecast has the flag --odds.");
  const { json, table, printed, method } = forecast;
  const terms = format.terms?.(input) ?? [];
  return deliver({
    json: () => json,
    lines: () => [...titledTables([table]), ...terms.map(printable), method],
    csv: () => toCsv(table.header, table.rows),
    html: () => pageOf(args.title ?? table.title, printed, [terms.join(" "), method]),
    footnotes: [method],
  });
}

/** A wrong column would be public for good. */
function preview(input: unknown): string {
  const entrants = input as Entrants;
  const first = range(Math.min(entrants.ids.length, 3)).map((entrant) => entrantLabel(entrants, entrant));
  return `The list, which the file shows to all, begins: ${first.join("; ")}`;
}

export function oneOffAction(
  context: Context,
  path: string,
  format: OneOff,
  formats: readonly Format[],
): Promise<Output> {
  const draws = parseCount(context.args, "odds", 1, MOST_SIMULATED);
  if (draws !== undefined) return forecastAction(context, path, format, draws);
  const read = async (): Promise<{ input: unknown }> => ({ input: await readInput(context.args, path, format) });
  return drawAction(context, path, { format, read, preview }, formats);
}
