import type { Format } from "../core/format.js";
import { SWISS_ROUNDS } from "../swiss/rules/round-format.js";
import { FORMATS } from "./formats.js";

/** Those that can be drawn with no chain. */
export function committedFormats(): readonly Format[] {
  return [...SWISS_ROUNDS, ...FORMATS];
}
