import { InputError } from "../../../core/errors.js";
import { findVenue, namesVenue, venueLabel } from "../../venues.js";

const REMEDY = "Give --into, with a venue of the successor for each of the old ones.";

function named(names: readonly string[], name: string): number[] {
  // A name of digits would be taken for a number.
  return /^[\d\s]*$/.test(name) ? [] : [...names.keys()].filter((venue) => namesVenue(name, venue, names[venue] ?? ""));
}

/**
 * For each old venue, the successor's of the same name or else of the same number, unless `into` lists them. Only an
 * empty venue can do without: it gets null.
 */
export function matchVenues(
  old: readonly string[],
  successor: readonly string[],
  hasPlayers: (venue: number) => boolean,
  into?: readonly (string | number)[],
): (number | null)[] {
  if (into !== undefined) {
    if (into.length !== old.length)
      throw new InputError(
        `The old Stadium has ${old.length} venues, and --into lists ${into.length}. List one for each.`,
      );
    return into.map((wanted) => findVenue(successor, wanted, "The successor's venue"));
  }
  const byName = old.map((name) => named(successor, name));
  return byName.map((namesakes, venue) => {
    const [match = venue] = namesakes;
    const rival = byName.findIndex((others, other) => other !== venue && others.includes(match));
    const faults = [
      namesakes.length > 1 && "several of the successor's have its name",
      match >= successor.length && "the successor has none of that name or number",
      rival !== -1 &&
        `the successor's venue ${venueLabel(successor, match)} also matches the old venue ${venueLabel(old, rival)}`,
    ];
    const fault = faults.find(Boolean);
    if (!fault) return match;
    if (!hasPlayers(venue)) return null;
    throw new InputError(`The old venue ${venueLabel(old, venue)} has nowhere to go: ${fault}. ${REMEDY}`);
  });
}
