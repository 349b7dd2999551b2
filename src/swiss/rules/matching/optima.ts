import { at, range } from "../../../core/list.js";
import { CheapestMatching, type Costs } from "./cheapest.js";

/** A whole number from 0 to 10^8, which keeps every sum for some hundred vertices exact. `one` is less than `other`. */
export type Criterion = (one: number, other: number) => number;

/**
 * The perfect matchings that are best by the criteria so far. Weighing one criterion at a time keeps the numbers
 * small, where a single weight for them all would need long integers.
 */
export class Optima {
  /** The vertices that are not settled. The other fields go by the places in this list. */
  private open: number[];
  /** The optima are the cheapest matchings at these costs. */
  private costs: Costs;
  private mates: number[] | undefined;

  /** A perfect matching must exist. */
  constructor(size: number, mayMatch: (one: number, other: number) => boolean) {
    this.open = range(size);
    this.costs = this.open.map((one) =>
      new Float64Array(size).map((_, other) =>
        one !== other && mayMatch(Math.min(one, other), Math.max(one, other)) ? 0 : Infinity,
      ),
    );
  }

  /** Keeps those with the least sum by this criterion. */
  narrow(criterion: Criterion): void {
    const { open, costs } = this;
    const weighed = costs.map((row) => row.slice());
    const eachEdge = (value: (one: number, other: number) => number): void => {
      weighed.forEach((row, one) => {
        for (let other = one + 1; other < row.length; other++)
          if (row[other] !== Infinity) row[other] = (weighed[other] as Float64Array)[one] = value(one, other);
      });
    };
    let most = 0;
    eachEdge((one, other) => {
      const cost = criterion(open[one] ?? 0, open[other] ?? 0);
      most = Math.max(most, cost);
      return cost;
    });
    if (most === 0 && this.mates) return;
    const outweighs = (most * open.length) / 2 + 1;
    eachEdge((one, other) => (costs[one]?.[other] ?? 0) * outweighs + (weighed[one]?.[other] ?? 0));
    const cheapest = new CheapestMatching(weighed);
    this.costs = cheapest.equivalentCosts();
    this.mates = [...cheapest.mates];
  }

  /** Matches a vertex for good with the first of `wanted` that it has in any optimum. They must include all such. */
  settle(vertex: number, wanted: readonly number[]): number {
    const place = this.open.indexOf(vertex);
    const first = wanted.map((other) => this.open.indexOf(other)).find((other) => this.cost(place, other) < Infinity);
    if (!this.swapTo(place, first as number)) {
      const turns = new Map(wanted.map((other, turn) => [other, turn]));
      this.narrow((one, other) => (one === vertex || other === vertex ? (turns.get(one + other - vertex) ?? 0) : 0));
    }
    return this.takeOut(place);
  }

  private cost(one: number, other: number): number {
    return this.costs[one]?.[other] ?? Infinity;
  }

  /** Most choices need no search: the two who are displaced can have each other, at the same cost. */
  private swapTo(one: number, other: number): boolean {
    const { mates } = this;
    if (mates === undefined) return false;
    const [left, alsoLeft] = [at(mates, one), at(mates, other)];
    if (left === other) return true;
    if (this.cost(one, other) + this.cost(left, alsoLeft) > this.cost(one, left) + this.cost(other, alsoLeft))
      return false;
    [mates[one], mates[other], mates[left], mates[alsoLeft]] = [other, one, alsoLeft, left];
    return true;
  }

  /** With its mate, which it gives. */
  private takeOut(place: number): number {
    const mates = this.mates as number[];
    const mate = at(mates, place);
    const [low, high] = [Math.min(place, mate), Math.max(place, mate)];
    const stays = (_: unknown, index: number): boolean => index !== low && index !== high;
    const vertex = at(this.open, mate);
    this.open = this.open.filter(stays);
    this.mates = mates.filter(stays).map((other) => other - Number(other > low) - Number(other > high));
    this.costs = this.costs.filter(stays).map((row) =>
      row
        .copyWithin(high, high + 1)
        .copyWithin(low, low + 1)
        .subarray(0, -2),
    );
    return vertex;
  }
}
