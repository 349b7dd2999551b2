// Solo tickets under `balanced`: the most matches, then the longest waits, then the least spread, then the lots.
//
// Under one tolerance, some best choice has matches that do not overlap in the line. A match may pass over tickets
// between its ends, but fewer than would make a match themselves. So a dynamic programme over the line finds it.
import { type Line, lotOf, picked, waitOf } from "./line.js";
import { StrongestClaims } from "./strongest.js";
import type { QueuedTicket } from "./ticket.js";

/** The spread that a ticket accepts after waiting so many milliseconds. It never shrinks. */
export type Tolerance = (wait: number) => number;

export const NO_MATCH = -1;

type Columns = Record<"ratings" | "claims", ArrayLike<number>>;

/** The best choice for each start of the line. */
class Plans {
  readonly matches: Int32Array;
  /** Where the match begins that ends such a start. */
  readonly lastMatchFrom: Int32Array;
  private readonly waits: Float64Array;
  private readonly spreads: Float64Array;
  private readonly lots: Float64Array;

  constructor(length: number) {
    this.matches = new Int32Array(length + 1);
    this.lastMatchFrom = new Int32Array(length + 1).fill(NO_MATCH);
    [this.waits, this.spreads, this.lots] = [
      new Float64Array(length + 1),
      new Float64Array(length + 1),
      new Float64Array(length + 1),
    ];
  }

  /** Takes the plan for `from` with this added as the plan for `to`, if that is better. */
  extend(from: number, to: number, matches: number, waits: number, spread: number, lots: number): void {
    const allMatches = (this.matches[from] as number) + matches;
    const allWaits = (this.waits[from] as number) + waits;
    const allSpreads = (this.spreads[from] as number) + spread;
    const allLots = (this.lots[from] as number) + lots;
    const gain =
      allMatches - (this.matches[to] as number) ||
      allWaits - (this.waits[to] as number) ||
      (this.spreads[to] as number) - allSpreads ||
      allLots - (this.lots[to] as number);
    if (gain <= 0) return;
    this.matches[to] = allMatches;
    this.waits[to] = allWaits;
    this.spreads[to] = allSpreads;
    this.lots[to] = allLots;
    this.lastMatchFrom[to] = matches === 0 ? NO_MATCH : from;
  }
}

/** How many matches of neighbours the narrowest tolerance allows. No plan with fewer need be followed. */
function matchesAtLeast({ ratings }: Columns, size: number, narrowest: number): number {
  let matches = 0;
  for (let first = 0; first + size <= ratings.length; first++) {
    if ((ratings[first + size - 1] as number) - (ratings[first] as number) > narrowest) continue;
    matches++;
    first += size - 1;
  }
  return matches;
}

export function plan(line: Columns, size: number, tolerance: Tolerance): Plans {
  const { ratings, claims } = line;
  const { length } = ratings;
  const [plans, between, narrowest] = [new Plans(length), new StrongestClaims(size - 2), tolerance(0)];
  const enough = matchesAtLeast(line, size, narrowest);
  for (let first = 0; first < length; first++) {
    plans.extend(first, first + 1, 0, 0, 0, 0);
    const stillNeeded = Math.max(enough - (plans.matches[first] as number) - 1, 0);
    const end = Math.min(first + 2 * size - 1, length - stillNeeded * size);
    if (first + size > end) continue;

    const firstClaim = claims[first] as number;
    between.clear();
    for (let last = first + 1; last < end; last++) {
      const spread = (ratings[last] as number) - (ratings[first] as number);
      if (spread > narrowest && spread > tolerance(waitOf(firstClaim))) break;
      const lastClaim = claims[last] as number;
      if (
        last - first >= size - 1 &&
        (spread <= narrowest || spread <= tolerance(waitOf(Math.min(lastClaim, between.weakest))))
      )
        plans.extend(
          first,
          last + 1,
          1,
          waitOf(firstClaim) + between.waits + waitOf(lastClaim),
          spread,
          lotOf(firstClaim) + between.lots + lotOf(lastClaim),
        );
      between.offer(lastClaim);
    }
  }
  return plans;
}

/** The weakest claims between the ends of a match that has too many. */
export function passedOver({ claims }: Columns, first: number, end: number, size: number): number[] {
  const between = Array.from({ length: end - first - 2 }, (_, index) => first + 1 + index);
  return between.sort((one, other) => (claims[one] as number) - (claims[other] as number)).slice(0, end - first - size);
}

function matchOnce(line: Line, size: number, tolerance: Tolerance): { matches: QueuedTicket[][]; rest: Line } {
  const { lastMatchFrom } = plan(line, size, tolerance);
  const [matches, left]: [QueuedTicket[][], number[]] = [[], []];
  for (let end = line.tickets.length; end > 0;) {
    const first = lastMatchFrom[end] as number;
    if (first === NO_MATCH) {
      left.push(--end);
      continue;
    }
    const span = line.tickets.slice(first, end);
    const skipped = span.length === size ? undefined : passedOver(line, first, end, size);
    if (skipped) left.push(...skipped);
    matches.push(skipped ? span.filter((_, index) => !skipped.includes(first + index)) : span);
    end = first;
  }
  return { matches: matches.reverse(), rest: picked(line, Uint32Array.from(left).sort()) };
}

/** Every member of a match accepts its spread, and no match can be made of those who are left. */
export function matchSolos(line: Line, size: number, tolerance: Tolerance): QueuedTicket[][] {
  const first = matchOnce(line, size, tolerance);
  const { matches } = first;
  let { rest } = first;
  // Patient tickets may lie far apart, with others between. Each width gets a pass of those who accept it.
  const widths = [...new Set(rest.claims.map((claim) => tolerance(waitOf(claim))))].sort((a, b) => a - b);
  for (const width of widths) {
    const { claims } = rest;
    const patient = picked(
      rest,
      [...claims.keys()].filter((place) => tolerance(waitOf(claims[place] as number)) >= width),
    );
    const pass = matchOnce(patient, size, () => width);
    for (const match of pass.matches) matches.push(match);
    rest = pass.rest;
  }
  return matches;
}
