import { inBatches } from "../../chain/draft.js";
import { reprice } from "../../chain/prices.js";
import { ContractError } from "../../chain/reverts.js";
import type { Call } from "../../chain/send.js";
import type { Runs } from "../../chain/sender.js";
import type { Roster } from "../../files/roster.js";
import { MAX_VENUE_SIZE } from "../contracts.js";
import { readPlayersIn } from "../lists.js";
import { keyOf, SMALL_ID_LIMIT } from "../rules/ids.js";
import { IDS_A_GROUP, readDirectory } from "./directory.js";
import { type Arrival, type EnrollOptions, type EnrollPlan, planEnrolment } from "./enroll-plan.js";
import { describeRefusals, explainLateRefusal, findRefusals, type Refusal, withoutRefused } from "./gate.js";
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
  /** Only with `skipRefused`: those whom the gate refused. */
  refused?: Refusal[];
}

const ID_BYTES = 32;
const LONGEST_NAME_BYTES = 192;
const PACKING_A_GROUP = { codeBytes: IDS_A_GROUP * ID_BYTES, contracts: 1, newSlots: 1, changedSlots: 1 };
const GAS_TO_PACK_A_GROUP = 1_100_000;

/** Small ids ascend, which is cheapest. Large ones keep the file's order, which becomes the order of their handles. */
function inCheapestOrder(arrivals: readonly Arrival[]): Arrival[] {
  const small = arrivals.filter(({ id }) => id < SMALL_ID_LIMIT).sort((a, b) => Number(a.id - b.id));
  return [...small, ...arrivals.filter(({ id }) => id >= SMALL_ID_LIMIT)];
}

/** Makes later days cheaper where there are large ids. Nothing depends on it, so a small budget does without. */
export async function packLargeIds(session: Session): Promise<void> {
  const { stadium } = session.deployment;
  // Anybody may, and each reopening does.
  if (session.account.draft) return;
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
  const wanted = planEnrolment(roster, standing, venueNames, options);
  const { assignGroups = roster.entries.some(({ group }) => group !== undefined), skipRefused = false } = options;
  const regrouping = assignGroups ? await planGroups(deployment, roster) : undefined;
  const refused = await findRefusals(session, wanted);
  if (refused.length > 0 && !skipRefused) {
    const remedy = "Nothing was sent. Take them out of the file, or give --skip-refused.";
    throw new ContractError("EntryRefused", `${describeRefusals(refused, venueNames)} ${remedy}`);
  }

  const plan = withoutRefused(wanted, refused);
  const { add, move, remove, unchanged } = plan;
  const enrolment = { added: add.flat().length, moved: move.flat().length, removed: remove.length, unchanged };
  // Groups go first, so that a lock in between finds nobody enrolled without theirs.
  if (regrouping) await sendGroups(session, regrouping);
  await sendPlan(session, plan, roster.kind).catch((error: unknown) => {
    throw explainLateRefusal(error, plan);
  });
  return { ...enrolment, ...(regrouping && { regrouped: regrouping.changes.length }), ...(skipRefused && { refused }) };
}

/** Ids that are new to the directory go last, in batches that end where its groups do. */
async function sendArrivals(
  session: Session,
  venue: number,
  arrivals: readonly Arrival[],
  kind: Roster["kind"],
): Promise<void> {
  const { stadium } = session.deployment;
  const stage = `Enrolling in venue ${venue}`;
  const byName = kind === "names";
  const callFor = (batch: Arrival[]): Promise<Call> =>
    byName
      ? stadium.enrollNames.populateTransaction(
          venue,
          batch.map(({ player }) => player),
        )
      : stadium.enroll.populateTransaction(
          venue,
          batch.map(({ id }) => id),
        );
  const send = (players: Arrival[], runs?: Runs): Promise<void> =>
    session.sendBatches(stage, players, byName ? LONGEST_NAME_BYTES : ID_BYTES, callFor, "enroll", runs);

  const players = inCheapestOrder(arrivals);
  if (players.filter(({ id }) => id >= SMALL_ID_LIMIT).length < IDS_A_GROUP) return send(players);
  const known = await readDirectory(session.deployment);
  const isNew = ({ id }: Arrival): boolean => id >= SMALL_ID_LIMIT && !known.has(keyOf(id));
  await send(players.filter((player) => !isNew(player)));
  await send(players.filter(isNew), { length: IDS_A_GROUP, begun: known.size % IDS_A_GROUP });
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
    const ids = inCheapestOrder(arrivals).map(({ id }) => id);
    if (Number(await stadium.venueSize(venue)) + ids.length <= MAX_VENUE_SIZE) {
      await session.sendBatches(stage, ids, ID_BYTES, (batch) => stadium.move.populateTransaction(venue, batch));
    } else {
      // There is room only once others have moved out, so these step out now and come back with the new players.
      await unenroll(stage, ids);
      add[venue] = [...arrivals, ...(add[venue] ?? [])];
    }
  }

  for (const [venue, arrivals] of add.entries()) await sendArrivals(session, venue, arrivals, kind);
  await packLargeIds(session);
}

export const IMPORT_STAYS_OPEN =
  "These calls do not end the import. Run this again once all are executed: it writes what is left, and the end.";
export const IMPORT_WILL_END =
  "The last call ends the import for good: only a token's owner can then enrol or move it.";

/** Ends the operator's one-time import of an ERC-721's tokens, if it is still open. */
export async function finishImport(session: Session): Promise<void> {
  const { stadium } = session.deployment;
  if (!(await stadium.status()).importing) return;
  await session.send("enroll", await stadium.finishImport.populateTransaction());
  const { draft } = session.account;
  if (draft === undefined) return;
  // Executed out of turn, or after another transaction has failed, it would shut that one's tokens out for good.
  const isPremature = (draft.isBatched ? inBatches(draft.calls, await session.budget()) : draft.calls).length > 1;
  if (isPremature) draft.calls.pop();
  draft.notes.push(isPremature ? IMPORT_STAYS_OPEN : IMPORT_WILL_END);
}
