// One pass of a migration: from the players who differ to the transactions that carry them over.
import { keyOf } from "../../rules/ids.js";
import { sendPlan } from "../enroll.js";
import { type Arrival, type EnrollPlan, planEnrolment } from "../enroll-plan.js";
import type { Session } from "../session.js";
import type { Difference, Snapshot } from "./survey.js";

/** Everybody goes by id in it. */
export function planOf(pending: readonly Difference[], successor: Snapshot): EnrollPlan {
  const remove = pending.filter(({ wanted }) => wanted === null).map(({ id }) => id);
  const staying = new Map(successor.standing);
  for (const id of remove) staying.delete(keyOf(id));
  const entries = pending
    .filter(({ wanted }) => wanted !== null)
    .map(({ id, wanted }, index) => ({ player: String(id), venue: String(wanted), line: index + 1 }));
  return { ...planEnrolment({ kind: "ids", entries }, staying, successor.deployment.venueNames, {}), remove };
}

/** All who leave, and up to `most` of those who go to each venue. */
export function firstOfEach(pending: readonly Difference[], most: number): Difference[] {
  const counts = new Map<number, number>();
  return pending.filter(({ wanted }) => {
    if (wanted === null) return true;
    const before = counts.get(wanted) ?? 0;
    counts.set(wanted, before + 1);
    return before < most;
  });
}

export async function carryOver(session: Session, pending: readonly Difference[], successor: Snapshot): Promise<void> {
  const plan = planOf(pending, successor);
  const names = new Map(pending.map(({ id, name }) => [keyOf(id), name]));
  const byId = (arrivals: Arrival[]): Arrival[] => arrivals.filter(({ id }) => names.get(keyOf(id)) === undefined);
  const byName = (arrivals: Arrival[]): Arrival[] =>
    arrivals.map(({ id }) => ({ id, player: names.get(keyOf(id)) ?? "" })).filter(({ player }) => player !== "");
  await sendPlan(session, { ...plan, add: plan.add.map(byId) }, "ids");
  await sendPlan(session, { ...plan, remove: [], move: [], add: plan.add.map(byName) }, "names");
}
