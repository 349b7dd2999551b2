// What the service takes and gives, for its checks and its OpenAPI description alike.
import * as z from "zod/mini";
import { backfillSchema, seatSchema } from "../../rules/backfill.js";
import { label } from "../../rules/fields.js";
import { anchorPlaceSchema } from "../../rules/operations.js";
import { latestReceiptSchema } from "../../rules/receipt.js";
import { settingsSchema } from "../../rules/settings.js";
import { MAX_MATCH_SIZE, ratingSchema, ticketSchema } from "../../rules/ticket.js";

const members = `a list of 1 to ${MAX_MATCH_SIZE} tickets`;

export const partyRequest = z.strictObject({
  party: label(128, "The party's id"),
  tickets: z
    .array(z.omit(ticketSchema, { party: true, partySize: true }), { error: members })
    .check(z.minLength(1, { error: members }), z.maxLength(MAX_MATCH_SIZE, { error: members })),
});
const side = `a list of up to ${MAX_MATCH_SIZE} players`;
export const backfillRequest = z.extend(z.omit(backfillSchema, { match: true }), {
  sides: z
    .array(z.array(seatSchema, { error: side }).check(z.maxLength(MAX_MATCH_SIZE, { error: side })), {
      error: "a list of sides, each a list of players",
    })
    .check(z.describe("Who plays on each side now. A match that is not split has one side")),
});
export const rating = z.strictObject({ rating: ratingSchema });

const queuedTicket = z.extend(ticketSchema, {
  since: z.int().check(z.describe("When the wait began, in Unix milliseconds")),
});
const heldBy = z.nullable(z.string()).check(z.describe("Why the ticket cannot be matched as things stand"));
export const fill = z.object({
  match: z.string(),
  fills: z.int().check(z.describe("How many times it has been sent players. The next report must repeat this")),
  emptySeats: z.int(),
});
export const openMatch = z.object({ ...backfillRequest.shape, ...fill.shape, size: z.int(), since: z.int() });
export const withdrawn = z.object({ withdrawn: z.literal(true) });
const match = z.object({
  id: z.string(),
  tickets: z.array(queuedTicket),
  sides: z.nullable(z.array(z.array(z.string()))),
  backfill: z.optional(fill).check(z.describe("Only if these tickets join a running match")),
});
const stamp = { number: z.int(), at: z.int(), chunk: z.int() };

export const outcome = z.union([
  z.object({ ...stamp, type: z.literal("match"), match }),
  z.object({ ...stamp, type: z.literal("timeout"), ticket: queuedTicket, heldBy: z.optional(z.string()) }),
  z.object({ ...stamp, type: z.literal("unfilled"), backfill: fill }),
]);
export const enqueued = z.object({ ticket: queuedTicket, replaced: z.boolean(), heldBy, receipt: latestReceiptSchema });
export const enqueuedParty = z.object({ tickets: z.array(enqueued) });
export const dequeued = z.object({ dequeued: z.literal(true) });
export const playerStatus = z.object({
  queued: z.boolean(),
  ticket: z.nullable(queuedTicket),
  heldBy,
  latest: z.nullable(outcome),
});
export const tickResult = z.object({
  tick: z.int(),
  matches: z.array(match),
  timedOut: z.array(queuedTicket),
  policyError: z.nullable(z.string()),
  held: z.optional(z.array(z.object({ player: z.string(), heldBy: z.string() }))),
  unfilled: z.optional(z.array(fill)),
  calledOff: z.optional(z.array(z.array(z.string()))),
});
export const outcomes = z.object({
  outcomes: z.array(outcome),
  next: z.int().check(z.describe("The value of `after` for the next request")),
  missed: z.int().check(z.describe("How many were too old to be kept")),
});
export const queueStatus = z.object({
  queue: z.string(),
  size: z.int(),
  ticks: z.int(),
  outcomes: z.int(),
  rules: z.int().check(z.describe("The version of the rules")),
  settings: settingsSchema,
});
export const tapeIndex = z.object({
  queue: z.string(),
  signer: z.string(),
  first: z.int(),
  last: z.int(),
  anchor: z.nullable(anchorPlaceSchema),
});
export const failure = z.object({
  error: z.object({ name: z.string(), code: z.optional(z.string()), message: z.string() }),
});
