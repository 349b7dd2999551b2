// Both rosters as they stand at one block, and how they differ.
import { getBlock } from "../../../chain/rpc.js";
import { attach, type Deployment, PHASES } from "../../contracts.js";
import { readPlayersIn } from "../../lists.js";
import { keyOf } from "../../rules/ids.js";
import { type Changes, isQueued, lagsBehind, readChanges } from "./changes.js";

/** A Stadium at one block. Its deployment reads at that block too. */
export interface Snapshot {
  deployment: Deployment;
  block: number;
  day: bigint;
  importing: boolean;
  /** Each player's venue, by `keyOf`. */
  standing: Map<string, number>;
  /** Those of them whose removal is queued. */
  leaving: Set<string>;
  /** From the successor's deployment on. */
  changes: Changes;
}

/** A player who does not stand on the successor as on the old Stadium. */
export interface Difference {
  id: bigint;
  name?: string;
  /** The player's venue on the old Stadium, or null. */
  oldVenue: number | null;
  /** The player's venue on the successor, or null. */
  venue: number | null;
  /** The successor's venue in which the old Stadium's roster would have the player, or null. */
  wanted: number | null;
  /** docs/integration.md explains each. */
  reason: "pending" | "refused" | "kept" | "leaving" | "burnt";
  /** What the refusal said. */
  detail?: string;
}

/** Undefined unless the Stadium is open. `since` is the block of the successor's deployment. */
export async function readSnapshot({ rpc, addresses }: Deployment, since: number): Promise<Snapshot | undefined> {
  const block = (await getBlock(rpc)).number;
  const deployment = await attach(rpc, addresses.stadium, block);
  const { stadium } = deployment;
  const { phase, day, importing } = await stadium.status();
  if (PHASES[Number(phase)] !== "open") return undefined;

  const standing = new Map<string, number>();
  for (const venue of deployment.venueNames.keys())
    for (const id of await readPlayersIn(deployment, venue)) standing.set(keyOf(id), venue);

  const isFirstDay = day === (await stadium.firstDay());
  const openedIn = Number(isFirstDay ? await stadium.deployedIn() : (await stadium.dayRecord(day - 1n)).reopenedIn);
  const all = await readChanges(rpc, addresses.stadium, [Math.min(openedIn, since), block]);
  const from = (first: number): Changes =>
    new Map([...all].map(([key, changes]) => [key, changes.filter((change) => change.block >= first)]));
  // A removal in the reopening's own block may have been applied by it. Then its player is gone, or has enrolled again.
  const sinceOpening = from(openedIn);
  const leaving = new Set([...standing.keys()].filter((key) => isQueued(sinceOpening.get(key) ?? [])));
  return { deployment, block, day, importing, standing, leaving, changes: from(since) };
}

/** `venues` has the successor's venue for each old one. Players whom the old Stadium never had are no difference. */
export function compare(
  old: Snapshot,
  successor: Snapshot,
  venues: readonly (number | null)[],
  operator: string,
): Difference[] {
  const carried = (venue: unknown): number | null => (typeof venue === "number" ? (venues[venue] ?? null) : null);
  const differences: Difference[] = [];
  for (const key of new Set([...old.standing.keys(), ...successor.standing.keys()])) {
    const [oldVenue, venue] = [old.standing.get(key) ?? null, successor.standing.get(key) ?? null];
    const [onOld, onSuccessor] = [old.changes.get(key) ?? [], successor.changes.get(key) ?? []];
    if (oldVenue === null && onOld.length === 0) continue;
    const difference = { id: BigInt(key), oldVenue, venue, wanted: old.leaving.has(key) ? null : carried(oldVenue) };
    if (venue === difference.wanted) {
      if (old.leaving.has(key)) differences.push({ ...difference, reason: "leaving" });
      continue;
    }
    const isUntouched = venue === null && onSuccessor.length === 0;
    const isCopy = onSuccessor.length > 0 && onSuccessor.every(({ by }) => by === operator);
    const asCarried = onOld.map((change) => ({ ...change, place: carried(change.place) }));
    const follows = isUntouched || (isCopy && lagsBehind(onSuccessor, asCarried));
    differences.push({ ...difference, reason: follows ? "pending" : "kept" });
  }
  return differences;
}

export function pendingOf(differences: readonly Difference[]): Difference[] {
  return differences.filter(({ reason }) => reason === "pending");
}
