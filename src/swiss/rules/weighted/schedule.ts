// Whether some rounds can all be played, in a field small enough for a set of players to be the bits of a number.
import { at } from "../../../core/list.js";
import type { Pair } from "./choice.js";

/** A round to come. The bye of an odd one is a player like the others, whom each can meet once. */
export interface Demand {
  due: number;
  /** For each player, whom they may meet in it. */
  allowed: readonly number[];
}

const FIRST_TRY_STEPS = 200;

function countOf(set: number): number {
  const twos = set - ((set >> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

function highestOf(set: number): number {
  return 31 - Math.clz32(set);
}

/** A search that takes the most constrained choice first, and starts afresh in another order when it is stuck. */
export class Scheduler {
  steps = 0;
  private stopAt = 0;
  private order = 1;
  private readonly size: number;
  /** Rounds with the same number here are interchangeable until they have a match. */
  private readonly kinds: number[];
  /** For each round, those without a match. */
  private readonly open: Int32Array;
  /** For each round and player, whom they may still meet in it. */
  private readonly allowed: Int32Array;
  /** For each player, whom they have no match with in any of the rounds. */
  private readonly unmet: Int32Array;
  private readonly firstRound: Pair[] = [];

  /** The first round has the matches `fixed`. */
  constructor(
    private readonly demands: readonly Demand[],
    fixed: readonly Pair[],
  ) {
    this.size = at(demands, 0).allowed.length;
    const spelt = demands.map(({ due, allowed }) => [due, ...allowed].join());
    this.kinds = spelt.map((each) => spelt.indexOf(each));
    this.open = Int32Array.from(demands, ({ due }) => due);
    this.allowed = Int32Array.from(demands.flatMap(({ allowed }) => allowed));
    this.unmet = new Int32Array(this.size).fill(-1);
    for (const pair of fixed) this.toggle(0, ...pair);
    this.firstRound.push(...fixed);
  }

  /** The first round of a schedule. Undefined if there is none, or none was found in so many steps. */
  find(budget: number): Pair[] | undefined {
    // Mostly short tries, since a search that began badly rarely recovers. The longer ones prove that there is none.
    for (let attempt = 1; this.steps < budget; attempt++) {
      this.stopAt = Math.min(budget, this.steps + FIRST_TRY_STEPS * (attempt & -attempt));
      if (this.extend()) return this.firstRound;
      if (this.steps < this.stopAt) break;
    }
    return undefined;
  }

  /** Makes a match, or unmakes it. */
  private toggle(round: number, one: number, other: number): void {
    const { open, unmet } = this;
    open[round] = (open[round] ?? 0) ^ (1 << one) ^ (1 << other);
    unmet[one] = (unmet[one] ?? 0) ^ (1 << other);
    unmet[other] = (unmet[other] ?? 0) ^ (1 << one);
  }

  /** Forbids a match in these rounds, or allows it again. */
  private toggleBan(rounds: readonly number[], one: number, other: number): void {
    const { allowed, size } = this;
    for (const round of rounds) {
      allowed[round * size + one] = (allowed[round * size + one] ?? 0) ^ (1 << other);
      allowed[round * size + other] = (allowed[round * size + other] ?? 0) ^ (1 << one);
    }
  }

  private optionsOf(round: number, player: number): number {
    const open = this.open[round] ?? 0;
    return (open >> player) & 1
      ? open & (this.unmet[player] ?? 0) & (this.allowed[round * this.size + player] ?? 0)
      : 0;
  }

  /** The player and round with the fewest opponents to choose from. True if all have a match, false if one cannot. */
  private tightest(): [round: number, player: number, options: number] | boolean {
    const { open, size } = this;
    let [fewest, tightest]: [number, [number, number, number] | true] = [size, true];
    for (let player = 0; player < size; player++) {
      let [rounds, once, twice] = [0, 0, 0];
      for (let round = 0; round < open.length; round++) {
        if ((((open[round] ?? 0) >> player) & 1) === 0) continue;
        const options = this.optionsOf(round, player);
        const count = countOf(options);
        if (count === 0) return false;
        if (count < fewest) [fewest, tightest] = [count, [round, player, options]];
        rounds++;
        twice |= once & options;
        once |= options;
      }
      const spare = countOf(once) - rounds;
      if (spare < 0) return false;
      // With no opponent to spare, one who fits only one round has to be met in it.
      if (spare === 0 && once !== twice && fewest > 1) {
        const only = 1 << highestOf(once ^ twice);
        fewest = 1;
        tightest = [open.findIndex((_, round) => (this.optionsOf(round, player) & only) !== 0), player, only];
      }
    }
    return tightest;
  }

  private pickFrom(options: number): number {
    this.order = (this.order * 48_271) % 0x7fffffff;
    let left = options;
    for (let skipped = this.order % countOf(options); skipped > 0; skipped--) left &= left - 1;
    return highestOf(left & -left);
  }

  /** Unless it succeeds, it leaves all as it was. */
  private extend(): boolean {
    if (this.steps >= this.stopAt) return false;
    this.steps++;
    const tightest = this.tightest();
    if (typeof tightest === "boolean") return tightest;
    const [round, player, options] = tightest;
    const opponent = this.pickFrom(options);
    this.toggle(round, player, opponent);
    if (this.extend()) {
      if (round === 0) this.firstRound.push([player, opponent]);
      return true;
    }
    this.toggle(round, player, opponent);
    if (countOf(options) === 1) return false;

    // What fails in an empty round fails in each empty round of its kind.
    const isEmpty = (each: number): boolean => this.open[each] === at(this.demands, each).due;
    const isEquivalent = (each: number): boolean =>
      isEmpty(each) && this.kinds[each] === this.kinds[round] && (this.optionsOf(each, player) >> opponent) % 2 === 1;
    const rounds = isEmpty(round) ? [...this.kinds.keys()].filter(isEquivalent) : [round];
    this.toggleBan(rounds, player, opponent);
    if (this.extend()) return true;
    this.toggleBan(rounds, player, opponent);
    return false;
  }
}
