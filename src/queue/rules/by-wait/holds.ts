// Which tickets take part in a tick.
import { inUnits } from "../line.js";
import type { Hold } from "../seating.js";
import type { QueueSettings } from "../settings.js";
import type { QueuedTicket } from "../ticket.js";

/** A party's tickets, or a solo ticket. Most are solo, and an array for each would slow a large tick. */
export type Entry = QueuedTicket | QueuedTicket[];

/** `members` are one party's queued tickets, or one solo ticket. */
export function holdOn(
  members: readonly QueuedTicket[],
  { system, size, sides, maxLatency, maxPartySpread = null }: QueueSettings,
): Hold | undefined {
  let expected = members.length;
  let lowest = Infinity;
  let highest = -Infinity;
  let slowest = 0;
  let isScattered = false;
  for (const { partySize = 0, rating, latency = 0, region } of members) {
    expected = Math.max(expected, partySize);
    lowest = Math.min(lowest, rating);
    highest = Math.max(highest, rating);
    slowest = Math.max(slowest, latency);
    isScattered ||= region !== members[0]?.region;
  }
  if (system === "classic") return expected > 1 ? "solo tickets only" : undefined;
  if (expected > size / sides) return "party too large";
  if (isScattered) return "party in two regions";
  if (maxPartySpread !== null && inUnits(highest) - inUnits(lowest) > inUnits(maxPartySpread)) return "party too wide";
  if (slowest > (maxLatency ?? Infinity)) return "latency";
  return members.length < expected ? "party incomplete" : undefined;
}

/** In the order of each one's first ticket. */
function entriesOf(tickets: readonly QueuedTicket[]): Entry[] {
  const entries: Entry[] = [];
  const parties = new Map<string, QueuedTicket[]>();
  for (let index = 0; index < tickets.length;) {
    const ticket = tickets[index++] as QueuedTicket;
    const { party } = ticket;
    if (party === undefined) {
      entries.push(ticket);
      continue;
    }
    // A party's tickets mostly come together, which saves looking it up for each.
    const first = index - 1;
    while (index < tickets.length && (tickets[index] as QueuedTicket).party === party) index++;
    const run = tickets.slice(first, index);
    const members = parties.get(party);
    if (members) for (const member of run) members.push(member);
    else {
      parties.set(party, run);
      entries.push(run);
    }
  }
  return entries;
}

/** `ready` are those that nothing holds, in order of arrival. A party of one becomes a solo ticket. */
export function sortOut(
  tickets: readonly QueuedTicket[],
  settings: QueueSettings,
): { ready: readonly Entry[]; held: Entry[] } {
  const limit = settings.system === "classic" ? null : settings.maxLatency;
  if (limit === null && tickets.every(({ party }) => party === undefined)) return { ready: tickets, held: [] };
  const [ready, held]: [Entry[], Entry[]] = [[], []];
  for (const entry of entriesOf(tickets)) {
    if (!Array.isArray(entry)) (limit === null || (entry.latency ?? 0) <= limit ? ready : held).push(entry);
    else if (holdOn(entry, settings) !== undefined) held.push(entry);
    else ready.push(entry.length > 1 ? entry : (entry[0] as QueuedTicket));
  }
  return { ready, held };
}
