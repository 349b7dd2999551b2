// Deals each pot's entrants into its seats, so that all assignments that keep the sizes, the pots and the fixed entrants
// are equally likely. It knows nothing of limits.
import { at, range } from "../../core/list.js";
import type { Stream } from "../../one-off/rules/stream.js";
import { type Budget, MAX_COUNTED_ENTRANTS, takeCensus } from "./census.js";
import { type GroupRules, orderOf, type Pot } from "./model.js";

/** One try. It tells `place` each entrant's group until that says false, and gives whether it got to the end. */
export type Proposal = (stream: Stream, place: (entrant: number, group: number) => boolean) => boolean;

class Seats {
  /** How many groups get one fewer of this pot than the others. */
  readonly blanks: number;
  /** By group, before any is made short. */
  private readonly free: number[];
  private readonly mostFree: number;
  private readonly seats: Int32Array;
  /** The same each time, if no group is short. */
  private laid: Int32Array | undefined;
  private left = 0;

  constructor(size: number, groups: number, fixedIn: readonly number[]) {
    const most = Math.ceil(size / groups);
    this.blanks = most * groups - size;
    this.free = range(groups).map(() => most);
    for (const group of fixedIn) this.free[group] = at(this.free, group) - 1;
    this.mostFree = this.free.reduce((one, other) => Math.max(one, other));
    this.seats = new Int32Array(size - fixedIn.length);
  }

  /**
   * Lays the seats out by group. A group with fewer free seats is short in fewer assignments, in just that proportion,
   * so the try is given up that much more often.
   */
  lay(short: readonly number[], stream: Stream): boolean {
    this.left = this.seats.length;
    if (this.laid) {
      this.seats.set(this.laid);
      return true;
    }
    const free = [...this.free];
    for (const group of short) {
      if (at(free, group) < this.mostFree && stream.below(this.mostFree) >= at(free, group)) return false;
      free[group] = at(free, group) - 1;
    }
    let seat = 0;
    for (let group = 0; group < free.length; group++) this.seats.fill(group, seat, (seat += at(free, group)));
    if (this.blanks === 0) this.laid = this.seats.slice();
    return true;
  }

  /** The last seat takes the place of the one that is drawn. */
  draw(stream: Stream): number {
    const seat = stream.below(this.left--);
    const group = this.seats[seat] as number;
    this.seats[seat] = this.seats[this.left] as number;
    return group;
  }
}

/**
 * Which groups are short of each pot. Where several pots have blanks, those have to be spread so that the groups come
 * out even, and that is a draw of groups itself, with the blanks for entrants.
 */
function shortGroups(
  pots: readonly Seats[],
  groups: number,
  budget: Budget,
): ((stream: Stream) => number[][]) | undefined {
  if (pots.filter(({ blanks }) => blanks > 0).length <= 1)
    return (stream) => pots.map(({ blanks }) => (blanks === 0 ? [] : stream.shuffle(range(groups)).slice(0, blanks)));

  if (pots.reduce((sum, { blanks }) => sum + blanks, 0) > MAX_COUNTED_ENTRANTS) return undefined;
  const potOf: number[] = [];
  const potsOfBlanks = pots.map(({ blanks }, pot): Pot => ["", range(blanks).map(() => potOf.push(pot) - 1)]);
  const census = takeCensus(potOf.length, { groups, pots: potsOfBlanks, limits: [], fixed: [] }, budget);
  return (
    census &&
    ((stream) => {
      const short = pots.map((): number[] => []);
      census.walk(stream.bigBelow(census.count), (blank, group) => at(short, at(potOf, blank)).push(group) > 0);
      return short;
    })
  );
}

/** Undefined if the pots' blanks are too many to spread. `steps` is what a try costs before anybody is placed. */
export function dealer(
  size: number,
  rules: GroupRules,
  budget: Budget,
): { propose: Proposal; steps: number } | undefined {
  const { groups, fixed } = rules;
  const members = rules.pots.length > 0 ? rules.pots.map(([, each]) => each) : [range(size)];
  const [fixedIn, potOf] = [new Map(fixed), new Array<Seats>(size)];
  const pots = members.map((each) => {
    const seats = new Seats(
      each.length,
      groups,
      each.flatMap((entrant) => fixedIn.get(entrant) ?? []),
    );
    for (const entrant of each) potOf[entrant] = seats;
    return seats;
  });
  const [order, drawShort] = [orderOf(size, rules), shortGroups(pots, groups, budget)];
  const uneven = pots.filter(({ blanks }) => blanks > 0);
  const blanksCounted = uneven.length > 1 ? uneven.reduce((sum, { blanks }) => sum + blanks, 0) : 0;
  return (
    drawShort && {
      steps: 2 * pots.length + size / 64 + groups * (2 * uneven.length + blanksCounted),
      propose: (stream, place) =>
        drawShort(stream).every((short, pot) => at(pots, pot).lay(short, stream)) &&
        order.every((entrant) => place(entrant, (potOf[entrant] as Seats).draw(stream))),
    }
  );
}
