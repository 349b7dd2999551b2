// Changes a draft until nobody is passed over. Every change seats a unit, and unseats only some who have waited less.
import { hopesIn } from "./hopes.js";
import { type Ground, Search, type Standing } from "./search.js";
import { Shelves } from "./shelves.js";
import { NONE, shortestWait } from "./units.js";

/** What a tick may spend on seats in other matches. Looking at a neighbour is a step, and a search is many. */
const MAX_STEPS = 200_000;
/** For one unit, so that one who fits nowhere leaves steps for the others. */
const MAX_NEIGHBOURS = 2_000;
const MAX_MATCHES_TRIED = 16;

const UNOPPOSED = 1;
const UNMATCHABLE = 2;

class Tables {
  /** A match that was broken up leaves a hole. */
  readonly matches: (number[] | undefined)[] = [];
  /** Why each unit was last left waiting. */
  readonly failures: Uint8Array;
  private readonly longestWaits: number[] = [];
  private readonly shortestWaits: number[] = [];
  private readonly matchOf: Int32Array;
  private readonly searchSteps: number;
  private readonly hopes: Uint8Array;
  private readonly waiting: Shelves;
  private readonly amongWaiting: Search;
  steps = MAX_STEPS;

  constructor(
    private readonly ground: Ground,
    private readonly size: number,
    draft: readonly number[][],
  ) {
    const { length } = ground.units.sizes;
    this.failures = new Uint8Array(length);
    this.searchSteps = 40 + 4 * size + 20 * ground.units.kinds.length;
    this.hopes = hopesIn(ground, size);
    this.matchOf = new Int32Array(length).fill(NONE);
    for (const match of draft) this.record(match);
    this.waiting = new Shelves(ground.units, (unit) => this.matchOf[unit] === NONE && this.hopes[unit] === 1);
    this.amongWaiting = new Search(ground, this.waiting);
  }

  /** Each who waits gets a match of others who wait, or seats in a match from those who have waited less. */
  offerSeats(): void {
    const { byClaim, byRating } = this.ground.units;
    const places = new Uint32Array(byRating.length);
    for (let place = 0; place < places.length; place++) places[byRating[place] as number] = place;
    for (let rank = 0; rank < byClaim.length && this.steps > 0; rank++) {
      const unit = byClaim[rank] as number;
      if (this.matchOf[unit] !== NONE || this.hopes[unit] === 0) continue;
      this.steps -= this.searchSteps;
      const match = this.amongWaiting.around([unit]);
      if (match) this.seat(match);
      else this.joinNear(unit, places[unit] as number);
    }
  }

  /** Each who waits gets a match if there is one, at the cost of any in which all have waited less. */
  insist(): void {
    const { ground, matchOf, failures } = this;
    const { units, patience } = ground;
    let wait = 0;
    const standing =
      (wall: number) =>
      (unit: number): Standing => {
        const match = matchOf[unit] as number;
        if (match !== NONE) return (this.longestWaits[match] as number) >= wait ? "gone" : "free";
        return (failures[unit] as number) >= wall ? "wall" : "free";
      };
    const open = new Shelves(units, (unit) => this.hopes[unit] === 1);
    const [search, withAnyGap] = [
      new Search(ground, open, standing(UNOPPOSED)),
      new Search(ground, open, standing(UNMATCHABLE), false),
    ];
    const hasGap = patience.gapAt(0) < patience.gapAt(Infinity);
    failures.fill(0);
    for (let rank = 0; rank < units.byClaim.length; rank++) {
      const unit = units.byClaim[rank] as number;
      if (matchOf[unit] !== NONE || this.hopes[unit] === 0) continue;
      wait = units.waits[unit] as number;
      const match = search.around([unit]);
      if (match === undefined) failures[unit] = hasGap && withAnyGap.around([unit]) ? UNOPPOSED : UNMATCHABLE;
      else if (match.every((member) => matchOf[member] === NONE)) this.seat(match);
      // Each match that is broken up sends more units searching, so none is if that can be helped.
      else this.seat(this.amongWaiting.around([unit]) ?? match);
    }
  }

  private joinNear(unit: number, place: number): void {
    const { units, patience } = this.ground;
    const { byRating, ratings, waits } = units;
    const widest = patience.spreadAfter(waits[unit] as number);
    const rating = ratings[unit] as number;
    const tried: number[] = [];
    for (let below = place - 1, above = place + 1; above - below < MAX_NEIGHBOURS; this.steps--) {
      const down = below < 0 ? Infinity : rating - (ratings[byRating[below] as number] as number);
      const up = above === byRating.length ? Infinity : (ratings[byRating[above] as number] as number) - rating;
      if (Math.min(down, up) > widest) return;
      const match = this.matchOf[byRating[down < up ? below-- : above++] as number] as number;
      if (match === NONE || (this.shortestWaits[match] as number) >= (waits[unit] as number)) continue;
      if (tried.includes(match)) continue;
      if (this.join(unit, match) || tried.push(match) === MAX_MATCHES_TRIED) return;
    }
  }

  private join(unit: number, match: number): boolean {
    const { waits, sizes } = this.ground.units;
    const [required, younger] = [[unit], [] as number[]];
    for (const member of this.matches[match] as number[])
      ((waits[member] as number) < (waits[unit] as number) ? younger : required).push(member);
    this.steps -= this.size;
    if (younger.reduce((seats, member) => seats + (sizes[member] as number), 0) < (sizes[unit] as number)) return false;
    this.steps -= this.searchSteps;
    for (const member of younger) this.waiting.add(member);
    const joined = this.amongWaiting.around(required);
    for (const member of younger) this.waiting.remove(member);
    if (joined) this.seat(joined);
    return joined !== undefined;
  }

  /** Breaks up the matches that its units were in. */
  private seat(match: number[]): void {
    const { matchOf, matches, waiting } = this;
    for (const unit of match) {
      const old = matchOf[unit] as number;
      if (old === NONE) continue;
      for (const member of matches[old] as number[]) {
        matchOf[member] = NONE;
        waiting.add(member);
      }
      matches[old] = undefined;
    }
    for (const unit of match) waiting.remove(unit);
    this.record(match);
  }

  private record(match: number[]): void {
    let longest = 0;
    for (const unit of match) {
      this.matchOf[unit] = this.matches.length;
      longest = Math.max(longest, this.ground.units.waits[unit] as number);
    }
    this.matches.push(match);
    this.longestWaits.push(longest);
    this.shortestWaits.push(shortestWait(this.ground.units, match));
  }
}

/** `unopposed` are the parties that only the gap of party size has kept waiting. */
export function serve(ground: Ground, size: number, draft: number[][]): { matches: number[][]; unopposed: number[] } {
  const { sizes } = ground.units;
  if (draft.reduce((seated, { length }) => seated + length, 0) === sizes.length)
    return { matches: draft, unopposed: [] };
  const tables = new Tables(ground, size, draft);
  // The round ends with the step that has no budget, so its guarantee holds wherever the rounds stop.
  for (let made = NONE; made < tables.matches.length && tables.steps > 0; tables.steps -= sizes.length) {
    const isFirst = made === NONE;
    made = tables.matches.length;
    tables.offerSeats();
    if (isFirst || made < tables.matches.length) tables.insist();
  }
  const unopposed: number[] = [];
  for (let unit = ground.units.starts[2] as number; unit < sizes.length; unit++)
    if (tables.failures[unit] === UNOPPOSED) unopposed.push(unit);
  return { matches: tables.matches.filter((match) => match !== undefined), unopposed };
}
