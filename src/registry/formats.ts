import { bracketFormat } from "../bracket/format.js";
import { InputError } from "../core/errors.js";
import { findVersion, type Format } from "../core/format.js";
import { pairFormat } from "../draw/pair-format.js";
import { groupsFormat } from "../groups/format.js";
import { raffleFormat } from "../raffle/format.js";

/** Each version of each format that brings only its pure function. None is ever removed: its draws have to verify. */
const formats: Format[] = [
  // One a line.
  raffleFormat,
  groupsFormat,
  bracketFormat,
  pairFormat,
];

export const FORMATS: readonly Format[] = formats;

/** These have commands and checks of their own. */
const RESERVED = ["draw", "battle", "book", "swiss", "queue"];

/** Adds a format of one's own, before a command is built or evidence is checked. The result takes it out again. */
export function registerFormat<Input, Result>(format: Format<Input, Result>): () => void {
  const { name, version } = format;
  // A RoundBook has 16 bytes for the one, and 16 bits for the other.
  if (!/^[a-z][a-z0-9-]{0,15}$/.test(name) || !Number.isInteger(version) || version < 1 || version >= 2 ** 16)
    throw new InputError(
      "A format's name is a small letter and up to 15 more, digits or hyphens, and its version 1 to 65535.",
    );
  if (RESERVED.includes(name)) throw new InputError(`The format "${name}" needs another name: drawproof has this one.`);
  if (findVersion(formats, format))
    throw new InputError(`Version ${version} of the format "${name}" is registered already.`);
  formats.push(format);
  return () => {
    if (formats.includes(format)) formats.splice(formats.indexOf(format), 1);
  };
}
