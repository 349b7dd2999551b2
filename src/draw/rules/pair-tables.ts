// A draw of pairs in rows. Matches are numbered from 0, as on a chain.
import type { Reveal, Table } from "../../core/format.js";
import { at, range } from "../../core/list.js";
import { entrantLabel, findEntrants, listing } from "../../one-off/rules/entrants.js";
import { type Chance, exactly, playerTable, shareOf, simulate } from "../../one-off/rules/odds.js";
import { pairUp } from "./draw.js";
import { type Pairs, seating } from "./pairs.js";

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
function chanceOf(pairs: Pairs, player: number, opponent: number | undefined): Chance {
  const size = pairs.ids.length;
  if (pairs.groups === null) return exactly(1 / (size - 1 + (size % 2)));
  const seatsFor = seating(pairs);
  let hits = 0;
  const draws = simulate(size, (stream) => {
    const seats = seatsFor(stream.bigBelow(2n ** 256n));
    hits += Number(seats[seats.indexOf(player) ^ 1] === opponent);
  });
  return shareOf(hits, draws);
}

export function player(pairs: Pairs, seats: readonly number[], asked: string): Table | undefined {
  const told = findEntrants(pairs, asked).map((entrant) => {
    const seat = seats.indexOf(entrant);
    const opponent = seats[seat ^ 1];
    const result = opponent === undefined ? "The bye" : `Match ${seat >> 1}, against ${entrantLabel(pairs, opponent)}`;
    return { entrant, result, ...chanceOf(pairs, entrant, opponent) };
  });
  return playerTable(pairs, told);
}
