import { UnknownVersionError } from "../../core/errors.js";
import { findVersion, type Versioned } from "../../core/format.js";
import { pairSwiss } from "./pair.js";
import { decodeRecord, encodeRecord, SWISS_FORMAT } from "./record.js";
import type { Tournament } from "./tournament.js";

/** All that decides an event's pairings, and the spelling of its records. An event keeps its version to the end. */
export interface SwissRules extends Versioned {
  pair: typeof pairSwiss;
  encodeRecord: typeof encodeRecord;
  decodeRecord: typeof decodeRecord;
}

/** None is ever changed or removed: its events have to verify. */
export const SWISS_RULES: readonly SwissRules[] = [
  { name: SWISS_FORMAT, version: 1, pair: pairSwiss, encodeRecord, decodeRecord },
  { name: SWISS_FORMAT, version: 2, pair: pairSwiss, encodeRecord, decodeRecord },
];

/** Those that an event's file or its registration names. */
export function swissRules(version: number): SwissRules {
  const rules = findVersion(SWISS_RULES, { name: SWISS_FORMAT, version });
  if (rules === undefined)
    throw new UnknownVersionError(`The event has version ${version} of the Swiss rules, from a newer drawproof.`);
  return rules;
}

/** Throws if no legal round exists, which is the same under every word. */
export function checkPairable({ pair }: SwissRules, tournament: Tournament): void {
  pair({ ...tournament, terms: { ...tournament.terms, system: "grouped" } }, 0n);
}
