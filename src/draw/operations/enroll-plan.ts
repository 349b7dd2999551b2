import { InputError } from "../../core/errors.js";
import type { Roster, RosterEntry } from "../../files/roster.js";
import { MAX_VENUE_SIZE } from "../contracts.js";
import { idOfPlayer, keyOf } from "../rules/ids.js";
import { findVenue, venueLabel } from "../venues.js";

/** Where a roster's players go, and what becomes of those whom it leaves out. */
export interface EnrollOptions {
  /** For players whom the roster gives no venue. */
  venue?: string | number;
  /** Also remove who is not in the roster: from `venue` if the roster names no venues, else from everywhere. */
  sync?: boolean;
  /** Give each player the roster's group, or none. Left out: if the roster has any group. */
  assignGroups?: boolean;
  /** Leave those whom the gate refuses where they stand, and go on. Else nothing is sent if it refuses anybody. */
  skipRefused?: boolean;
}

export interface Arrival {
  id: bigint;
  /** The id in decimal, or the name that it is the hash of. */
  player: string;
}

/** What it takes to get from the chain's rosters to the file's. `add` and `move` have a list for each venue. */
export interface EnrollPlan {
  add: Arrival[][];
  move: Arrival[][];
  remove: bigint[];
  unchanged: number;
}

function targetVenue(venueNames: readonly string[], entry: RosterEntry, otherwise: number | undefined): number {
  if (entry.venue !== undefined) return findVenue(venueNames, entry.venue, `Line ${entry.line}: the venue`);
  if (otherwise !== undefined) return otherwise;
  if (venueNames.length === 1) return 0;
  throw new InputError(
    `Line ${entry.line} gives no venue, and the Stadium has ${venueNames.length}. Add a venue column, or give --venue.`,
  );
}

/** Finds every fault before anything is sent. `standing` has the venue of each player who is enrolled now, by `keyOf`. */
export function planEnrolment(
  roster: Roster,
  standing: ReadonlyMap<string, number>,
  venueNames: readonly string[],
  options: EnrollOptions,
): EnrollPlan {
  const chosen = options.venue === undefined ? undefined : findVenue(venueNames, options.venue);
  const plan: EnrollPlan = { add: venueNames.map(() => []), move: venueNames.map(() => []), remove: [], unchanged: 0 };
  const after = new Map(standing);
  const listed = new Set<string>();

  for (const entry of roster.entries) {
    const id = idOfPlayer(roster, entry.player);
    const key = keyOf(id);
    const from = standing.get(key);
    const to = targetVenue(venueNames, entry, chosen ?? from);
    if (to === from) plan.unchanged++;
    else (from === undefined ? plan.add : plan.move)[to]?.push({ id, player: entry.player });
    after.set(key, to);
    listed.add(key);
  }

  const onlyVenue = roster.entries.some(({ venue }) => venue !== undefined) ? undefined : chosen;
  for (const [key, venue] of options.sync ? standing : []) {
    if (listed.has(key) || (onlyVenue ?? venue) !== venue) continue;
    plan.remove.push(BigInt(key));
    after.delete(key);
  }

  const sizes = venueNames.map(() => 0);
  for (const venue of after.values()) sizes[venue] = (sizes[venue] ?? 0) + 1;
  const overfull = sizes.findIndex((size) => size > MAX_VENUE_SIZE);
  if (overfull !== -1) {
    throw new InputError(
      `Venue ${venueLabel(venueNames, overfull)} would have ${sizes[overfull] ?? 0} players, and holds ` +
        `${MAX_VENUE_SIZE}. Spread them over more venues.`,
    );
  }
  return plan;
}
