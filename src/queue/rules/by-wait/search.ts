// Finds a legal match around given units, if there is one.
//
// A match is legal if at some level every member has reached that level, and its spread and gap are within the level's.
// For one level, only the nearest units of each size on either side of the given ones can matter.
import { LOTS } from "../line.js";
import type { Layout, Packing } from "./packing.js";
import type { Patience } from "./patience.js";
import type { Shelves } from "./shelves.js";
import { NONE, shortestWait, type Units } from "./units.js";

/** Levels that cannot help are jumped over, so few searches try more than three. */
const MAX_LEVELS = 100;
/** A match's worth of every size: 64 + 32 + 21 and so on. */
const MAX_FOUND = 280;

/** What the parts of a tick share. */
export interface Ground {
  units: Units;
  patience: Patience;
  packing: Packing;
}

/**
 * A `wall` has waited at least as long as the unit searched for, and is in no legal match. So no match reaches past it
 * with a unit of its size, whose seats it could take. That keeps a queue that cannot be matched quick.
 */
export type Standing = "free" | "gone" | "wall";

/** The units on one side of a rating, nearest first, found as they are asked for. */
class Flank {
  private readonly found = new Int32Array(MAX_FOUND);
  private count = 0;
  /** For each size: the next unit, and how many more can be of use. */
  private readonly heads = new Int32Array(65);
  private readonly wanted = new Int32Array(65);
  private anchor = NONE;
  private end = 0;
  private claim = 0;

  constructor(
    private readonly ground: Ground,
    private readonly shelves: Shelves,
    private readonly standing: (unit: number) => Standing,
    private readonly way: number,
  ) {}

  /** For units with at least this claim, as far as the rating `end`. */
  open(anchor: number, end: number, claim: number): void {
    this.anchor = anchor;
    this.end = end;
    this.claim = claim;
    this.count = 0;
  }

  start(size: number, from: number): void {
    this.wanted[size] = this.ground.packing.mostOf(size);
    this.advance(size, from);
  }

  at(index: number): number {
    const { found, heads, way } = this;
    const { kinds, ratings, sizes } = this.ground.units;
    if (index < this.count) return found[index] as number;
    let nearest = NONE;
    for (const size of kinds) {
      const head = heads[size] as number;
      if (head !== NONE && (nearest === NONE || way * ((ratings[head] as number) - (ratings[nearest] as number)) < 0))
        nearest = head;
    }
    if (nearest === NONE || way * ((ratings[nearest] as number) - this.end) > 0) return NONE;
    const size = sizes[nearest] as number;
    found[this.count++] = nearest;
    this.advance(size, --(this.wanted[size] as number) > 0 ? nearest + way : NONE);
    return nearest;
  }

  private advance(size: number, from: number): void {
    const { shelves, way, claim } = this;
    const { ratings, sizes } = this.ground.units;
    this.heads[size] = NONE;
    for (let unit = shelves.next(from, way, claim); unit !== NONE; unit = shelves.next(unit + way, way, claim)) {
      if (sizes[unit] !== size || way * ((ratings[unit] as number) - this.end) > 0) return;
      if (unit === this.anchor) continue;
      const standing = this.standing(unit);
      if (standing === "gone") {
        shelves.remove(unit);
        continue;
      }
      if (standing === "free") this.heads[size] = unit;
      else if (size === sizes[this.anchor]) this.end = (ratings[unit] as number) - way;
      return;
    }
  }
}

/** A match's units are among so many on each flank. */
interface Window {
  below: number;
  above: number;
  spread: number;
  layout: Layout;
}

export class Search {
  private readonly below: Flank;
  private readonly above: Flank;

  constructor(
    private readonly ground: Ground,
    private readonly shelves: Shelves,
    standing: (unit: number) => Standing = () => "free",
    private readonly mindsGap = true,
  ) {
    this.below = new Flank(ground, shelves, standing, -1);
    this.above = new Flank(ground, shelves, standing, 1);
  }

  /** A match with all of `required`, side after side. Only the first of them may be on the shelves. */
  around(required: readonly number[]): number[] | undefined {
    const { units, patience } = this.ground;
    const top = patience.levelAfter(shortestWait(units, required));
    const widest = patience.spreadAt(top);
    // Where the gap has several levels, the most lenient shows at once that none will do.
    const lenient = patience.gapAt(top);
    if (this.mindsGap && lenient > patience.gapAt(0) && !this.narrowest(required, 0, widest, lenient, widest))
      return undefined;
    for (let level = 0, tries = 0; level <= top && tries < MAX_LEVELS; tries++) {
      const gap = patience.gapAt(this.mindsGap ? level : Infinity);
      // A search that ignores the gap only asks whether there is a match.
      const enough = this.mindsGap ? 0 : patience.spreadAt(level);
      const window = this.narrowest(required, level * patience.period * LOTS, widest, gap, enough);
      if (window && window.spread <= patience.spreadAt(level)) return this.membersOf(window, required);
      if (gap < lenient) level++;
      else level = window ? patience.levelFor(window.spread) : Infinity;
    }
    return undefined;
  }

  /** Of those with at least this claim. It looks no further once a spread is narrow `enough`. */
  private narrowest(
    required: readonly number[],
    claim: number,
    widest: number,
    gap: number,
    enough: number,
  ): Window | undefined {
    const { units, packing } = this.ground;
    const { ratings, sizes } = units;
    const anchor = required[0] as number;
    let lowest = Infinity;
    let highest = -Infinity;
    for (const unit of required) {
      lowest = Math.min(lowest, ratings[unit] as number);
      highest = Math.max(highest, ratings[unit] as number);
    }
    if (highest - lowest > widest) return undefined;
    this.below.open(anchor, highest - widest, claim);
    this.above.open(anchor, lowest + widest, claim);
    for (const size of units.kinds) {
      const start = size === sizes[anchor] && required.length === 1 ? anchor : this.shelves.startOf(size, lowest);
      this.below.start(size, start - 1);
      this.above.start(size, start);
    }

    packing.reset();
    for (const unit of required) packing.require(sizes[unit] as number);
    let best: Window | undefined;
    let above = 0;
    while (!packing.solve(gap)) {
      const counted = above;
      above = this.count(this.above, above, above + 1 + (above >> 1));
      if (above > counted) continue;
      // Most searches that get here fail, and one packing of everybody shows it.
      const below = this.count(this.below, 0, MAX_FOUND);
      if (below === 0 || !packing.solve(gap)) return undefined;
      for (let index = 0; index < below; index++) packing.remove(sizes[this.below.at(index)] as number);
      break;
    }
    // The window slides down: it takes one more from below, and gives up above what it can do without.
    for (let below = 0, bottom = lowest; ;) {
      for (let layout = packing.solve(gap); layout; layout = packing.solve(gap)) {
        const spread = Math.max(highest, above > 0 ? (ratings[this.above.at(above - 1)] as number) : 0) - bottom;
        if (spread < (best?.spread ?? widest + 1)) best = { below, above, spread, layout };
        if (above === 0 || spread <= enough) return best;
        packing.remove(sizes[this.above.at(--above)] as number);
      }
      const unit = this.below.at(below++);
      if (unit === NONE) return best;
      bottom = ratings[unit] as number;
      if (best && highest - bottom >= best.spread) return best;
      packing.add(sizes[unit] as number);
    }
  }

  /** Gives these of a flank to the packing. Returns where it stopped. */
  private count(flank: Flank, from: number, to: number): number {
    const { packing, units } = this.ground;
    let index = from;
    for (let unit; index < to && (unit = flank.at(index)) !== NONE; index++) packing.add(units.sizes[unit] as number);
    return index;
  }

  /** Where the window has more of a size than are needed, those who have waited longest. */
  private membersOf({ below, above, layout }: Window, required: readonly number[]): number[] {
    const { sizes, claims } = this.ground.units;
    const others: number[] = [];
    for (let index = 0; index < below; index++) others.push(this.below.at(index));
    for (let index = 0; index < above; index++) others.push(this.above.at(index));
    if (others.length + required.length > layout.length)
      others.sort((one, other) => (claims[one] as number) - (claims[other] as number));
    const bySize: number[][] = [];
    for (const unit of others.concat(required)) (bySize[sizes[unit] as number] ??= []).push(unit);
    return layout.map((size) => bySize[size]?.pop() as number);
  }
}
