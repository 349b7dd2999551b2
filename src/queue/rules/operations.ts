// All that can happen to a queue. Its state is a function of these, their order and their times.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { backfillSchema } from "./backfill.js";
import { firstSettingsSchema, settingsChangeSchema } from "./settings.js";
import { MAX_MATCH_SIZE, playerSchema, ratingSchema, ticketSchema } from "./ticket.js";

const count = z.int().check(z.nonnegative());

export const wordSchema = z.string().check(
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

const OF_EVERY_VERSION = [
  z.object({
    op: z.literal("enqueue"),
    tickets: boundedList(ticketSchema, MAX_MATCH_SIZE),
    onlyIfQueued: z.optional(z.literal(true)),
  }),
  z.object({ op: z.literal("dequeue"), player: playerSchema }),
  z.object({ op: z.literal("rate"), player: playerSchema, rating: ratingSchema }),
  z.object({ op: z.literal("anchor"), place: anchorPlaceSchema }),
  z.object({ op: z.literal("word"), round: count, word: wordSchema }),
  z.object({ op: z.literal("upgrade"), version: z.literal(2) }),
] as const;

/** Those of version 1 of the rules. */
export const firstOperationSchema = z.discriminatedUnion("op", [
  ...OF_EVERY_VERSION,
  z.object({ op: z.literal("settings"), change: z.partial(firstSettingsSchema) }),
  z.object({ op: z.literal("tick") }),
  z.object({ op: z.literal("seal") }),
]);

export const operationSchema = z.discriminatedUnion("op", [
  ...OF_EVERY_VERSION,
  z.object({ op: z.literal("settings"), change: settingsChangeSchema }),
  z.object({ op: z.literal("backfill"), backfill: backfillSchema }),
  z.object({ op: z.literal("withdraw"), match: playerSchema }),
  z.object({ op: z.literal("begin") }),
  // It ends the tick that began at that position, or gives out the next part of it. Without one, it is a whole tick.
  z.object({ op: z.literal("tick"), begun: z.optional(count) }),
  // With the position of the last seal, it gives way to another seal and to a running tick. Without, it drops a tick
  // that has given nothing out.
  z.object({ op: z.literal("seal"), follows: z.optional(count) }),
]);

export type Operation = z.infer<typeof operationSchema>;
export type AnchorPlace = z.infer<typeof anchorPlaceSchema>;
