import * as z from "zod/mini";
import type { Duty } from "./log.js";
import type { Service } from "./service.js";

/** Matches go on without the chain, so a load balancer must not take a replica out for that. */
const VITAL: readonly Duty[] = ["store", "tick", "tape", "schedule", "policy"];

export const healthSchema = z.object({
  healthy: z.boolean(),
  anchored: z.boolean().check(z.describe("Whether the tape has an anchor, and some replica is anchoring it now")),
  anchors: z.int(),
  anchorAge: z.nullable(z.number()).check(z.describe("Seconds since the latest anchor was written")),
  problems: z.array(z.object({ duty: z.string(), detail: z.string() })),
});

export function healthOf({ duties: { problems }, replica, anchorStatus }: Service): z.infer<typeof healthSchema> {
  const { round } = replica.machine.head;
  return {
    healthy: !VITAL.some((duty) => problems.has(duty)),
    anchored: round > 0 && anchorStatus.isRunning,
    anchors: round,
    anchorAge: anchorStatus.age,
    problems: [...problems].map(([duty, detail]) => ({ duty, detail })),
  };
}
