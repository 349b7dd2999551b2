import { readRoster } from "../files/read.js";
import type { Roster } from "../files/roster.js";
import type { Args } from "./flags.js";
import { printNote } from "./run.js";

/** Tells the user what had to be assumed about the file. */
export function readRosterFile(path: string, args: Args): Promise<Roster> {
  return readRoster(path, { ...args, groupColumn: args.apart, onNote: printNote });
}

/** For a command that has no venues. */
export async function readOneField(path: string, args: Args): Promise<Roster> {
  const roster = await readRosterFile(path, args);
  const venues = new Set(roster.entries.map(({ venue }) => venue?.toLowerCase())).size;
  if (venues > 1) printNote(`The file has ${venues} venues. Here all its players are drawn as one.`);
  return roster;
}
