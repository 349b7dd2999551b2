// What the organiser is told while a round is committed to drand, and not paired yet.
import { formatTime } from "../../core/time.js";
import { now } from "../../randomness/drand/clock.js";
import { timeOfRound } from "../../randomness/drand/rules/networks.js";
import type { PendingRound } from "../files/event-file.js";

export function describePending({ round, beacon }: PendingRound): string {
  return `Round ${round} is committed, as ${beacon.fingerprint}, and not paired yet.`;
}

/** Without it, the last round's sheet could go on the wall as the new one. */
export function remindOfPending(pending: PendingRound): string {
  const due = timeOfRound(pending.beacon.round);
  return `${describePending(pending)} Run \`swiss pair\` ${due > now() ? `from ${formatTime(due)}` : "now"}.`;
}

/** A player who has just withdrawn is paired all the same. */
export function tooLateFor({ round, beacon }: PendingRound): string {
  const due = timeOfRound(beacon.round);
  const remedy = due > now() ? ` Until ${formatTime(due)}, \`swiss pair --recommit\` takes it in.` : "";
  return `Round ${round} is committed already, and will be paired without this change.${remedy}`;
}
