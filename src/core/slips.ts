// How far a mistyped name is from a known one.
import leven from "leven";

/** A slip for each three letters, up to three. Two letters that changed places are one slip. */
function slipsBetween(typed: string, known: string): number {
  const allowed = Math.min(3, Math.floor(Math.max(typed.length, known.length) / 3));
  if (Math.abs(typed.length - known.length) > allowed) return Infinity;
  const distance = leven(typed, known);
  const letters = (text: string): string => Array.from(text).sort().join("");
  const slips = distance === 2 && letters(typed) === letters(known) ? 1 : distance;
  return slips <= allowed ? slips : Infinity;
}

/** From the whole name, or word by word in any order, so that a lone surname or a shortened first name comes near. */
export function distanceBetween(typed: string, known: string): number {
  const words = known.split(" ");
  const nearest = (part: string): number =>
    Math.min(...words.map((word) => Math.min(slipsBetween(part, word), word.startsWith(part) ? 1 : Infinity)));
  const byWords = typed.length < 2 ? Infinity : typed.split(" ").reduce((sum, part) => sum + nearest(part), 0);
  return Math.min(slipsBetween(typed, known), byWords);
}
