// A commitment's digest, short enough for a whiteboard: 130 bits and 10 that check them, in Crockford's base 32.
import { InputError } from "../../core/errors.js";

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** An organiser who finds two inputs with one fingerprint can choose between their results. That takes 2^65 hashes. */
const BITS = 130n;
const CHECK_BITS = 10n;
const LENGTH = Number(BITS + CHECK_BITS) / 5;

/** A prime, so that a slip of the hand is refused, and never taken for another commitment. */
const CHECK_MODULUS = 1021n;

/** What people take for digits. */
const LOOK_ALIKES: Partial<Record<string, string>> = { O: "0", I: "1", L: "1" };

function spell(bits: bigint): string {
  const unchecked = bits << CHECK_BITS;
  const value = unchecked + ((CHECK_MODULUS - (unchecked % CHECK_MODULUS)) % CHECK_MODULUS);
  const digits = value.toString(32).padStart(LENGTH, "0");
  return digits.replace(/./g, (digit) => ALPHABET.charAt(parseInt(digit, 32))).replace(/(.{4})(?!$)/g, "$1-");
}

export function fingerprintOf(digest: string): string {
  return spell(BigInt(digest) >> (256n - BITS));
}

/** As `fingerprintOf` spells it, from what a person has typed. A whole digest does too. */
export function parseFingerprint(typed: string): string {
  if (/^\s*0x[0-9a-f]{64}\s*$/i.test(typed)) return fingerprintOf(typed.trim().toLowerCase());
  const letters = typed
    .slice(0, 200)
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "")
    .replace(/./g, (letter) => LOOK_ALIKES[letter] ?? letter);
  if (letters.length !== LENGTH || new RegExp(`[^${ALPHABET}]`).test(letters))
    throw new InputError(`A fingerprint has ${LENGTH} letters and digits, in seven groups of four. Give all of it.`);
  const value = Array.from(letters).reduce((sum, letter) => 32n * sum + BigInt(ALPHABET.indexOf(letter)), 0n);
  const fingerprint = spell(value >> CHECK_BITS);
  if (fingerprint.replaceAll("-", "") !== letters)
    throw new InputError("That is no fingerprint: its last two characters do not check out. Look for a typing error.");
  return fingerprint;
}
