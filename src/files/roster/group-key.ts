import { wholeNumber } from "./numbers.js";

/** All that is not seen, but for the tags that tell England's flag from Scotland's. */
const INVISIBLE = /(?![\u{e0020}-\u{e007f}])\p{Default_Ignorable_Code_Point}/gu;
/** NA is not among them: it is Namibia, or North America. */
const NO_GROUP = /^(?:[-?]*|n\/a|none|null|nan|<na>)$/;

/**
 * Two cells are one group if they have the same key, and a cell that names no group has none. Spacing, letter case,
 * Unicode's forms and the way a whole number is written make no difference. A key is its own key. Past draws
 * depend on these keys, so they never change.
 */
export function groupKey(cell: string): string | undefined {
  const text = foldCase(cell.replace(INVISIBLE, "").normalize("NFKC"))
    .normalize("NFKC")
    // A spreadsheet's autocorrection puts these in for some who type a name, and not for others.
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .trim();
  return NO_GROUP.test(text) ? undefined : (wholeNumber(text)?.replace(/^0+(?=\d)/, "") ?? text);
}

/** By way of capitals ß meets SS. The Turkish İ leaves its dot behind. */
function foldCase(text: string): string {
  return text
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/i\u0307+/g, "i");
}
