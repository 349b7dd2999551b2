// Why a queue will not take tickets.
import type { Refusal } from "./effects.js";
import type { Pool } from "./pool.js";
import type { Hold } from "./seating.js";
import type { QueueSettings } from "./settings.js";
import type { QueuedTicket } from "./ticket.js";
import type { QueueRules } from "./versions.js";

const PARTY_FAULTS: Partial<Record<Hold, string>> = {
  "solo tickets only": "The system classic takes solo tickets only.",
  "party too large": "The party is larger than a match, or than one of its sides.",
  "party in two regions": "The party's tickets name different regions.",
};

export function refusalOf(
  tickets: readonly QueuedTicket[],
  pool: Pool,
  settings: QueueSettings,
  rules: QueueRules,
): Refusal | undefined {
  const players = new Set(tickets.map(({ player }) => player));
  if (players.size < tickets.length) return { code: "twice", message: "A player is listed twice." };
  const newcomers = tickets.filter(({ player }) => pool.get(player) === undefined).length;
  if (newcomers > 0 && pool.size + newcomers > settings.capacity)
    return { code: "full", message: `The queue is full, at ${settings.capacity} tickets. Try again shortly.` };
  for (const { party, partySize = 1 } of tickets) {
    if (party === undefined) {
      if (partySize > 1) return { code: "party", message: "A ticket with a partySize needs a party." };
      continue;
    }
    const members = [
      ...pool.membersOf(party).filter(({ player }) => !players.has(player)),
      ...tickets.filter((ticket) => ticket.party === party),
    ];
    const hold = settings.system === "classic" ? "solo tickets only" : rules.holdOn(members, settings);
    const message = hold && PARTY_FAULTS[hold];
    if (message !== undefined) return { code: "party", message };
  }
  return undefined;
}
