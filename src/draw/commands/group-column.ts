import { UnavailableError } from "../../core/errors.js";
import { groupKey } from "../../files/roster/group-key.js";
import { readGroupNames } from "../checks/collect/group-names.js";
import { addressOfGroup } from "../checks/owners.js";
import type { Deployment } from "../contracts.js";
import type { ApartBy } from "../operations/apart.js";
import { viewsOf } from "../operations/views.js";
import { readFrozenOwners } from "../reader/frozen-owners.js";

/** A cell for each position of the roster, or why there are none. */
type GroupColumn = { title: "owner" | "group"; cells: (string | null)[] } | { lack: string };

/** A draw's frozen owners or groups, as `pair --apart` reads them. */
export async function readGroupColumn(
  deployment: Deployment,
  day: bigint,
  venue: number,
  { by, source }: ApartBy,
): Promise<GroupColumn> {
  let owners;
  try {
    owners = await readFrozenOwners(viewsOf(deployment), day, venue);
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    return { lack: `The list has no owners or groups, so it cannot repeat the draw. ${error.message}` };
  }
  if (by !== "group") return { title: "owner", cells: owners };

  const groups = new Set(owners.flatMap((owner) => owner?.toLowerCase() ?? []));
  const names = await readGroupNames(deployment.rpc, source, [...groups]);
  // A game can assign names that a file would merge, or read as no group. Then only the addresses tell them apart.
  if (new Set(names.flatMap((name) => groupKey(name) ?? [])).size < groups.size)
    return { title: "group", cells: owners };
  const nameOf = new Map(names.map((name) => [addressOfGroup(name), name]));
  return { title: "group", cells: owners.map((owner) => nameOf.get(owner?.toLowerCase() ?? "") ?? null) };
}
