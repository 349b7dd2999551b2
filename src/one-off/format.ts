// A format whose input is made of a list of entrants and a few settings. From this description it gets its command's
// flags and the page's form.
import type { Format, Printed, Table } from "../core/format.js";
import type { OnProgress } from "../core/progress.js";
import type { FurtherOptions, Roster } from "../files/roster.js";
import type { Attributes } from "../files/roster/attributes.js";
import type { Entrants } from "./rules/entrants.js";
import type { Trial } from "./rules/trial.js";

/** A file that the organiser gave. */
export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

/** What the organiser can choose. Its key in `settings` is its flag: `weightColumn` is `--weight-column`. */
export type Setting = {
  /** For a form. */
  label: string;
  help: string;
} & (
  | { kind: "count"; least: number; most: number }
  | { kind: "choice"; choices: readonly string[] }
  | { kind: "switch" | "file" }
  // A list's flag can be repeated, and its values are then joined by commas.
  | { kind: "column"; isList?: true }
  | { kind: "text"; example: string; isList?: true }
);

interface Values {
  count: number;
  choice: string;
  switch: boolean;
  file: GivenFile;
  column: string;
  text: string;
}

/** The values of a format's settings. */
export type Chosen<Settings extends Record<string, Setting> = Record<string, Setting>> = {
  [Name in keyof Settings]?: Values[Settings[Name]["kind"]];
};

/** A list of entrants as it was read. Each of these has an item for each row. */
export interface Sheet {
  roster: Roster;
  entrants: Entrants;
  columns: Attributes;
  /** Whether the organiser said which column tells the entrants apart. */
  isIdGiven: boolean;
}

/** What a format says about the columns that it will read. */
export type Wanted = Omit<FurtherOptions, "otherColumns"> & {
  groupColumn?: string;
  /** By their flags, as the organiser named them. */
  otherColumns?: readonly (readonly [flag: string, option: string | undefined])[];
};

/** How a format reaches the organiser's files. It imports no reader itself, so that verifying loads none. */
export interface Reading {
  /** The entrants' file, as it was given. */
  file: GivenFile;
  /** Reads it. A FileProblem that `use` throws is given the file's name. */
  withSheet: <Result>(wanted: Wanted, use: (sheet: Sheet) => Result) => Promise<Result>;
  /** Reads a further list, in which an entrant may stand twice. */
  sheetOf(file: GivenFile): Promise<Sheet>;
  /** Tells the organiser what had to be assumed. */
  note: (note: string) => void;
}

/** What can be said of a draw before it is made. */
export interface Forecast {
  json: object;
  table: Table;
  printed: Printed;
  /** How it was found, and how far it can be off. */
  method: string;
}

/** A draw that happens once: a raffle, a cup's groups, a bracket. */
export interface OneOff<Input extends Entrants = Entrants, Result = unknown> extends Format<Input, Result> {
  label: string;
  settings: Record<string, Setting>;
  /** Settles all that could fail. It gives an input that reads back from its spelling as it is. */
  read(reading: Reading, chosen: Chosen): Promise<Input>;
  /** For the command `fairness`. */
  trials?(): Promise<Trial<Input>[]>;
  /** For `--odds`. */
  forecast?(input: Input, draws: number, onProgress?: OnProgress): Promise<Forecast>;
}

export function isOneOff(format: Format): format is OneOff {
  return "settings" in format;
}
