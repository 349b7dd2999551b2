// A running match with empty seats, as its game server reports it.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { wholeNumber } from "./fields.js";
import { MAX_MATCH_SIZE, playerSchema, ticketSchema } from "./ticket.js";

export const MAX_BACKFILLS = 10_000;

export const seatSchema = z.pick(ticketSchema, { player: true, rating: true, party: true });

export const backfillSchema = z.strictObject({
  match: playerSchema.check(z.describe("The running match's id: the queue's, or the game's own")),
  region: ticketSchema.shape.region,
  sides: boundedList(boundedList(seatSchema, MAX_MATCH_SIZE), MAX_MATCH_SIZE),
  fills: z.optional(wholeNumber(0, 1e9, "That of the latest fill that the game server has seen (default: 0)")),
});

/** A running match that wants its empty seats filled. `sides` has who plays on each side now. */
export type Backfill = z.infer<typeof backfillSchema>;

/** `since` is when it began to wait, in milliseconds, and `size` its number of seats. */
export type OpenMatch = Backfill & { fills: number; size: number; since: number };

export function emptySeatsOf({ sides, size }: OpenMatch): number {
  return sides.reduce((empty, side) => empty - side.length, size);
}
