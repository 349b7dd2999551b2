// Whether a set of banks makes a game worth playing, by simulation.
import { withCommas } from "../../../core/counts.js";
import { InputError } from "../../../core/errors.js";
import { hashWords } from "../../../core/words.js";
import type { Bank } from "../banks.js";
import { armouryOf, type Choice, moveOf } from "./armoury.js";
import { gladiators } from "./game.js";

export interface Balance {
  names: string[];
  /** The share of fights that the row's choice wins against the column's. */
  wins: number[][];
}

const MAX_FIGHTS = 20_000_000;

/** New gladiators who differ in `aspect`. Their schools, sides and other choices are drawn by lot. */
export function balanceOf(banks: readonly Bank[], aspect: keyof Choice, fights: number, seed: bigint): Balance {
  const [armoury, game] = [armouryOf(banks), gladiators(banks)];
  const names = armoury[`${aspect}s`].map(({ name }) => name);
  if ((fights * names.length * (names.length - 1)) / 2 > MAX_FIGHTS)
    throw new InputError(`That would be over ${withCommas(MAX_FIGHTS)} fights for the ${aspect}s. Ask for fewer.`);
  const shareOf = (mine: number, theirs: number): number => {
    let won = 0;
    for (let fight = 0; fight < fights; fight++) {
      const lot = hashWords(seed, mine, theirs, fight);
      let rest = lot;
      const pick = ({ length }: readonly unknown[]): number => Number((rest >>= 24n) % BigInt(length));
      const players = (fight % 2 === 0 ? [mine, theirs] : [theirs, mine]).map((own) => {
        const choice = { tactic: pick(armoury.tactics), weapon: pick(armoury.weapons), armour: pick(armoury.armours) };
        return { handle: pick(armoury.schools), state: 0n, move: moveOf(armoury, { ...choice, [aspect]: own }) };
      });
      if (game.fight(lot, 0, players).firstWins === (fight % 2 === 0)) won++;
    }
    return won / fights;
  };
  const above = names.map((_, row) => names.map((_, column) => (row < column ? shareOf(row, column) : 0.5)));
  return {
    names,
    wins: above.map((shares, row) =>
      shares.map((share, column) => (row > column ? 1 - (above[column]?.[row] ?? 0) : share)),
    ),
  };
}
