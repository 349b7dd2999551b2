// Counts the assignments that keep some rules, and finds the one with a given number. It is the recursive method of
// Nijenhuis and Wilf, with groups that are alike counted once.
import { at, range } from "../../core/list.js";
import { canBeBroken, evenQuota, type GroupRules, orderOf, quotaOf, quotasByEntrant } from "./model.js";
import { HOPELESS, type Turn, turnsOf } from "./needs.js";

/** Counting goes one call deeper for each, and a browser's worker has a small stack. */
export const MAX_COUNTED_ENTRANTS = 1_280;

/** Fewer than the first half of a surrogate pair, so that a state can be written as text. */
const MAX_KINDS = 50_000;

/** What is done for each state besides going through its groups, and for each quota of a new kind of group, in steps. */
const [STEPS_A_STATE, STEPS_A_QUOTA] = [20, 30];

/** All the ways to go on from one state. */
interface Ways {
  count: bigint;
  /** By the kind of group that the next entrant joins. */
  next: (Ways | undefined)[];
}

const [NO_WAY, ONE_WAY]: [Ways, Ways] = [
  { count: 0n, next: [] },
  { count: 1n, next: [] },
];

/** Steps of work that are left. It is shared by all that must end soon together. */
export interface Budget {
  steps: number;
}

/** Undefined once the budget is spent. With `anyWillDo` it stops at the first way that it finds. */
function countWays(
  first: Turn,
  start: Uint16Array,
  quotas: number,
  budget: Budget,
  anyWillDo: boolean,
): Ways | undefined {
  const known = new Map<Turn, Map<string, Ways>>();

  function successor(turn: Turn, kinds: Uint16Array, joined: number): Uint16Array | undefined {
    const next = new Uint16Array(kinds.length);
    for (let group = 0; group < kinds.length; group++) {
      const kind = turn.after(at(kinds, group))[group === joined ? 1 : 0];
      if (kind === HOPELESS) return undefined;
      next[group] = kind;
    }
    return next.sort();
  }

  function waysFrom(turn: Turn, kinds: Uint16Array): Ways | undefined {
    const { next: nextTurn } = turn;
    if (nextTurn === undefined) return ONE_WAY;
    const states = known.get(nextTurn) ?? new Map<string, Ways>();
    known.set(nextTurn, states);
    const ways: Ways = { count: 0n, next: [] };
    for (
      let group = 0;
      group < kinds.length && !(anyWillDo && ways.count > 0n);
      group = kinds.lastIndexOf(at(kinds, group)) + 1
    ) {
      const kind = at(kinds, group);
      const kindsBefore = nextTurn.kindCount;
      const next = turn.after(kind)[1] === HOPELESS ? undefined : successor(turn, kinds, group);
      budget.steps -=
        (nextTurn.kindCount - kindsBefore) * quotas * STEPS_A_QUOTA + (next ? kinds.length + STEPS_A_STATE : 1);
      if (budget.steps < 0 || nextTurn.kindCount > MAX_KINDS) return undefined;
      if (next === undefined) continue;
      const key = String.fromCharCode.apply(null, next as unknown as number[]);
      const further = states.get(key) ?? (turn.leavesTooFew(next) ? NO_WAY : waysFrom(nextTurn, next));
      if (further === undefined) return undefined;
      states.set(key, further);
      ways.next[kind] = further;
      ways.count += further.count * BigInt(kinds.lastIndexOf(kind) - group + 1);
    }
    return ways.count === 0n ? NO_WAY : ways;
  }

  return waysFrom(first, start.toSorted());
}

/** The assignments that keep some rules. They are numbered by the group of the first in `order`, then of the second, and so on. */
export interface Census {
  count: bigint;
  /** Tells `place` each entrant's group in one assignment, until it says false. Gives whether it never did. */
  walk(number: bigint, place: (entrant: number, group: number) => boolean): boolean;
}

function take(size: number, rules: GroupRules, budget: Budget, anyWillDo: boolean): Census | undefined {
  const { groups, pots, limits, fixed } = rules;
  const quotas = [
    ...[range(size), ...pots.map(([, members]) => members)].map((members) => evenQuota(members, groups)),
    ...limits.map(quotaOf).filter(canBeBroken),
  ];
  budget.steps -= (size + groups * STEPS_A_QUOTA) * quotas.length;
  if (size > MAX_COUNTED_ENTRANTS || budget.steps < 0) return undefined;

  const [order, own] = [orderOf(size, rules), quotasByEntrant(size, quotas)];
  const first = turnsOf(
    order.map((entrant) => at(own, entrant)),
    quotas,
  );
  const start = range(groups).map((group) => {
    const held = fixed.flatMap(([entrant, where]) => (where === group ? at(own, entrant) : []));
    return first.kindOf(
      quotas.map(({ least, most }, quota) => {
        const count = held.filter((each) => each === quota).length;
        return [least - count, most - count];
      }),
    );
  });
  const all = start.includes(HOPELESS)
    ? NO_WAY
    : countWays(first, Uint16Array.from(start), quotas.length, budget, anyWillDo);
  if (all === undefined) return undefined;

  return {
    count: all.count,
    walk(number, place) {
      const kinds = [...start];
      let [turn, ways, rest] = [first, all, number];
      for (const entrant of order) {
        let group = 0;
        for (; ; group++) {
          const count = ways.next[at(kinds, group)]?.count;
          if (count === undefined) continue;
          if (rest < count) break;
          rest -= count;
        }
        if (!place(entrant, group)) return false;
        ways = ways.next[at(kinds, group)] as Ways;
        for (let each = 0; each < groups; each++) kinds[each] = turn.after(at(kinds, each))[each === group ? 1 : 0];
        turn = turn.next as Turn;
      }
      return true;
    },
  };
}

/** Undefined if there is too much to count. */
export function takeCensus(size: number, rules: GroupRules, budget: Budget): Census | undefined {
  return take(size, rules, budget, false);
}

/** Whether any assignment keeps the rules. Undefined if that cannot be told within the budget. */
export function isPossible(size: number, rules: GroupRules, budget: Budget): boolean | undefined {
  const count = take(size, rules, budget, true)?.count;
  return count === undefined ? undefined : count > 0n;
}
