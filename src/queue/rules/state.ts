// All that a queue holds between two chunks. The fields stand in the order in which the state is hashed.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { backfillSchema, MAX_BACKFILLS, type OpenMatch } from "./backfill.js";
import { QUEUE_VERSION } from "./format.js";
import { anchorPlaceSchema, queueIdSchema, wordSchema } from "./operations.js";
import { firstSettingsSchema, MAX_CAPACITY, type QueueSettings, settingsSchema } from "./settings.js";
import { type QueuedTicket, ticketSchema } from "./ticket.js";

const count = z.int().check(z.nonnegative());

const headSchema = z.object({
  queue: queueIdSchema,
  /** The Ed25519 public key that signs receipts, in hex. */
  signer: z.string().check(z.regex(/^(?:[0-9a-f]{64})?$/)),
  anchor: z.nullable(anchorPlaceSchema),
  /** The book's round that gave `word`, or 0. */
  round: count,
  word: wordSchema,
  /** The latest time, in milliseconds. It runs backwards only by a jump. */
  clock: count,
  /** How many operations, ticks and outcomes there have been. */
  position: count,
  ticks: count,
  outcomes: count,
});

export const stateSchema: z.ZodMiniType<QueueState> = z.union([
  z.extend(headSchema, {
    settings: settingsSchema,
    rules: z.literal(2),
    setBack: count,
    // A clock that is set back to 1970 takes the start of a wait below zero.
    tickets: boundedList(z.extend(ticketSchema, { since: z.int() }), MAX_CAPACITY),
    backfills: boundedList(z.extend(backfillSchema, { fills: count, size: count, since: z.int() }), MAX_BACKFILLS),
  }),
  z.extend(headSchema, {
    settings: firstSettingsSchema,
    tickets: boundedList(z.extend(ticketSchema, { since: count }), MAX_CAPACITY),
  }),
]);

/** Version 1 of the rules has none of the optional fields. */
export interface QueueHead extends z.infer<typeof headSchema> {
  settings: QueueSettings;
  rules?: number;
  /** How many times the clock has jumped back. */
  setBack?: number;
}

export interface QueueState extends QueueHead {
  /** In order of arrival. */
  tickets: QueuedTicket[];
  backfills?: OpenMatch[];
}

export function newState(queue: string, signer: string, settings: QueueSettings, rules = QUEUE_VERSION): QueueState {
  const counts = { round: 0, word: "0", clock: 0, position: 0, ticks: 0, outcomes: 0 };
  const head = { queue, signer, anchor: null, ...counts, settings };
  return rules === 1 ? { ...head, tickets: [] } : { ...head, rules, setBack: 0, tickets: [], backfills: [] };
}
