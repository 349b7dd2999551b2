import { InputError } from "../../core/errors.js";
import { nextRoll, rollIndex, type Rule, RULES } from "./rolls.js";

const MAX_SIZE = 100_000_000;

/** The result of a draw. */
export interface Pairing<Player> {
  /** By match number: player one, then player two. */
  matches: [Player, Player][];
  bye: Player | null;
}

/**
 * The Fisher–Yates shuffle of docs/algorithm.md, on the positions 0 to `size` - 1 of a roster. Match i is the entries
 * 2i and 2i + 1. It takes four bytes a player, where `draw` takes an array a match.
 */
export function drawOrder(size: number, word: bigint, rule: Rule = "uniform"): Uint32Array {
  if (!RULES.includes(rule)) throw new InputError(`The rule must be ${RULES.join(" or ")}.`);
  if (word !== BigInt.asUintN(256, word)) throw new InputError("A word is a bigint from 0 to 2^256 - 1.");
  if (!Number.isInteger(size) || size < 0 || size > MAX_SIZE)
    throw new InputError(`A draw has 0 to ${MAX_SIZE} players.`);

  const list = new Uint32Array(size);
  for (let position = 0; position < size; position++) list[position] = position;
  let x = word;
  for (let remaining = size; remaining >= 2; remaining--) {
    x = nextRoll(x);
    const index = rollIndex(rule, x, remaining);
    const picked = list[index] as number;
    list[index] = list[remaining - 1] as number;
    list[remaining - 1] = picked;
  }
  return list;
}

/** The roster in its drawn order. The roster is left as it is. */
export function shuffle<Player>(roster: readonly Player[], word: bigint, rule: Rule): Player[] {
  const order = drawOrder(roster.length, word, rule);
  return roster.map((_, seat) => roster[order[seat] as number] as Player);
}

/** Neighbours meet. In an odd field the last position, which was drawn first, has the bye. */
export function pairUp<Player>(list: ArrayLike<Player>): Pairing<Player> {
  const matches: [Player, Player][] = [];
  for (let seat = 0; seat + 1 < list.length; seat += 2) matches.push([list[seat] as Player, list[seat + 1] as Player]);
  return { matches, bye: list.length % 2 === 1 ? (list[list.length - 1] as Player) : null };
}

/** The matches that a Matchmaker draws from this roster, in this order, and this word. */
export function draw<Player>(roster: readonly Player[], word: bigint, rule: Rule = "uniform"): Pairing<Player> {
  return pairUp(shuffle(roster, word, rule));
}
