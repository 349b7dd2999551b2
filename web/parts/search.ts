import { plainly } from "../../src/core/name-keys.js";

/** Most ids are such, and a list can have a million. */
const PLAIN = /^[a-z\d]*$/i;

/** Text as a search compares it: words with single spaces, and with no case, accents or apostrophes. */
export function searchKey(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return plainly(text)
    .replaceAll("'", "")
    .replace(/[\p{P}\s]+/gu, " ")
    .trim();
}
