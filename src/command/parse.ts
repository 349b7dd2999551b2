// From flags as typed to checked values. Each parser gives undefined for a flag that was left out.
import { InputError } from "../core/errors.js";
import { checksummed, hasWrongChecksum, isWallet } from "../core/wallets.js";
import { quoted } from "../files/terminal.js";
import { type Args, type FlagName, type Flags, spell } from "./flags.js";

const MS_IN: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function parse<Value>(
  args: Args,
  flag: FlagName,
  expected: string,
  read: (text: string) => Value | undefined,
  subject = spell(flag),
): Value | undefined {
  const text = args[flag];
  if (text === undefined) return undefined;
  const value = read(text.trim());
  if (value === undefined) throw new InputError(`${subject} must be ${expected}, not ${quoted(text)}.`);
  return value;
}

export function required<Value>(flag: FlagName, value: Value | undefined): Value {
  if (value === undefined) throw new InputError(`${spell(flag)} is needed.`);
  return value;
}

export function refuse(args: Args, flags: readonly (keyof Args)[] | Flags, why: string): void {
  const names = (Array.isArray(flags) ? flags : Object.keys(flags)) as (keyof Args)[];
  const stray = names.find((flag) => args[flag] !== undefined && args[flag] !== false);
  if (stray !== undefined) throw new InputError(`${why} Leave out ${spell(stray)}.`);
}

export function parseUint(args: Args, flag: FlagName, bits = 256): bigint | undefined {
  return parse(args, flag, `a whole number from 0 to 2^${bits} - 1, in decimal or as 0x hex`, (text) =>
    /^(\d{1,100}|0x[0-9a-f]{1,100})$/i.test(text) && BigInt(text) < 2n ** BigInt(bits) ? BigInt(text) : undefined,
  );
}

export function parseCount(args: Args, flag: FlagName, least: number, most: number): number | undefined {
  return parse(args, flag, `a whole number from ${least} to ${most}`, (text) => {
    const count = /^\d+$|^\d{1,3}([,_]\d{3})+$/.test(text) ? Number(text.replace(/[,_]/g, "")) : NaN;
    return count >= least && count <= most ? count : undefined;
  });
}

export function parseChoice<Choice extends string>(
  args: Args,
  flag: FlagName,
  choices: readonly Choice[],
): Choice | undefined {
  return parse(args, flag, choices.join(" or "), (text) => choices.find((choice) => choice === text.toLowerCase()));
}

export function parseAddress(args: Args, flag: FlagName): string | undefined {
  return parse(args, flag, "0x and 40 hex digits, with a valid checksum if in mixed case", (text) =>
    text.startsWith("0x") && isWallet(text) && !hasWrongChecksum(text) ? checksummed(text) : undefined,
  );
}

export function parseHash(args: Args, flag: FlagName): string | undefined {
  return parse(args, flag, "0x and 64 hex digits", (text) =>
    /^0x[0-9a-f]{64}$/i.test(text) ? text.toLowerCase() : undefined,
  );
}

/** A bare number is seconds. NaN for what is no duration. */
function milliseconds(duration: string): number {
  const [, digits, unit = "s"] = /^(\d{1,9})(ms|[smhd])?$/.exec(duration) ?? [];
  return Number(digits) * (MS_IN[unit] ?? NaN);
}

/** In whole seconds, as a chain counts time. */
export function parseDuration(args: Args, flag: FlagName): number | undefined {
  return parse(args, flag, "a duration such as 90s, 30m, 12h or 7d", (text) =>
    milliseconds(text) % 1_000 === 0 ? milliseconds(text) / 1_000 : undefined,
  );
}

/** In milliseconds, up to a duration such as 1h. */
export function parseInterval(args: Args, flag: FlagName, most: string): number | undefined {
  return parse(args, flag, `a duration from 1ms to ${most}, such as 500ms, 30s or 5m`, (text) =>
    milliseconds(text) > 0 && milliseconds(text) <= milliseconds(most) ? milliseconds(text) : undefined,
  );
}

/** In Unix seconds. A time without its zone is refused, since it would mean another moment on another machine. */
export function parseTime(args: Args, flag: FlagName): number | undefined {
  return parse(args, flag, "Unix seconds, or a time with its zone such as 2030-01-31T18:00Z", (text) => {
    if (/^\d{1,11}$/.test(text)) return Number(text);
    const [, date] = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
    const seconds = Date.parse(text) / 1_000;
    // Date.parse takes 30 February for 2 March.
    return date !== undefined && seconds >= 0 && new Date(date).toISOString().startsWith(date) ? seconds : undefined;
  });
}
