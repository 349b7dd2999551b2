// From what the organiser gave the form to a draw's input.
import { InputError } from "../../../src/core/errors.js";
import { latestVersions } from "../../../src/core/format.js";
import { formatSize, MAX_FILE_BYTES } from "../../../src/files/limits.js";
import { printable } from "../../../src/files/terminal.js";
import { type Chosen, type GivenFile, isOneOff, type OneOff } from "../../../src/one-off/format.js";
import { FORMATS } from "../../../src/registry/formats.js";
import { inFormsWords, type READING_SETTINGS } from "../fields.js";

export type Values = Partial<Record<string, string | number | boolean | File>>;

export interface Order {
  /** The format's name. */
  kind: string;
  list: File;
  chosen: Values;
  reading: Partial<Record<keyof typeof READING_SETTINGS, string>>;
}

export interface Prepared {
  format: OneOff;
  input: unknown;
  notes: string[];
}

export const oneOffs = (): OneOff[] => latestVersions(FORMATS).filter(isOneOff);

async function given(file: File): Promise<GivenFile> {
  const name = printable(file.name);
  if (file.size > MAX_FILE_BYTES) throw new InputError(`${name} is over the limit of ${formatSize(MAX_FILE_BYTES)}.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${name} cannot be read, and may have changed since you chose it. Choose it again.`);
  });
  return { name: file.name, bytes: new Uint8Array(bytes) };
}

export async function prepare({ kind, list, chosen: values, reading }: Order): Promise<Prepared> {
  const format = oneOffs().find(({ name }) => name === kind);
  if (format === undefined) throw new InputError("Choose a draw.");
  const { prepareDraw } = await import("../../../src/one-off/prepare.js");
  const chosen: Chosen = {};
  for (const [name, value] of Object.entries(values)) chosen[name] = value instanceof File ? await given(value) : value;
  const [{ name: fileName, bytes }, notes] = [await given(list), new Set<string>()];
  const onNote = (note: string): void => void notes.add(inFormsWords(note, format.settings));
  try {
    const input = await prepareDraw(format, bytes, chosen, { ...reading, fileName, onNote });
    return { format, input, notes: [...notes] };
  } catch (error) {
    throw error instanceof InputError ? new InputError(inFormsWords(error.sentence, format.settings)) : error;
  }
}
