import type { Step } from "../../src/queue/checks/chunk.js";
import type { QueuedTicket } from "../../src/queue/rules/ticket.js";

export interface TicketView {
  player: string;
  rating: number;
  /** In seconds. */
  waited: number;
}

/** A tick in which something happened. */
export interface TickView {
  tick: number;
  chunk: number;
  at: number;
  /** Each is its sides, of which there may be one. */
  groups: TicketView[][][];
  /** The running matches that the first groups were sent to. */
  backfills: string[];
  timedOut: TicketView[];
  policyError: string | null;
}

export function tickOf({ chunk, at, effect: { result } }: Step): TickView | undefined {
  if (result === undefined) return undefined;
  const { tick, matches, timedOut, policyError } = result;
  if (matches.length + timedOut.length === 0 && policyError === null) return undefined;
  const view = ({ player, rating, since }: QueuedTicket): TicketView => ({
    player,
    rating,
    waited: (at - since) / 1_000,
  });
  const groups = matches.map(({ tickets, sides }) =>
    (sides?.map((side) => tickets.filter(({ player }) => side.includes(player))) ?? [tickets]).map((side) =>
      side.map(view),
    ),
  );
  const backfills = matches.flatMap(({ backfill }) => backfill?.match ?? []);
  return { tick, chunk, at, groups, backfills, timedOut: timedOut.map(view), policyError };
}

/** A large tick stands on the tape in several parts. */
export function joinParts(parts: readonly TickView[]): TickView[] {
  const ticks = new Map<number, TickView>();
  for (const part of parts) {
    const { groups = [], backfills = [], timedOut = [] } = ticks.get(part.tick) ?? {};
    ticks.set(part.tick, {
      ...part,
      groups: groups.concat(part.groups),
      backfills: backfills.concat(part.backfills),
      timedOut: timedOut.concat(part.timedOut),
    });
  }
  return [...ticks.values()];
}
