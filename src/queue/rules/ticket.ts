import * as z from "zod/mini";
import { decimal, label, wholeNumber } from "./fields.js";

export const MAX_MATCH_SIZE = 64;
export const MAX_TICKET_RATING = 1_000_000;
export const MAX_LATENCY = 600_000;
const MAX_METADATA_LENGTH = 1_024;

function fitsAsJson(value: unknown): boolean {
  try {
    return JSON.stringify(value).length <= MAX_METADATA_LENGTH;
  } catch {
    return false;
  }
}

/** JSON would spell each control character with six. */
function id(description: string): z.ZodMiniString<string> {
  return label(128, description).check(
    z.refine((text) => !/\p{Cc}/u.test(text), { error: "free of control characters" }),
  );
}

export const playerSchema = id("The player's id");
export const ratingSchema = decimal(-MAX_TICKET_RATING, MAX_TICKET_RATING, "Compared to three decimals");

export const ticketSchema = z.strictObject({
  player: playerSchema,
  rating: ratingSchema,
  party: z.optional(id("Tickets of one party are matched together or not at all")),
  partySize: z.optional(wholeNumber(1, MAX_MATCH_SIZE, "The party waits until so many of it are queued")),
  region: z.optional(id("Only tickets of one region are matched. Those without one are a region of their own")),
  latency: z.optional(decimal(0, MAX_LATENCY, "In milliseconds")),
  ticketId: z.optional(id("Makes a retry safe: the same ticket is not queued again once it has been served")),
  metadata: z.optional(
    z
      .unknown()
      .check(
        z.refine(fitsAsJson, { error: `JSON of ${MAX_METADATA_LENGTH} characters at most` }),
        z.describe("Comes back with the match, and stays off the tape"),
      ),
  ),
});

/** A player's request for a match. */
export type Ticket = z.infer<typeof ticketSchema>;

/** `since` is when the player began to wait, in milliseconds. */
export type QueuedTicket = Ticket & { since: number };

/** As the tape has it. */
export function withoutMetadata<Any extends Ticket>(ticket: Any): Any {
  return ticket.metadata === undefined ? ticket : { ...ticket, metadata: undefined };
}
