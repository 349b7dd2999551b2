// What every version of the rules is given for a tick, and what it gives back.
import type { OpenMatch } from "./backfill.js";
import type { Moment } from "./line.js";
import type { QueueSettings } from "./settings.js";
import type { QueuedTicket } from "./ticket.js";

/** Why a ticket is not matched as things stand. All but the last hold whoever else is there. */
export type Hold =
  | "latency"
  | "party incomplete"
  | "party too large"
  | "party too wide"
  | "party in two regions"
  | "solo tickets only"
  | "no party of like size";

export interface Waiting {
  /** In order of arrival. */
  tickets: QueuedTicket[];
  /** The longest waiting first. Each has an empty seat, and the `size` and `sides` of the settings. */
  backfills: OpenMatch[];
  settings: QueueSettings;
  moment: Moment;
}

/** A new match, or those who join a running one. */
export interface Seating {
  tickets: QueuedTicket[];
  /** The players of `tickets` by side, or null if matches are not split. In a running match a side may get none. */
  sides: string[][] | null;
  joins?: OpenMatch;
}

export interface Seated {
  /** Those that join a running match come first. */
  matches: Seating[];
  /** The tickets of parties that only `partySizeGap` has kept waiting. */
  unopposed: QueuedTicket[];
  /** All who are in no match, in any order. It only makes a large tick quicker. */
  left?: () => QueuedTicket[];
}

/** A policy has to be run, and there is nothing to run it with. */
export class NeedsEngineError extends Error {}
