// What an operation does to a queue, as its caller and its tape are told.
import type { Hold } from "./seating.js";
import type { QueuedTicket } from "./ticket.js";

/** The running match that a tick has sent players to, as it stands with them. */
export interface Fill {
  match: string;
  /** How many times it has been sent players. The next report of it must repeat this. */
  fills: number;
  emptySeats: number;
}

/** Tickets that a tick has put together. */
export interface QueueMatch {
  /** The queue's id, the tick's number, and the match's number within it. */
  id: string;
  tickets: QueuedTicket[];
  /** The players of each side, if the settings split matches. */
  sides: string[][] | null;
  /** Only if these tickets join a running match. */
  backfill?: Fill;
}

/** The matches of one tick, and the tickets that it gave up. */
export interface TickResult {
  tick: number;
  matches: QueueMatch[];
  timedOut: QueuedTicket[];
  /** If the script failed, nobody was matched and nobody timed out. */
  policyError: string | null;
  /** Only if there are any: those of `timedOut` whom something had held. */
  held?: { player: string; heldBy: Hold }[];
  /** Only if there are any: the running matches that timed out with seats still empty. */
  unfilled?: Fill[];
  /** Only if there are any: the players of each match that was dropped, because it changed while the tick ran. */
  calledOff?: string[][];
}

/** Why an operation changed nothing. */
export interface Refusal {
  code: "not queued" | "full" | "party" | "twice" | "settings" | "out of turn" | "backfill" | "stale";
  message: string;
}

export interface Effect {
  refusal?: Refusal;
  /** For `enqueue`: whether each ticket took the place of an earlier one. */
  replaced?: boolean[];
  result?: TickResult;
  /** The result is only part of its tick's. */
  goesOn?: true;
}

export function refused(code: Refusal["code"], message: string): Effect {
  return { refusal: { code, message } };
}
