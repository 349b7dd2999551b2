// What a change of settings has to pass before it goes onto the tape.
import { isSameJson } from "../../core/json.js";
import { checked } from "../rules/fields.js";
import { changed, conflictIn, type QueueSettings, settingsChangeSchema } from "../rules/settings.js";
import { type Policy, PolicyError } from "../rules/teams/policy.js";
import { RefusedError } from "./queue.js";

/** Gives only what differs from `before`. A policy that `faultIn` objects to is refused with a PolicyError. */
export async function changeOf(
  before: QueueSettings,
  wanted: Partial<QueueSettings>,
  defaultPolicy: Policy | null,
  faultIn: (policy: Policy, size: number) => Promise<string | undefined>,
): Promise<Partial<QueueSettings>> {
  // The verifier reads the tape by this schema, and anything else on it would be a mismatch for good.
  const settings = changed(before, checked(settingsChangeSchema, wanted, "The configuration"));
  if (settings.system === "teams") settings.policy ??= defaultPolicy;
  const message = conflictIn(settings);
  if (message !== undefined) throw new RefusedError({ code: "settings", message });

  const differs = ([name, value]: [string, unknown]): boolean =>
    !isSameJson(value, before[name as keyof QueueSettings]);
  const change: Partial<QueueSettings> = Object.fromEntries(Object.entries(settings).filter(differs));
  if (Object.keys(change).length > 0 && settings.policy && (settings.system === "teams" || change.policy)) {
    const fault = await faultIn(settings.policy, settings.size);
    if (fault !== undefined) throw new PolicyError(fault);
  }
  return change;
}
