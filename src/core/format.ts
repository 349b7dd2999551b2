import { Missing } from "./checks.js";
import { InputError, UPGRADE } from "./errors.js";

/** A value's one spelling. It is what is committed to and published, so it must never change within a version. */
export interface Codec<Value> {
  encode(value: Value): string;
  /** Throws an InputError that names the fault. It may accept more spellings than `encode` writes. */
  decode(text: string): Value;
}

/** Part of a result, for people. The terminal, CSV, HTML and the page all show these. */
export interface Table {
  title: string;
  header: readonly string[];
  rows: readonly (readonly string[])[];
}

/** One player's part in a result. */
export interface PlayerTable extends Table {
  /** The same for a program, as the report's `entrant`. */
  json?: object[];
}

/** One step of a result, as it is shown to an audience: an entrant goes into a box, such as a group or a match. */
export interface Ball {
  /** The box's place among `Reveal.boxes`. */
  box: number;
  entrant: string;
  /** Such as "Pot 2" or "Seed 3". */
  note?: string;
}

/** A result as it is revealed, one ball at a time. */
export interface Reveal {
  boxes: string[];
  balls: Ball[];
}

/** The inside of a page to print. Users' text in it is escaped. */
export interface Printed {
  style: string;
  body: string;
}

/** What a stored file, or an event on a chain, says that it needs. */
export interface Versioned {
  name: string;
  version: number;
}

/**
 * A kind of draw: a pure function of an input and a word, with no I/O, clock or `Math.random`. Registering one gives it
 * commitment, evidence, verification, a command, a task and a view on the page. A function that gives another result
 * is a new version beside the old.
 */
export interface Format<Input = unknown, Result = unknown> extends Versioned {
  /** One line, for the command's help. */
  description?: string;
  /** What a form, or a page with no title, calls it. */
  label?: string;
  input: Codec<Input>;
  result: Pick<Codec<Result>, "encode">;
  /** It must give a result for every input that `decode` accepts, since a draw that fails after its word is a second roll. */
  compute(input: Input, word: bigint): Result;
  tables(input: Input, result: Result): Table[];
  /** One player's part in the result, for `--player`. Undefined if the text names none. */
  player?(input: Input, result: Result, asked: string): PlayerTable | undefined;
  /** The result as fields for `--json`. */
  json?(input: Input, result: Result): object;
  /** Every rule of an input, in sentences. */
  terms?(input: Input): string[];
  /** Who takes part, and on what terms. */
  entrants?(input: Input): Table;
  /** One player's rows of that table, for `--player` before the draw. Undefined if the text names none. */
  entry?(input: Input, asked: string): Table | undefined;
  reveal?(input: Input, result: Result): Reveal;
  /** For a result that tables do not print well. It can load its code when it is called. */
  print?(input: Input, result: Result): Promise<Printed>;
  /** What no verdict on it can prove, each to follow "It cannot prove". */
  cannotProve?: readonly string[];
}

/** Undefined unless `text` is a value's one spelling, so that no two readers can differ on it. */
export function decodeExactly<Value>(codec: Codec<Value>, text: string): { value: Value } | undefined {
  try {
    const value = codec.decode(text);
    return codec.encode(value) === text ? { value } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function unknownFormat({ name, version }: Versioned): Missing {
  return new Missing(`This release cannot replay version ${version} of the format "${name}".`, {
    ...UPGRADE,
    advice: "Find a newer drawproof. If the format is the organiser's own, ask for it.",
    hint: "Upgrade drawproof. If the format is the organiser's own, ask for it.",
  });
}

/** A format in JavaScript may well put numbers in its cells. */
export function tablesOf<Input, Result>(format: Format<Input, Result>, input: Input, result: Result): Table[] {
  return format.tables(input, result).map(({ title, header, rows }) => ({
    title,
    header: header.map(String),
    rows: rows.map((row) => row.map(String)),
  }));
}

export function findVersion<Entry extends Versioned>(entries: readonly Entry[], wanted: Versioned): Entry | undefined {
  return entries.find(({ name, version }) => name === wanted.name && version === wanted.version);
}

/** Of each name, the version that new work gets. */
export function latestVersions<Entry extends Versioned>(entries: readonly Entry[]): Entry[] {
  return entries.filter(
    ({ name, version }) => !entries.some((other) => other.name === name && other.version > version),
  );
}
