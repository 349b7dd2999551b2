import { utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../core/errors.js";
import type { Format } from "../core/format.js";

/**
 * What cannot be taken back must never be what the verifier would call a mismatch, nor fail after its word. Gives the
 * input's spelling. `outcome` starts a refusal.
 */
export function rehearse<Input>(format: Format<Input>, input: Input, outcome: string, maxBytes: number): string {
  const asPublished = (what: string, text: string): string => {
    if (utf8ToBytes(text).length > maxBytes)
      throw new InputError(`${outcome}: the ${what} is over the limit of ${maxBytes / 2 ** 20} MiB.`);
    if (/\p{Cs}/u.test(text)) throw new InputError(`${outcome}: the ${what} is not valid Unicode.`);
    return text;
  };
  const text = asPublished("input", format.input.encode(input));
  const read = format.input.decode(text);
  if (format.input.encode(read) !== text)
    throw new InputError(`${outcome}: the format "${format.name}" does not read back the input that it writes.`);
  asPublished("result", format.result.encode(format.compute(read, 0n)));
  return text;
}
