import type { Pairing } from "../draw.js";

// Pairs take size² counters, and orders size! of them.
const MOST_PLAYERS_FOR_PAIRS = 1_001;
const MOST_PLAYERS_FOR_ORDERS = 8;

/** What happened over many draws to the players 0 to size − 1, who are numbered by their seat in the roster. */
export class Tally {
  draws = 0;
  readonly asPlayerOne: Uint32Array;
  readonly asPlayerTwo: Uint32Array;
  readonly byes: Uint32Array;
  /** At `one · size + two`. Empty in a large field. */
  readonly pairs: Uint32Array;
  /** By the order's lexicographic rank. Empty in all but a small field. */
  readonly orders: Uint32Array;

  constructor(
    readonly size: number,
    mostPlayersForPairs = MOST_PLAYERS_FOR_PAIRS,
  ) {
    this.asPlayerOne = new Uint32Array(size);
    this.asPlayerTwo = new Uint32Array(size);
    this.byes = new Uint32Array(size);
    this.pairs = new Uint32Array(size <= mostPlayersForPairs ? size * size : 0);
    this.orders = new Uint32Array(size <= MOST_PLAYERS_FOR_ORDERS ? factorial(size) : 0);
  }

  add(pairing: Pairing<number>): void {
    this.draws++;
    for (const [one, two] of pairing.matches) {
      increment(this.asPlayerOne, one);
      increment(this.asPlayerTwo, two);
      if (this.pairs.length > 0) increment(this.pairs, one * this.size + two);
    }
    if (pairing.bye !== null) increment(this.byes, pairing.bye);
    if (this.orders.length > 0) increment(this.orders, rankOfOrder(pairing));
  }

  /** How often `one` was player one against `two`. */
  matches(one: number, two: number): number {
    return this.pairs[one * this.size + two] ?? 0;
  }

  /** How often two players met, on either side. */
  meetings(player: number, other: number): number {
    return this.matches(player, other) + this.matches(other, player);
  }

  /** A fair draw's chance that two given players meet. The bye is one more opponent. */
  get meetingChance(): number {
    return 1 / (this.size - 1 + (this.size % 2));
  }

  /** Of the matches that this player played, the share as player one. */
  playerOneShare(player: number): number {
    const asOne = this.asPlayerOne[player] ?? 0;
    return asOne / (asOne + (this.asPlayerTwo[player] ?? 0));
  }
}

function increment(counts: Uint32Array, index: number): void {
  counts[index] = (counts[index] ?? 0) + 1;
}

function factorial(number: number): number {
  return number <= 1 ? 1 : number * factorial(number - 1);
}

/** The bye is left out: it is whoever remains. */
function rankOfOrder({ matches, bye }: Pairing<number>): number {
  const size = 2 * matches.length + (bye === null ? 0 : 1);
  const placed: number[] = [];
  let rank = 0;
  for (const match of matches) {
    for (const player of match) {
      let smallerUnplaced = player;
      for (const earlier of placed) if (earlier < player) smallerUnplaced--;
      rank = rank * (size - placed.length) + smallerUnplaced;
      placed.push(player);
    }
  }
  return rank;
}
