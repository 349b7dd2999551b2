import { reprice } from "../../chain/prices.js";
import type { Roster } from "../../files/roster.js";
import { MAX_VENUE_SIZE } from "../contracts.js";
import { readPlayersIn } from "../lists.js";
import { keyOf, SMALL_ID_LIMIT } from "../rules/ids.js";
import { type Arrival, type EnrollOptions, type EnrollPlan, planEnrolment } from "./enroll-plan.js";
import { planGroups, sendGroups } from "./groups.js";
import type { Session } from "./session.js";

/** What `enroll` did, in numbers of players. */
export interface Enrolment {
  added: number;
  moved: number;
  removed: number;
  unchanged: number;
  /** Only where groups were assigned: those whose group was set, changed or taken away. */
  regrouped?: number;
}

const ID_BYTES = 32;
const LONGEST_NAME_BYTES = 192;
const PACKING_A_GROUP = { codeBytes: 96 * ID_BYTES, contracts: 1, newSlots: 1, changedSlots: 1 };
const GAS_TO_PACK_A_GROUP = 1_100_000;

/** Small ids ascend, which is cheapest. Large ones keep the file's order, which becomes the order of their handles. */
function idsInCheapestOrder(arrivals: readonly Arrival[]): bigint[] {
  const ids = arrivals.map(({ id }) => id);
  const small = ids.filter((id) => id < SMALL_ID_LIMIT).sort((a, b) => Number(a - b));
  return [...small, ...ids.filter((id) => id >= SMALL_ID_LIMIT)];
}

/** Makes later days cheaper where there are large ids. Nothing depends on it, so a small budget does without. */
export async function packLargeIds(session: Session): Promise<void> {
  const { stadium } = session.deployment;
  while ((await stadium.unpackedGroups()) > 0n) {
    const { gas, prices } = await session.budget();
    if (gas < reprice(prices, GAS_TO_PACK_A_GROUP, PACKING_A_GROUP)) return;
    await session.sendWork("pack", (work) => stadium.packLargeIds.populateTransaction(work));
  }
}

/** Brings the Stadium in line with a roster. Only the difference is sent, so running it again resumes it. */
export async function enroll(session: Session, roster: Roster, options: EnrollOptions = {}): Promise<Enrolment> {
  const { deployment } = session;
  const { venueNames } = deployment;
  const standing = new Map<string, number>();
  for (const venue of venueNames.keys()) {
    for (const id of await readPlayersIn(deployment, venue)) standing.set(keyOf(id), venue);
  }
  const plan = planEnrolment(roster, standing, venueNames, options);
  const { add, move, remove, unchanged } = plan;
  const enrolment = { added: add.flat().length, moved: move.flat().length, removed: remove.length, unchanged };
  const { assignGroups = roster.entries.some(({ group }) => group !== undefined) } = options;
  const regrouping = assignGroups ? await planGroups(deployment, roster) : undefined;
  // Groups go first, so that a lock in between finds nobody enrolled without theirs.
  if (regrouping) await sendGroups(session, regrouping);
  await sendPlan(session, plan, roster.kind);
  return { ...enrolment, ...(regrouping && { regrouped: regrouping.changes.length }) };
}

/** `kind` says whether the plan's new players go by id or by name. */
export async function sendPlan(
  session: Session,
  { add, move, remove }: EnrollPlan,
  kind: Roster["kind"],
): Promise<void> {
  const { stadium } = session.deployment;
  const unenroll = (stage: string, ids: bigint[]): Promise<void> =>
    session.sendBatches(stage, ids, ID_BYTES, (batch) => stadium.unenroll.populateTransaction(batch));
  await unenroll("Removing", remove);

  for (const [venue, arrivals] of move.entries()) {
    const stage = `Moving to venue ${venue}`;
    const ids = idsInCheapestOrder(arrivals);
    if (Number(await stadium.venueSize(venue)) + ids.length <= MAX_VENUE_SIZE) {
      await session.sendBatches(stage, ids, ID_BYTES, (batch) => stadium.move.populateTransaction(venue, batch));
    } else {
      // There is room only once others have moved out, so these step out now and come back with the new players.
      await unenroll(stage, ids);
      add[venue] = [...arrivals, ...(add[venue] ?? [])];
    }
  }

  for (const [venue, arrivals] of add.entries()) {
    const stage = `Enrolling in venue ${venue}`;
    if (kind === "names") {
      const names = arrivals.map(({ player }) => player);
      await session.sendBatches(stage, names, LONGEST_NAME_BYTES, (batch) =>
        stadium.enrollNames.populateTransaction(venue, batch),
      );
    } else {
      const ids = idsInCheapestOrder(arrivals);
      await session.sendBatches(stage, ids, ID_BYTES, (batch) => stadium.enroll.populateTransaction(venue, batch));
    }
  }
  await packLargeIds(session);
}

/** Ends the operator's one-time import of an ERC-721's tokens, if it is still open. */
export async function finishImport(session: Session): Promise<void> {
  const { stadium } = session.deployment;
  if ((await stadium.status()).importing)
    await session.send("enroll", await stadium.finishImport.populateTransaction());
}
