// One player's match.
import { ranOutOfGas } from "../../chain/failed-calls.js";
import { RpcError } from "../../chain/request.js";
import { type Dated, type DrawStage, hasLiveRoster, isLocked, readVenue, type VenueState } from "./day.js";
import { place, type Placement, readSeats, type Seat, seatsOf } from "./matches.js";
import type { Snapshot } from "./stadium.js";
import { selectorOf, view } from "./views.js";

/**
 * One player's day. `absent` is final: the day is locked without them. Somebody who is not enrolled before the lock still
 * can be, and is `pending` with no venue.
 */
export type PlayerMatch = Dated &
  (Placement | { status: "absent" } | { status: "pending"; stage: DrawStage; venue: null });

/** Two small calls, where the whole list may be a megabyte. */
async function askForSeat(now: Snapshot, day: bigint, venue: number, id: bigint): Promise<Seat> {
  const found = await view(now, now.matchmaker, "opponentOf(uint256,uint8,uint256)", [day, venue, id]);
  if (found.number(0) === 0) return { id };
  const number = found.number(2);
  const match = await view(now, now.matchmaker, "matchAt(uint256,uint8,uint256)", [day, venue, number]);
  return { id, match: { number, ids: [match.field(0), match.field(1)] } };
}

async function findSeats(now: Snapshot, day: bigint, state: VenueState, id: bigint): Promise<Seat[]> {
  if (state.players === 0) return [];
  try {
    if (state.stage === "drawn") return [await askForSeat(now, day, state.venue, id)];
  } catch (error) {
    if (error instanceof RpcError && error.revertData?.startsWith(selectorOf("PlayerNotInDraw(uint256)"))) return [];
    // That is also how it looks if a wallet drops the revert's data.
    if (!ranOutOfGas(error)) throw error;
  }
  return seatsOf(await readSeats(now, day, state), [id]);
}

async function findPlacement(now: Snapshot, day: bigint, id: bigint, venues: number[]): Promise<Placement | undefined> {
  const standing = await view(now, now.stadium, "venueOf(uint256)", [id]);
  const standsIn = venues.filter((venue) => standing.number(0) === 1 && standing.number(1) === venue);
  const isLive = hasLiveRoster(now, day);
  // Most players still stand where they were drawn.
  for (const venue of isLive ? standsIn : new Set([...standsIn, ...venues])) {
    const state = await readVenue(now, day, venue);
    const seats = isLive && state.stage !== "drawn" ? [{ id }] : await findSeats(now, day, state, id);
    if (seats.length > 0) return (await place(now, day, state, seats))[0];
  }
  return undefined;
}

/** Of the first of `ids` that is in one of `venues`. */
export async function readPlayerMatch(
  now: Snapshot,
  day: bigint,
  ids: readonly bigint[],
  venues: number[],
): Promise<PlayerMatch> {
  const dated = { day, block: now.block };
  for (const id of ids) {
    const placement = await findPlacement(now, day, id, venues);
    if (placement !== undefined) return { ...dated, ...placement };
  }
  if (isLocked(now, day)) return { ...dated, status: "absent" };
  return { ...dated, status: "pending", stage: day === now.currentDay ? "open" : "future", venue: null };
}
