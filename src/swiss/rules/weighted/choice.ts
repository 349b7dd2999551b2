// The choice of a round among few enough players to weigh every pair. A seat is a place in their list, and in an odd
// list one more seat stands for the bye.
import { at, range } from "../../../core/list.js";
import type { Field } from "../field.js";
import { candidates } from "../grouped.js";
import { mayMeet } from "../matching/graph.js";
import { type Criterion, Optima } from "../matching/optima.js";
import { CRITERIA, type Standing } from "./criteria.js";

export type Pair = [number, number];

export class Choice {
  readonly seats: number[];
  readonly criteria: Criterion[];

  /** `ranks` is in order, and has a standing for each. */
  constructor(
    private readonly field: Field,
    readonly ranks: readonly number[],
    standings: readonly Standing[],
  ) {
    this.seats = range(ranks.length + (ranks.length % 2));
    this.criteria = CRITERIA.map(({ match, bye }) => (one, other) => {
      const [higher, lower] = [standings[one] as Standing, standings[other]];
      return (lower === undefined ? bye?.(higher) : match?.(higher, lower)) ?? 0;
    });
  }

  /** `one` is less than `other`. */
  mayMatch(one: number, other: number): boolean {
    const [higher, lower] = [at(this.ranks, one), this.ranks[other]];
    return lower === undefined ? !at(this.field.entrants, higher).hadBye : mayMeet(this.field, higher, lower);
  }

  /** Between equal rounds: the open seat that chooses next, and whom it may have, the most wanted first. */
  nextToChoose(open: readonly number[]): [seat: number, wanted: number[]] {
    const { field, ranks } = this;
    const bye = ranks.length;
    if (open.includes(bye)) return [bye, open.filter((seat) => seat !== bye && this.mayMatch(seat, bye)).reverse()];
    const unpaired = open.map((seat) => at(ranks, seat));
    return [at(open, 0), [...candidates(field, unpaired)].map((rank) => ranks.indexOf(rank))];
  }

  /** A legal round must exist. */
  best(): Pair[] {
    const optima = new Optima(this.seats.length, (one, other) => this.mayMatch(one, other));
    for (const criterion of this.criteria) optima.narrow(criterion);
    const pairs: Pair[] = [];
    for (let open = this.seats; open.length > 0;) {
      const [seat, wanted] = this.nextToChoose(open);
      const mate = optima.settle(seat, wanted);
      pairs.push([seat, mate]);
      open = open.filter((other) => other !== seat && other !== mate);
    }
    return pairs;
  }
}
