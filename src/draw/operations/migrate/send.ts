// One pass of a migration: from the players who differ to the transactions that carry them over.
import { keyOf } from "../../rules/ids.js";
import { sendPlan } from "../enroll.js";
import { type Arrival, planEnrolment } from "../enroll-plan.js";
import type { Session } from "../session.js";
import type { Difference, Snapshot } from "./survey.js";

export async function carryOver(session: Session, pending: readonly Difference[], successor: Snapshot): Promise<void> {
  const remove = pending.filter(({ wanted }) => wanted === null).map(({ id }) => id);
  const staying = new Map(successor.standing);
  for (const id of remove) staying.delete(keyOf(id));
  const entries = pending
    .filter(({ wanted }) => wanted !== null)
    .map(({ id, wanted }, index) => ({ player: String(id), venue: String(wanted), line: index + 1 }));
  const plan = planEnrolment({ kind: "ids", entries }, staying, session.deployment.venueNames, {});

  const names = new Map(pending.map(({ id, name }) => [keyOf(id), name]));
  const byId = (arrivals: Arrival[]): Arrival[] => arrivals.filter(({ id }) => names.get(keyOf(id)) === undefined);
  const byName = (arrivals: Arrival[]): Arrival[] =>
    arrivals.map(({ id }) => ({ id, player: names.get(keyOf(id)) ?? "" })).filter(({ player }) => player !== "");
  await sendPlan(session, { ...plan, remove, add: plan.add.map(byId) }, "ids");
  await sendPlan(session, { ...plan, move: [], add: plan.add.map(byName) }, "names");
}
