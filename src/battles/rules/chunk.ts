// One chunk of battles, from its calldata to the next state hash: the reference implementation of Arena.settle.
import { at } from "../../core/list.js";
import { packIntegers, unpackIntegers } from "../../core/packed.js";
import { hashHex, hashWords, hexWords } from "../../core/words.js";
import { HANDLE_BYTES } from "../../draw/rules/ids.js";
import { type Fight, type Game, SEALED, type Seat } from "./rules.js";

/** What an Arena fixes for good. */
export interface ArenaTerms {
  rulesHash: string;
  banksHash: string;
  stateBytes: number;
  moveBytes: number;
  chunkSeats: number;
}

export interface Chunk {
  day: bigint;
  venue: number;
  /** From 1 in each venue, across days. */
  number: number;
  seed: bigint;
  seats: Seat[];
}

export interface Battle extends Fight {
  players: Seat[];
  /** 0 for player one. Null if both forfeited. */
  winner: 0 | 1 | null;
}

export const FIRST_STATE_HASH = `0x${hexWords([0])}`;

export function seedOf(word: bigint, venue: number, number: number): bigint {
  return hashWords(word, venue, number);
}

/** In hex without the 0x. */
export function packTape(
  seats: readonly Seat[],
  { stateBytes, moveBytes }: ArenaTerms,
): Record<"handles" | "states" | "moves", string> {
  const packed = (field: keyof Seat, width: number): string =>
    packIntegers(
      seats.map((seat) => seat[field]),
      width,
    );
  return {
    handles: packed("handle", HANDLE_BYTES),
    states: packed("state", stateBytes),
    moves: packed("move", moveBytes),
  };
}

/** Undefined unless it holds whole seats. */
export function unpackTape(hex: string, { stateBytes, moveBytes }: ArenaTerms): Seat[] | undefined {
  const count = hex.length / (2 * (HANDLE_BYTES + stateBytes + moveBytes));
  if (!Number.isInteger(count)) return undefined;
  const [statesAt, movesAt] = [2 * count * HANDLE_BYTES, 2 * count * (HANDLE_BYTES + stateBytes)];
  const [states, moves] = [
    unpackIntegers(hex.slice(statesAt, movesAt), stateBytes),
    unpackIntegers(hex.slice(movesAt), moveBytes),
  ];
  return unpackIntegers(hex.slice(0, statesAt), HANDLE_BYTES).map((handle, seat) => ({
    handle: Number(handle),
    state: at(states, seat),
    move: at(moves, seat),
  }));
}

/** The battle with this index in the chunk. Whatever the rules say, a bye wins and a withheld move loses. */
export function battleIn({ seed, seats }: Pick<Chunk, "seed" | "seats">, index: number, game: Game): Battle {
  const players = seats.slice(2 * index, 2 * index + 2);
  const fight = game.fight(seed, 2 * index, players);
  const [oneYields, twoYields] = players.map(({ move }) => move === SEALED);
  let winner: Battle["winner"] = fight.firstWins ? 0 : 1;
  if (players.length === 1) winner = 0;
  else if (oneYields) winner = twoYields ? null : 1;
  else if (twoYields) winner = 0;
  return { ...fight, players, winner };
}

/** `states` has each seat's new state. */
export function playChunk(
  previous: string,
  chunk: Chunk,
  terms: ArenaTerms,
  game: Game,
): { stateHash: string; states: bigint[] } {
  const { day, number, seed, seats } = chunk;
  const states: bigint[] = [];
  let won = 0n;
  for (let index = 0; 2 * index < seats.length; index++) {
    const battle = battleIn(chunk, index, game);
    states.push(...battle.states);
    if (battle.winner !== null) won |= 1n << BigInt(2 * index + battle.winner);
  }
  const head = hexWords([BigInt(previous), number, BigInt(terms.rulesHash), BigInt(terms.banksHash), day, seed]);
  const tape = Object.values(packTape(seats, terms)).join("");
  return { stateHash: hashHex(head + tape + hexWords([won]) + packIntegers(states, terms.stateBytes)), states };
}
