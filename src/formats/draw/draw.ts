import { InputError } from "../../errors.js";
import { nextRoll, rollIndex, type Rule, RULES } from "./rolls.js";

export interface Pairing<Player> {
  /** By match number: player one, then player two. */
  matches: [Player, Player][];
  bye: Player | null;
}

/** The Fisher–Yates shuffle of docs/algorithm.md. The roster is left as it is. */
export function shuffle<Player>(roster: readonly Player[], word: bigint, rule: Rule): Player[] {
  if (!RULES.includes(rule)) throw new InputError(`The rule must be ${RULES.join(" or ")}.`);
  if (word !== BigInt.asUintN(256, word)) throw new InputError("A word is a bigint from 0 to 2^256 - 1.");

  const list = roster.slice();
  let x = word;
  for (let remaining = list.length; remaining >= 2; remaining--) {
    x = nextRoll(x);
    const index = rollIndex(rule, x, remaining);
    const picked = list[index] as Player;
    list[index] = list[remaining - 1] as Player;
    list[remaining - 1] = picked;
  }
  return list;
}

/** Neighbours meet. In an odd field the last position, which was drawn first, has the bye. */
export function pairUp<Player>(list: readonly Player[]): Pairing<Player> {
  const matches: [Player, Player][] = [];
  for (let seat = 0; seat + 1 < list.length; seat += 2) matches.push([list[seat] as Player, list[seat + 1] as Player]);
  return { matches, bye: list.length % 2 === 1 ? (list.at(-1) as Player) : null };
}

/** The matches that a Matchmaker draws from this roster, in this order, and this word. */
export function draw<Player>(roster: readonly Player[], word: bigint, rule: Rule = "uniform"): Pairing<Player> {
  return pairUp(shuffle(roster, word, rule));
}
