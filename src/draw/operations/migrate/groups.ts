import { ZeroAddress } from "ethers";
import { ifSupported, reader } from "../../../chain/reader.js";
import { getBlock } from "../../../chain/rpc.js";
import type { Groups } from "../../../generated/contracts/Groups.js";
import { Groups__factory } from "../../../generated/factories/contracts/Groups__factory.js";
import { type Deployment, isSecondBuild } from "../../contracts.js";
import { readParts } from "../../lists.js";
import { keyOf } from "../../rules/ids.js";
import type { Session } from "../session.js";
import { lagsBehind, readChanges } from "./changes.js";
import type { Snapshot } from "./survey.js";

/** What became of the groups of the old Stadium's players, in numbers of players. */
export interface GroupsMove {
  /** The successor's Groups, or null if it keeps no groups apart. */
  contract: string | null;
  assigned: number;
  /** Were given another group on the successor, which stays. */
  kept: number;
  /** Still lack theirs: in a dry run, or for want of a contract. */
  pending: number;
}

async function groupsOf(deployment: Deployment): Promise<Groups | undefined> {
  if (!isSecondBuild(deployment)) return undefined;
  const { matchmaker, rpc } = deployment;
  const { owners } = await matchmaker.drawSettings(await matchmaker.settingsVersion());
  const groups = Groups__factory.connect(owners, reader(rpc));
  return owners !== ZeroAddress && (await ifSupported(groups.groupsOf([]))) ? groups : undefined;
}

/** Players who are refused get their group too, so that it is there when they come. */
export async function carryGroups(
  session: Session,
  old: Snapshot,
  since: number,
  dryRun: boolean,
): Promise<GroupsMove | null> {
  const { rpc } = session.deployment;
  const [source, target] = [await groupsOf(old.deployment), await groupsOf(session.deployment)];
  if (source === undefined) return null;
  const ids = [...old.standing.keys()].filter((key) => !old.leaving.has(key)).map(BigInt);
  const block = (await getBlock(rpc)).number;
  const namesIn = (groups: Groups): Promise<string[]> =>
    readParts(ids.length, 1_000, (start, count) =>
      groups.connect(reader(rpc, block)).groupsOf(ids.slice(start, start + count)),
    );
  const wanted = await namesIn(source);
  if (target === undefined) return { contract: null, assigned: 0, kept: 0, pending: wanted.filter(Boolean).length };

  const contract = await target.getAddress();
  const had = await namesIn(target);
  const onOld = await readChanges(rpc, await source.getAddress(), [since, block]);
  const onSuccessor = await readChanges(rpc, contract, [since, block]);
  const differing = ids
    .map((id, index) => ({ id, group: wanted[index] ?? "" }))
    .filter(({ group }, index) => group !== had[index]);
  const due = differing.filter(({ id }) => {
    const changes = onSuccessor.get(keyOf(id));
    return changes === undefined || lagsBehind(changes, onOld.get(keyOf(id)) ?? []);
  });
  if (!dryRun) await assign(session, target, due);
  const assigned = dryRun ? 0 : due.length;
  return { contract, assigned, kept: differing.length - due.length, pending: due.length - assigned };
}

function assign(session: Session, groups: Groups, due: { id: bigint; group: string }[]): Promise<void> {
  return session.sendBatches("Assigning groups", due, 320, (batch) =>
    groups.assign.populateTransaction(batch.map(({ id, group }) => ({ name: group, ids: [id] }))),
  );
}
