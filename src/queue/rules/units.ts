import { inUnits, type Moment } from "./line.js";
import type { QueuedTicket } from "./ticket.js";

/** A party, or one player: what is matched whole or not at all. */
export interface Unit {
  tickets: QueuedTicket[];
  /** The sum of its ratings, and their mean, in the line's units. */
  strength: number;
  rating: number;
}

function unitOf(tickets: QueuedTicket[]): Unit {
  const strength = tickets.reduce((sum, { rating }) => sum + inUnits(rating), 0);
  return { tickets, strength, rating: Math.round(strength / tickets.length) };
}

/** In the order of each one's first ticket. */
export function unitsOf(tickets: readonly QueuedTicket[]): Unit[] {
  const parties = new Map<string | QueuedTicket, QueuedTicket[]>();
  for (const ticket of tickets) {
    const members = parties.get(ticket.party ?? ticket);
    if (members === undefined) parties.set(ticket.party ?? ticket, [ticket]);
    else members.push(ticket);
  }
  return [...parties.values()].map(unitOf);
}

/** That of the member who has waited longest. */
export function waitOfUnit({ tickets }: Unit, { now }: Moment): number {
  return now - Math.min(...tickets.map(({ since }) => since));
}
