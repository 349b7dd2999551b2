// From an organiser's files and settings to a draw's input.
import { withCommas } from "../core/counts.js";
import { InputError } from "../core/errors.js";
import { parseRosterWith, type Roster, type RosterOptions } from "../files/roster.js";
import { Attributes } from "../files/roster/attributes.js";
import type { Layout } from "../files/roster/header.js";
import { quoted } from "../files/terminal.js";
import type { Chosen, GivenFile, OneOff, Reading, Setting, Sheet } from "./format.js";
import type { Entrants } from "./rules/entrants.js";

/** How to read a draw's file of entrants. */
export type EntrantsOptions = Omit<RosterOptions, "venueColumn" | "groupColumn">;

function entrantsIn({ kind, entries }: Roster): Entrants {
  return {
    // Among names an address keeps its spelling.
    ids: entries.map(({ player, address = player }) => (kind === "names" ? player : address)),
    names: entries.some(({ name }) => name) ? entries.map(({ name = "" }) => name) : null,
  };
}

/** What a setting has to be, if this value is not that. */
function faultOf(setting: Setting, value: unknown): string | undefined {
  if (setting.kind === "count") {
    const { least, most } = setting;
    const fits = Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
    return fits ? undefined : `a whole number from ${least} to ${withCommas(most)}`;
  }
  if (setting.kind === "choice")
    return setting.choices.includes(String(value)) ? undefined : setting.choices.join(" or ");
  if (setting.kind === "switch") return typeof value === "boolean" ? undefined : "true or false";
  if (setting.kind === "file")
    return (value as Partial<GivenFile> | null)?.bytes ? undefined : "a file's name and bytes";
  return typeof value === "string" ? undefined : "text";
}

function checkChosen({ name: format, settings }: OneOff, chosen: Chosen): void {
  for (const [name, value] of Object.entries(chosen)) {
    const setting = Object.hasOwn(settings, name) ? settings[name] : undefined;
    if (setting === undefined) throw new InputError(`The format "${format}" has no setting ${quoted(name)}.`);
    const fault = value === undefined ? undefined : faultOf(setting, value);
    if (fault !== undefined) throw new InputError(`The setting "${name}" must be ${fault}.`);
  }
}

/** Reads a file of entrants, settles the draw's rules, and gives its input. Whatever could fail, fails here. */
export async function prepareDraw<Input extends Entrants>(
  format: OneOff<Input>,
  bytes: Uint8Array,
  chosen: Chosen = {},
  options: EntrantsOptions = {},
): Promise<Input> {
  checkChosen(format, chosen);
  const { fileName = "Entrants", onNote = () => undefined } = options;
  const asSheet = (roster: Roster, layout: Layout): Sheet => ({
    ...{ roster, entrants: entrantsIn(roster), columns: new Attributes(layout, onNote) },
    isIdGiven: options.idColumn !== undefined,
  });
  const reading: Reading = {
    file: { name: fileName, bytes },
    note: onNote,
    withSheet({ otherColumns = [], ...wanted }, use) {
      const given = otherColumns.flatMap(([flag, option]) => (option === undefined ? [] : [[flag, option] as const]));
      const all = { ...options, fileName, isAnyList: true, ...wanted, otherColumns: given };
      return parseRosterWith(bytes, all, (roster, layout) => use(asSheet(roster, layout)));
    },
    sheetOf: ({ name, bytes: other }) =>
      parseRosterWith(
        other,
        { fileName: name, encoding: options.encoding, isAnyList: true, keepsRepeats: true },
        asSheet,
      ),
  };
  return format.read(reading, chosen);
}
