import type { Roster, RosterOptions } from "./files/roster.js";
import type { Chosen, OneOff } from "./one-off/format.js";
import type { EntrantsOptions } from "./one-off/prepare.js";
import type { Entrants } from "./one-off/rules/entrants.js";

export * from "./browser.js";
export type { Roster, RosterEntry, RosterOptions } from "./files/roster.js";
export type { EntrantsOptions } from "./one-off/prepare.js";

/** Reads a roster in any supported format, or throws an InputError with the line and the fix. Needs Node. */
export async function parseRoster(bytes: Uint8Array, options?: RosterOptions): Promise<Roster> {
  // Loaded on demand: someone who only verifies has no use for the file readers.
  return (await import("./files/roster.js")).parseRoster(bytes, options);
}

/**
 * Reads a file of entrants, settles a one-off draw's rules, and gives its input. `chosen` has the command's flags, as
 * `weightColumn` for `--weight-column`. Whatever could fail, fails here. Needs Node.
 */
export async function prepareDraw<Input extends Entrants>(
  format: OneOff<Input>,
  bytes: Uint8Array,
  chosen?: Chosen,
  options?: EntrantsOptions,
): Promise<Input> {
  return (await import("./one-off/prepare.js")).prepareDraw(format, bytes, chosen, options);
}
