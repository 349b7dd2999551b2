import * as z from "zod/mini";
import { decimal, label, wholeNumber } from "./fields.js";
import { MAX_POLICY_BYTES } from "./teams/policy.js";
import { MAX_LATENCY, MAX_MATCH_SIZE, MAX_TICKET_RATING } from "./ticket.js";

export const QUEUE_SYSTEMS = ["balanced", "classic", "teams"] as const;
export const MAX_TOLERANCE = 10_000;
export const MAX_PARTY_SPREAD = 2 * MAX_TICKET_RATING;
export const MAX_TIMEOUT = 3_600;
/** So many of the longest tickets still fit in one string, as a checkpoint must. */
export const MAX_CAPACITY = 200_000;

/** Those of version 1 of the rules. */
export const firstSettingsSchema = z.strictObject({
  system: z.enum(QUEUE_SYSTEMS, { error: QUEUE_SYSTEMS.join(" or ") }),
  size: wholeNumber(2, MAX_MATCH_SIZE, "Players in a match or a team"),
  sides: wholeNumber(1, MAX_MATCH_SIZE, "Into how many sides of even strength a match is split"),
  tolerance: decimal(0, MAX_TOLERANCE, "The greatest difference of rating in a match"),
  widenBy: decimal(0, MAX_TOLERANCE, "What a ticket's tolerance grows by"),
  widenEvery: wholeNumber(1, MAX_TIMEOUT, "How often it grows, in seconds of waiting"),
  maxLatency: z.nullable(decimal(0, MAX_LATENCY, "A ticket with more latency is not matched")),
  timeout: wholeNumber(1, MAX_TIMEOUT, "Seconds after which a ticket is given up"),
  capacity: wholeNumber(2, MAX_CAPACITY, "The most tickets that may wait"),
  policy: z.nullable(
    z.strictObject({ name: label(256, "For messages"), source: label(MAX_POLICY_BYTES, "Lua, for the system teams") }),
  ),
});

const partySettingsSchema = z.strictObject({
  maxPartySpread: z.nullable(
    decimal(0, MAX_PARTY_SPREAD, "A party whose highest and lowest ratings differ by more is not matched"),
  ),
  bestWeight: decimal(0, 1, "A party counts by its mean rating at 0, and by its best member's at 1"),
  partySizeGap: z.nullable(
    wholeNumber(
      0,
      MAX_MATCH_SIZE,
      "By how many players the sides' largest parties may differ. It grows by 1 with the tolerance",
    ),
  ),
});

export const settingsSchema = z.extend(firstSettingsSchema, partySettingsSchema.shape);

export const settingsChangeSchema = z.partial(settingsSchema);

/** How a queue matches. docs/queue.md explains each setting. */
export type QueueSettings = z.infer<typeof firstSettingsSchema> & Partial<z.infer<typeof partySettingsSchema>>;

/** With these, a party counts as it did under version 1. */
export const DEFAULT_PARTY_SETTINGS = { maxPartySpread: null, bestWeight: 0, partySizeGap: null };

/** What a new queue has unless it is told otherwise. */
export const DEFAULT_QUEUE_SETTINGS: Readonly<QueueSettings> = {
  system: "balanced",
  size: 2,
  sides: 1,
  tolerance: 200,
  widenBy: 50,
  widenEvery: 10,
  maxLatency: null,
  timeout: 30,
  capacity: 100_000,
  policy: null,
  ...DEFAULT_PARTY_SETTINGS,
};

/** A field that is undefined stays as it is. */
export function changed(settings: QueueSettings, change: Partial<QueueSettings>): QueueSettings {
  return {
    ...settings,
    ...Object.fromEntries(Object.entries<unknown>(change).filter(([, value]) => value !== undefined)),
  };
}

/** What is wrong with settings that are each valid alone. */
export function conflictIn({ system, size, sides, policy, partySizeGap = null }: QueueSettings): string | undefined {
  if (partySizeGap !== null && sides === 1)
    return "A gap of party size is between sides, so it needs two sides or more.";
  if (size % sides !== 0) return `A match of ${size} cannot be split into ${sides} equal sides.`;
  return system === "teams" && policy === null ? "The system teams needs a policy." : undefined;
}
