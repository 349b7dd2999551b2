// What a group still needs and still has room for, as the entrants are placed one by one. Two groups that are alike in
// this have the same futures, which is what makes the assignments countable.
import { at } from "../../core/list.js";
import type { Quota } from "./model.js";

/** For each quota, how many more it needs and how many more it can take. The first quota is the group's size. */
type Needs = readonly (readonly [need: number, room: number])[];

/** A group that can no longer be completed. */
export const HOPELESS = -1;

/** The kinds of group that there can be before one entrant's turn, numbered as they are met. */
export class Turn {
  private readonly kinds: Needs[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly successors: [passed: number, taken: number][] = [];

  /** `left` has how many of each quota are still to be placed, and `own` the quotas of the entrant whose turn it is. */
  constructor(
    private readonly left: readonly number[],
    private readonly own: readonly number[] = [],
    readonly next?: Turn,
  ) {}

  get kindCount(): number {
    return this.kinds.length;
  }

  /** Room that can never be used is forgotten, so that more groups are alike. */
  kindOf(needs: Needs): number {
    const seats = needs[0]?.[1] ?? 0;
    const clipped = needs.map(
      ([need, room], quota) => [Math.max(need, 0), Math.min(room, seats, at(this.left, quota))] as const,
    );
    if (clipped.some(([need, room]) => need > room)) return HOPELESS;
    const key = clipped.join();
    if (!this.numbers.has(key)) this.numbers.set(key, this.kinds.push(clipped) - 1);
    return this.numbers.get(key) as number;
  }

  /** What a group is at the next turn: if the entrant goes elsewhere, and if it takes them. */
  after(kind: number): readonly [passed: number, taken: number] {
    const known = this.successors[kind];
    if (known) return known;
    const [needs, next] = [at(this.kinds, kind), this.next as Turn];
    const taken = needs.map((each, quota) => (this.own.includes(quota) ? ([each[0] - 1, each[1] - 1] as const) : each));
    return (this.successors[kind] = [next.kindOf(needs), next.kindOf(taken)]);
  }

  /** Whether these groups of the next turn need more of the entrant's like than are left. */
  leavesTooFew(kinds: Uint16Array): boolean {
    const next = this.next as Turn;
    return this.own.some((quota) => {
      let needed = 0;
      for (const kind of kinds) needed += at(at(next.kinds, kind), quota)[0];
      return needed > at(next.left, quota);
    });
  }
}

/** The first of the turns of these entrants, each given by its quotas. */
export function turnsOf(entrants: readonly (readonly number[])[], quotas: readonly Quota[]): Turn {
  const left = quotas.map(() => 0);
  let turn = new Turn([...left]);
  for (const own of entrants.toReversed()) {
    for (const quota of own) left[quota] = at(left, quota) + 1;
    turn = new Turn([...left], own, turn);
  }
  return turn;
}
