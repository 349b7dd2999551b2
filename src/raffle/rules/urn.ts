import { at } from "../../core/list.js";

/** The entrants' tickets in a row, as a Fenwick tree: finding a ticket's holder takes log N steps, as does taking theirs out. */
export class Urn {
  /** Node n, counted from 1, has the sum of the `n & -n` entrants that end with entrant n - 1. */
  private readonly sums: bigint[];
  total = 0n;

  constructor(readonly tickets: readonly bigint[]) {
    this.sums = [0n, ...tickets];
    for (let node = 1; node < this.sums.length; node++) {
      const parent = node + (node & -node);
      if (parent < this.sums.length) this.sums[parent] = at(this.sums, parent) + at(this.sums, node);
      else this.total += at(this.sums, node);
    }
  }

  /** Tickets are numbered from 0, among those that are still in. */
  holderOf(ticket: bigint): number {
    let [passed, left] = [0, ticket];
    for (let step = 1 << (31 - Math.clz32(this.tickets.length)); step > 0; step >>= 1) {
      const sum = this.sums[passed + step];
      if (sum === undefined || sum > left) continue;
      left -= sum;
      passed += step;
    }
    return passed;
  }

  takeOut(entrant: number): void {
    this.add(entrant, -at(this.tickets, entrant));
  }

  putBack(entrant: number): void {
    this.add(entrant, at(this.tickets, entrant));
  }

  private add(entrant: number, tickets: bigint): void {
    this.total += tickets;
    for (let node = entrant + 1; node < this.sums.length; node += node & -node)
      this.sums[node] = at(this.sums, node) + tickets;
  }
}
