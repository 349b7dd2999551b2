import { folded } from "../../core/text.js";
import { wholeNumber } from "./numbers.js";

/** NA is not among them: it is Namibia, or North America. */
const NO_GROUP = /^(?:[-?]*|n\/a|none|null|nan|<na>)$/;

/**
 * Two cells are one group if they have the same key, and a cell that names no group has none. Spacing, letter case,
 * Unicode's forms and the way a whole number is written make no difference. A key is its own key. Past draws
 * depend on these keys, so they never change.
 */
export function groupKey(cell: string): string | undefined {
  const text = folded(cell);
  return NO_GROUP.test(text) ? undefined : (wholeNumber(text)?.replace(/^0+(?=\d)/, "") ?? text);
}
