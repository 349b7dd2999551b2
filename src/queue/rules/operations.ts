// All that can happen to a queue. Its state is a function of these, their order and their times.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { MAX_CAPACITY, type QueueSettings, settingsChangeSchema, settingsSchema } from "./settings.js";
import { MAX_MATCH_SIZE, playerSchema, ratingSchema, ticketSchema } from "./ticket.js";

const count = z.int().check(z.nonnegative());
const word = z.string().check(
  z.regex(/^(?:0|[1-9]\d{0,76}|1\d{77})$/),
  z.refine((digits) => /\D/.test(digits) || BigInt(digits) < 2n ** 256n),
);

export const queueIdSchema = z.string().check(z.regex(/^[0-9a-f]{24}$/));

/** Where a tape's hashes are anchored: an event in a RoundBook. */
export const anchorPlaceSchema = z.object({
  chainId: count,
  book: z.string().check(z.regex(/^0x[0-9a-f]{40}$/)),
  event: count,
});

export const operationSchema = z.discriminatedUnion("op", [
  z.object({
    op: z.literal("enqueue"),
    tickets: boundedList(ticketSchema, MAX_MATCH_SIZE),
    onlyIfQueued: z.optional(z.literal(true)),
  }),
  z.object({ op: z.literal("dequeue"), player: playerSchema }),
  z.object({ op: z.literal("rate"), player: playerSchema, rating: ratingSchema }),
  z.object({ op: z.literal("settings"), change: settingsChangeSchema }),
  z.object({ op: z.literal("tick") }),
  z.object({ op: z.literal("anchor"), place: anchorPlaceSchema }),
  z.object({ op: z.literal("word"), round: count, word }),
  z.object({ op: z.literal("seal") }),
]);

/** The fields stand in the order in which the state is hashed. */
export const stateSchema = z.object({
  queue: queueIdSchema,
  /** The Ed25519 public key that signs receipts, in hex. */
  signer: z.string().check(z.regex(/^(?:[0-9a-f]{64})?$/)),
  anchor: z.nullable(anchorPlaceSchema),
  /** The book's round that gave `word`, or 0. */
  round: count,
  word,
  /** The latest time, in milliseconds. It never runs backwards. */
  clock: count,
  /** How many operations, ticks, and matches and time-outs together, there have been. */
  position: count,
  ticks: count,
  outcomes: count,
  settings: settingsSchema,
  /** In order of arrival. */
  tickets: boundedList(z.extend(ticketSchema, { since: count }), MAX_CAPACITY),
});

export type Operation = z.infer<typeof operationSchema>;
export type QueueState = Omit<z.infer<typeof stateSchema>, "settings"> & { settings: QueueSettings };
export type AnchorPlace = z.infer<typeof anchorPlaceSchema>;
