import { getBlock } from "../../../chain/rpc.js";
import type { Deployment } from "../../contracts.js";
import { keyOf } from "../../rules/ids.js";
import { readApart } from "../apart.js";
import { readGroupsOf, sendGroups } from "../groups.js";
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

async function groupsOf(deployment: Deployment): Promise<string | undefined> {
  const apart = await readApart(deployment);
  return apart?.by === "group" ? apart.source : undefined;
}

/** Players who are refused get their group too, so that it is there when they come. */
export async function carryGroups(
  session: Session,
  old: Snapshot,
  since: number,
  dryRun: boolean,
): Promise<GroupsMove | null> {
  const { deployment } = session;
  const [source, contract] = [await groupsOf(old.deployment), await groupsOf(deployment)];
  if (source === undefined) return null;
  const ids = [...old.standing.keys()].filter((key) => !old.leaving.has(key)).map(BigInt);
  const wanted = await readGroupsOf(deployment, source, ids);
  if (contract === undefined) return { contract: null, assigned: 0, kept: 0, pending: wanted.filter(Boolean).length };

  const had = await readGroupsOf(deployment, contract, ids);
  // The logs are read last, so that they hold every change that the names show.
  const blocks: [number, number] = [since, (await getBlock(deployment.rpc)).number];
  const onOld = await readChanges(deployment.rpc, source, blocks);
  const onSuccessor = await readChanges(deployment.rpc, contract, blocks);
  const differing = ids
    .map((id, index) => ({ id, name: wanted[index] ?? "" }))
    .filter(({ name }, index) => name !== had[index]);
  const due = differing.filter(({ id }) => {
    const changes = onSuccessor.get(keyOf(id));
    return changes === undefined || lagsBehind(changes, onOld.get(keyOf(id)) ?? []);
  });
  if (!dryRun) await sendGroups(session, { source: contract, changes: due });
  const assigned = dryRun ? 0 : due.length;
  return { contract, assigned, kept: differing.length - due.length, pending: due.length - assigned };
}
