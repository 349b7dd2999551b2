// The rules that an organiser types. Several come with commas between, and a name may have commas too.
import { InputError } from "../core/errors.js";
import { quoted } from "../files/terminal.js";

const MAX_TYPED_LENGTH = 20_000;

export interface TypedLimit {
  column: string;
  value: string;
  least: number;
  most: number;
}

/** `pattern` is sticky, and matches one rule with the comma after it. */
function rulesIn(typed: string | undefined, pattern: RegExp, flag: string, form: string): string[][] {
  if (typed === undefined) return [];
  if (typed.length > MAX_TYPED_LENGTH) throw new InputError(`${flag} takes ${MAX_TYPED_LENGTH} characters at most.`);
  const found = [...typed.matchAll(pattern)];
  const rest = typed.slice(found.reduce((sum, [rule]) => sum + rule.length, 0));
  if (found.length === 0 || rest.trim() !== "") throw new InputError(`${flag} must be ${form}, not ${quoted(rest)}.`);
  return found.map((match) => match.slice(1).map((part: string | undefined) => part?.trim() ?? ""));
}

export function parseLimits(typed: string | undefined): TypedLimit[] {
  const pattern = /([^=]+)=([^=]+?):\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?(?:,|$)/gy;
  const form = "COLUMN=VALUE:MIN-MAX, such as confederation=UEFA:1-2";
  return rulesIn(typed, pattern, "--limit", form).map(([column = "", value = "", min = "", max = ""]) => {
    const [least, most] = [Number(min), Number(max || min)];
    if (least > most)
      throw new InputError(`The --limit of ${quoted(value)} is from ${least} to ${most}. Put the smaller first.`);
    return { column, value, least, most };
  });
}

export function parseFixed(typed: string | undefined): string[][] {
  return rulesIn(typed, /([^=]+)=([^=,]+)(?:,|$)/gy, "--fix", "ENTRANT=GROUP, such as Qatar=A");
}

/** By its letter or its number from 1. Undefined if there is no such group. */
export function parseGroup(typed: string, groups: number): number | undefined {
  const [, letter, number] = /^(?:(?:group|lobby)\s*)?(?:([a-z])|(\d{1,6})(?:\.0)?)$/i.exec(typed) ?? [];
  const group = letter === undefined ? Number(number) - 1 : parseInt(letter, 36) - 10;
  return group >= 0 && group < groups ? group : undefined;
}
