import type { Roster, RosterOptions } from "./files/roster.js";

export * from "./browser.js";
export type { Roster, RosterEntry, RosterOptions } from "./files/roster.js";

/** Reads a roster in any supported format, or throws an InputError with the line and the fix. Needs Node. */
export async function parseRoster(bytes: Uint8Array, options?: RosterOptions): Promise<Roster> {
  // Loaded on demand: someone who only verifies has no use for the file readers.
  return (await import("./files/roster.js")).parseRoster(bytes, options);
}
