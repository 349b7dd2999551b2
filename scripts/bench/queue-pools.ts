// Made-up queues for the benchmarks of a tick.
import { seedOf } from "../../src/queue/rules/line.js";
import type { Waiting } from "../../src/queue/rules/seating.js";
import { DEFAULT_QUEUE_SETTINGS, type QueueSettings } from "../../src/queue/rules/settings.js";
import type { QueuedTicket } from "../../src/queue/rules/ticket.js";
import { seeded } from "../support/seeded.js";

/** Tickets arrive over so many milliseconds, so their tolerances differ. */
export const SPAN = 25_000;

type Random = () => number;

export interface Population {
  settings: Partial<QueueSettings>;
  /** The size of the next party. The default is 1. */
  party?: (random: Random) => number;
  regions?: number;
}

export function upTo(most: number): (random: Random) => number {
  return (random) => 1 + Math.floor(most * random());
}

/** Half the players are solo, and the others in parties of 2 to `most`. */
export function halfInParties(most: number): (random: Random) => number {
  const mean = (most + 2) / 2;
  return (random) => (random() < mean / (mean + 1) ? 1 : 1 + upTo(most - 1)(random));
}

export function ticketsOf({ party, regions }: Population, count: number, seed: number): QueuedTicket[] {
  const random = seeded(seed);
  const tickets: QueuedTicket[] = [];
  while (tickets.length < count) {
    const size = Math.min(party?.(random) ?? 1, count - tickets.length);
    const shared = {
      ...(size > 1 && { party: `party-${tickets.length}` }),
      ...(regions !== undefined && { region: `region ${upTo(regions)(random)}` }),
      since: Math.floor((SPAN * tickets.length) / count),
    };
    for (let member = 0; member < size; member++) {
      const rating = Math.round(500 + 700 * (random() + random() + random()));
      tickets.push({ player: `player-${tickets.length}`, rating, ...shared });
    }
  }
  return tickets;
}

export function waitingOf(population: Population, count: number, seed: number): Waiting {
  return {
    tickets: ticketsOf(population, count, seed),
    backfills: [],
    settings: { ...DEFAULT_QUEUE_SETTINGS, ...population.settings },
    moment: { now: SPAN, seed: seedOf(0n, seed) },
  };
}
