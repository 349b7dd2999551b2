import { InputError } from "../core/errors.js";
import { type Deployment, PHASES } from "./contracts.js";

/** Null if no day has been locked yet. `status` is the Stadium's, if the caller has read it. */
export async function readLastLockedDay(
  { stadium }: Deployment,
  status?: { phase: bigint; day: bigint },
): Promise<bigint | null> {
  const { phase, day } = status ?? (await stadium.status());
  const last = PHASES[Number(phase)] === "open" ? day - 1n : day;
  return last < (await stadium.firstDay()) ? null : last;
}

export async function lastLockedDay(deployment: Deployment): Promise<bigint> {
  const day = await readLastLockedDay(deployment);
  if (day === null) throw new InputError("No day has been locked yet. Run `draw lock` first.");
  return day;
}
