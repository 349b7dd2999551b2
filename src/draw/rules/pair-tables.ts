// A draw of pairs in rows. Matches are numbered from 0, as on a chain.
import type { Reveal, Table } from "../../core/format.js";
import { at, range } from "../../core/list.js";
import { entrantLabel, findEntrants, listing } from "../../one-off/rules/entrants.js";
import { formatChance, formatShare, PLAYER_TABLE, simulate } from "../../one-off/rules/odds.js";
import { pairUp } from "./draw.js";
import { type Pairs, seating } from "./pairs.js";

/** Over all the draws that are simulated for one player. */
const PLAYERS_TO_SEAT = 5_000_000;

export const { entrants, entry } = listing(({ groups }: Pairs) => ({
  header: groups ? ["Kept apart by"] : [],
  cells: (player) => (groups ? [at(groups, player)] : []),
}));

export function tables(pairs: Pairs, seats: readonly number[]): Table[] {
  const { matches, bye } = pairUp(seats.map((player) => entrantLabel(pairs, player)));
  const rows = matches.map((players, match) => [String(match), ...players]);
  if (bye !== null) rows.push(["Bye", bye, ""]);
  return [{ title: "The matches", header: ["Match", "Player one", "Player two"], rows }];
}

export function reveal(pairs: Pairs, seats: readonly number[]): Reveal {
  return {
    boxes: range(Math.ceil(seats.length / 2)).map((match) => (2 * match + 1 < seats.length ? `Match ${match}` : "Bye")),
    balls: seats.map((player, seat) => ({ box: seat >> 1, entrant: entrantLabel(pairs, player) })),
  };
}

/** Undefined stands for the bye. */
function chanceOf(pairs: Pairs, player: number, opponent: number | undefined): string {
  const size = pairs.ids.length;
  if (pairs.groups === null) return formatChance(1 / (size - 1 + (size % 2)));
  const seatsFor = seating(pairs);
  let hits = 0;
  const draws = simulate((stream) => {
    const seats = seatsFor(stream.bigBelow(2n ** 256n));
    hits += Number(seats[seats.indexOf(player) ^ 1] === opponent);
  }, PLAYERS_TO_SEAT / size);
  return formatShare(hits, draws);
}

export function player(pairs: Pairs, seats: readonly number[], asked: string): Table | undefined {
  const rows = findEntrants(pairs, asked).map((found) => {
    const seat = seats.indexOf(found);
    const opponent = seats[seat ^ 1];
    const result = opponent === undefined ? "The bye" : `Match ${seat >> 1}, against ${entrantLabel(pairs, opponent)}`;
    return [entrantLabel(pairs, found), result, chanceOf(pairs, found, opponent)];
  });
  return rows.length === 0 ? undefined : { ...PLAYER_TABLE, rows };
}
