import { at } from "../../../core/list.js";
import { CheapestMatching, type Edge } from "./cheapest.js";

/** A whole number from 0 to 10^8, which keeps every sum for some hundred vertices exact. `one` is less than `other`. */
export type Criterion = (one: number, other: number) => number;

/**
 * The perfect matchings that are best by the criteria so far. Weighing one criterion at a time keeps the numbers
 * small, where a single weight for them all would need long integers.
 */
export class Optima {
  /** The optima are the cheapest matchings of these, less the pairs that are settled. */
  private edges: Edge[] = [];
  /** One of the optima. */
  private mates: Int32Array | undefined;

  /** A perfect matching must exist. */
  constructor(
    private readonly size: number,
    mayMatch: (one: number, other: number) => boolean,
  ) {
    for (let one = 0; one < size; one++)
      for (let other = one + 1; other < size; other++)
        if (mayMatch(one, other)) this.edges.push({ one, other, cost: 0 });
  }

  /** Keeps those with the least sum by this criterion. */
  narrow(criterion: Criterion): void {
    const costs = this.edges.map(({ one, other }) => criterion(one, other));
    const most = costs.reduce((greatest, cost) => Math.max(greatest, cost), 0);
    if (most === 0) return;
    const outweighs = (most * this.size) / 2 + 1;
    this.edges.forEach((edge, index) => (edge.cost = edge.cost * outweighs + (costs[index] ?? 0)));
    this.solve();
  }

  /** Matches a vertex for good with the first of `wanted` that it has in any optimum. They must include all such. */
  settle(vertex: number, wanted: readonly number[]): number {
    const turns = new Map(wanted.map((other, turn) => [other, turn]));
    const turnOf: Criterion = (one, other) =>
      one === vertex || other === vertex ? (turns.get(one + other - vertex) ?? 0) : 0;
    const costs = this.costsAt(vertex);
    const first = wanted.find((other) => costs.has(other)) as number;
    if (!this.swapTo(vertex, first)) this.narrow(turnOf);
    const mate = at(this.mates as Int32Array, vertex);
    this.edges = this.edges.filter(
      ({ one, other }) => one !== vertex && one !== mate && other !== vertex && other !== mate,
    );
    return mate;
  }

  private solve(): Int32Array {
    const cheapest = new CheapestMatching(this.size, this.edges);
    this.edges = cheapest.reduceEdges();
    return (this.mates = cheapest.mates);
  }

  private costsAt(vertex: number): Map<number, number> {
    const costs = new Map<number, number>();
    for (const { one, other, cost } of this.edges)
      if (one === vertex || other === vertex) costs.set(one + other - vertex, cost);
    return costs;
  }

  /** Most choices need no search: the two who are displaced can have each other, at the same cost. */
  private swapTo(one: number, other: number): boolean {
    const mates = this.mates ?? this.solve();
    const [left, alsoLeft] = [at(mates, one), at(mates, other)];
    if (left === other) return true;
    const [ofOne, ofAlsoLeft] = [this.costsAt(one), this.costsAt(alsoLeft)];
    const costOf = (first: number, second: number): number =>
      (ofOne.get(first) ?? Infinity) + (ofAlsoLeft.get(second) ?? Infinity);
    if (costOf(other, left) > costOf(left, other)) return false;
    [mates[one], mates[other], mates[left], mates[alsoLeft]] = [other, one, alsoLeft, left];
    return true;
  }
}
