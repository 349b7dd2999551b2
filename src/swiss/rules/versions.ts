import { UnknownVersionError } from "../../core/errors.js";
import { findVersion, type Versioned } from "../../core/format.js";
import { checkRoundExists, pairSwiss } from "./pair.js";
import { decodeRecord, encodeRecord, SWISS_FORMAT } from "./record.js";
import type { Tournament } from "./tournament.js";
import { decodeUpdate, encodeUpdate } from "./update.js";

/** All that decides an event's pairings, and the spelling of its records. An event keeps its version to the end. */
export interface SwissRules extends Versioned {
  pair: typeof pairSwiss;
  checkRoundExists: typeof checkRoundExists;
  /** The whole event. */
  encodeRecord: (tournament: Tournament) => string;
  decodeRecord: (text: string) => Tournament | undefined;
  /** What a RoundBook is given, where it has `before` already. */
  encodeEntry: (before: Tournament | undefined, after: Tournament) => string;
  decodeEntry: (before: Tournament | undefined, text: string) => Tournament | undefined;
  /** Whether an entry can be read without those before it. */
  entriesStandAlone: boolean;
}

function recordsOf(version: number): Omit<SwissRules, "encodeEntry" | "decodeEntry" | "entriesStandAlone"> {
  return {
    ...{ name: SWISS_FORMAT, version, pair: pairSwiss, checkRoundExists },
    encodeRecord: (tournament) => encodeRecord(tournament, version),
    decodeRecord: (text) => decodeRecord(text, version),
  };
}

/** None is ever changed or removed: its events have to verify. A version's systems are those that its records can name. */
export const SWISS_RULES: readonly SwissRules[] = [
  {
    ...recordsOf(1),
    encodeEntry: (_, after) => encodeRecord(after),
    decodeEntry: (_, text) => decodeRecord(text),
    entriesStandAlone: true,
  },
  { ...recordsOf(2), encodeEntry: encodeUpdate, decodeEntry: decodeUpdate, entriesStandAlone: false },
];

/** Those that an event's file or its registration names. */
export function swissRules(version: number): SwissRules {
  const rules = findVersion(SWISS_RULES, { name: SWISS_FORMAT, version });
  if (rules === undefined)
    throw new UnknownVersionError(`The event has version ${version} of the Swiss rules, from a newer drawproof.`);
  return rules;
}

/** Throws if no legal round exists, which is the same under every word. */
export function checkPairable({ checkRoundExists }: SwissRules, tournament: Tournament): void {
  checkRoundExists(tournament);
}
