// What was done to each player, from the logs. That is all that a migration remembers of its earlier runs.
import type { Result } from "ethers";
import { distinct, eventsOf, filterOf } from "../../../chain/evidence/events.js";
import type { Rpc } from "../../../chain/rpc.js";
import { LogScanner } from "../../../chain/scan.js";
import { UnavailableError } from "../../../core/errors.js";
import { Groups__factory } from "../../../generated/factories/contracts/Groups__factory.js";
import { stadiumAbi } from "../../contracts.js";
import { keyOf } from "../../rules/ids.js";

const CHANGES = ["PlayersEnrolled", "PlayersMoved", "PlayersLeft", "RemovalsQueued", "Assigned"] as const;
const { decodeEvent, emittedBy, topicOf } = eventsOf([stadiumAbi, Groups__factory.createInterface()], CHANGES);

const MAX_QUERIES = 5_000;

/** A venue's number or a group's address. Null is none. */
export type Place = number | string | null;

export interface Change {
  event: (typeof CHANGES)[number];
  block: number;
  by: string | undefined;
  place: Place;
}

/** In chain order, by `keyOf`. */
export type Changes = ReadonlyMap<string, readonly Change[]>;

function placeIn(event: Change["event"], fields: Result): Place {
  if (event === "Assigned") return fields.group as string;
  return event === "PlayersEnrolled" || event === "PlayersMoved" ? Number(fields.venue) : null;
}

/** Those of a Stadium or of a Groups, in a stretch of blocks. */
export async function readChanges(rpc: Rpc, contract: string, [first, last]: [number, number]): Promise<Changes> {
  const { logs, from } = await new LogScanner(rpc).scan(filterOf(emittedBy([contract])), [first, last], MAX_QUERIES);
  if (from > first)
    throw new UnavailableError(
      `The logs of blocks ${first} to ${last} take this node over ${MAX_QUERIES} queries. Use one that allows wider ranges.`,
    );
  const changes = new Map<string, Change[]>();
  for (const log of distinct(logs)) {
    const event = CHANGES.find((name) => topicOf(name) === log.topics[0]) as Change["event"];
    const fields = decodeEvent(event, log);
    const change = {
      event,
      block: log.blockNumber,
      by: fields.by as string | undefined,
      place: placeIn(event, fields),
    };
    for (const key of (fields.ids as bigint[]).map(keyOf)) {
      if (!changes.get(key)?.push(change)) changes.set(key, [change]);
    }
  }
  return changes;
}

/** For a player who is enrolled now, from the changes since the Stadium opened. The queue passes over who is in no venue. */
export function isQueued(changes: readonly Change[]): boolean {
  let wasEnrolled = true;
  for (const { event } of changes.toReversed()) {
    if (event !== "RemovalsQueued") wasEnrolled = event !== "PlayersEnrolled";
    else if (wasEnrolled) return true;
  }
  return false;
}

/**
 * Whether a player's places on the successor are all copies of places on the old contract, which has changed since.
 * Any other place was somebody's choice. Both lists begin with the successor's deployment.
 */
export function lagsBehind(onSuccessor: readonly Change[], onOld: readonly Change[]): boolean {
  if (onOld.length === 0) return false;
  // No log says where a player stood before the first change, so the first copy may be of any place.
  const copies = onSuccessor.slice(onOld[0]?.event === "PlayersEnrolled" ? 0 : 1);
  let matched = 0;
  for (const { place } of onOld) if (copies[matched]?.place === place) matched++;
  return matched === copies.length;
}
