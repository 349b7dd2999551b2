// A venue's matches, and where they put a player.
import { hexToBytes } from "@noble/hashes/utils.js";
import { readBoundNames } from "../parts.js";
import { battleIdsOf, keyOf } from "../rules/ids.js";
import { type Dated, type DrawStage, readVenue, type VenueState } from "./day.js";
import { readPairing } from "./pairing.js";
import { readRoster } from "./roster.js";
import type { Snapshot } from "./stadium.js";
import { expectLength, view } from "./views.js";

/** A player, with the name if they were enrolled by name. Show a name as text: it can hold any character. */
export interface Player {
  id: bigint;
  name: string | null;
}

/** One match. Its number counts from 0 in its venue. */
export interface Match {
  number: number;
  playerOne: Player;
  playerTwo: Player;
  battleId: string;
}

/** A venue's matches. Until they are drawn there is no list, and so none that looks empty. */
export type VenueMatches = Dated &
  VenueState &
  ({ status: "drawn"; matches: Match[]; bye: Player | null } | { status: "pending" });

/** Where a day puts one of its players. While it is `pending` before the lock, they may yet move or leave. */
export type Placement = { player: Player; venue: number; venueName: string } & (
  | { status: "matched"; opponent: Player; number: number; side: "one" | "two"; battleId: string }
  | { status: "bye" }
  | { status: "pending"; stage: DrawStage }
);

/** A player and what the draw gave them, by ids alone. With no `match` a drawn player has the bye. */
export interface Seat {
  id: bigint;
  match?: { number: number; ids: [bigint, bigint] };
}

async function readPlayers(now: Snapshot, ids: readonly bigint[]): Promise<(id: bigint) => Player> {
  // A Stadium with a token binds no names.
  const names = await readBoundNames(now.token === null ? ids : [], async (hashes) => {
    const answer = await view(now, now.stadium, "namesOf(uint256[])", [32, hashes.length, ...hashes]);
    return expectLength(answer.strings(), hashes.length).map((name) => hexToBytes(name));
  });
  return (id) => ({ id, name: names.get(id) ?? null });
}

export async function readMatches(now: Snapshot, day: bigint, venue: number): Promise<VenueMatches> {
  const state = { day, block: now.block, ...(await readVenue(now, day, venue)) };
  if (state.stage !== "drawn") return { ...state, status: "pending" };
  const { matches, bye } = await readPairing(now, day, state);
  const named = await readPlayers(now, [...matches.flat(), ...(bye === null ? [] : [bye])]);
  const battleIdOf = battleIdsOf(day, venue);
  return {
    ...state,
    status: "drawn",
    matches: matches.map((ids, number) => ({
      number,
      playerOne: named(ids[0]),
      playerTwo: named(ids[1]),
      battleId: battleIdOf(ids),
    })),
    bye: bye === null ? null : named(bye),
  };
}

/** Every player of a venue: in the order of the matches once it is drawn. */
export async function readSeats(now: Snapshot, day: bigint, state: VenueState): Promise<Seat[]> {
  if (state.stage !== "drawn") return (await readRoster(now, day, state.venue)).map((id) => ({ id }));
  const { matches, bye } = await readPairing(now, day, state);
  const played = matches.flatMap((ids, number) => ids.map((id) => ({ id, match: { number, ids } })));
  return bye === null ? played : [...played, { id: bye }];
}

export function seatsOf(seats: readonly Seat[], ids: readonly bigint[]): Seat[] {
  const wanted = new Set(ids.map(keyOf));
  return seats.filter(({ id }) => wanted.has(keyOf(id)));
}

export async function place(
  now: Snapshot,
  day: bigint,
  state: VenueState,
  seats: readonly Seat[],
): Promise<Placement[]> {
  const { venue, name: venueName, stage } = state;
  const named = await readPlayers(
    now,
    seats.flatMap(({ id, match }) => match?.ids ?? id),
  );
  const battleIdOf = battleIdsOf(day, venue);
  return seats.map(({ id, match }) => {
    const where = { player: named(id), venue, venueName };
    if (stage !== "drawn") return { status: "pending", ...where, stage };
    if (match === undefined) return { status: "bye", ...where };
    const { number, ids } = match;
    const [side, opponent] = ids[0] === id ? (["one", ids[1]] as const) : (["two", ids[0]] as const);
    return { status: "matched", ...where, opponent: named(opponent), number, side, battleId: battleIdOf(ids) };
  });
}
