// Fills the empty seats of running matches, one unit at a time, with the longest waiting that fits.
import type { OpenMatch } from "../backfill.js";
import type { Seating } from "../seating.js";
import type { QueueSettings } from "../settings.js";
import type { Patience } from "./patience.js";
import { Shelves } from "./shelves.js";
import { addTo, emptySide, gapOf, type Side, Splitter } from "./sides.js";
import { NONE, placeOf, regionBounds, shortestWait, strengthOf, ticketsOf, type Units } from "./units.js";

/** After so many units that are too far off for their own tolerance, the range is halved each time. */
const MAX_MISSES = 32;

type Seat = OpenMatch["sides"][number][number];

function partiesOn(side: readonly Seat[]): Seat[][] {
  const parties = new Map<string | Seat, Seat[]>();
  for (const seat of side) parties.set(seat.party ?? seat, [...(parties.get(seat.party ?? seat) ?? []), seat]);
  return [...parties.values()];
}

class Filling {
  readonly group: number[] = [];
  readonly split: number[] = [];
  readonly seated: Side[];
  /** With the newcomers. */
  sides: Side[] = [];
  /** Waiting units that the match lists. They are off the shelves meanwhile. */
  readonly listed: number[] = [];
  private lowest = Infinity;
  private highest = -Infinity;
  /** The spread that all accept. */
  private widest: number;
  /** For each size, the oldest whose rating fitted when it was last looked for. */
  private readonly candidates: (number | undefined)[] = [];
  private players?: Set<string>;

  constructor(
    private readonly units: Units,
    private readonly patience: Patience,
    private readonly shelves: Shelves,
    private readonly match: OpenMatch,
    private readonly region: number,
    wait: number,
    bestWeight?: number,
  ) {
    this.seated = match.sides.map((seats) => {
      const side = emptySide(match.size / match.sides.length);
      for (const party of partiesOn(seats)) {
        const strength = strengthOf(party, bestWeight);
        addTo(side, party.length, strength);
        this.cover(placeOf(strength, party.length, region));
      }
      return side;
    });
    this.widest = Math.max(this.highest - this.lowest, patience.spreadAfter(wait));
  }

  /** False if nobody fits. */
  admitOne(): boolean {
    const { kinds, claims, waits, sizes, strengths, ratings } = this.units;
    const room = this.sides.reduce((most, side) => Math.max(most, side.room), 0);
    let [best, bestSide] = [NONE, NONE];
    for (const size of kinds) {
      if (size > room) break;
      let unit = this.candidates[size];
      if (unit === undefined || (unit !== NONE && !this.isCloseEnough(unit)))
        unit = this.candidates[size] = this.oldestOf(size);
      if (unit === NONE || (best !== NONE && (claims[unit] as number) <= (claims[best] as number))) continue;
      const side = this.sideFor(size, this.patience.gapAfter(waits[unit] as number));
      if (side !== NONE) [best, bestSide] = [unit, side];
    }
    if (best === NONE) return false;
    this.group.push(best);
    this.split.push(bestSide);
    addTo(this.sides[bestSide] as Side, sizes[best] as number, strengths[best] as number);
    this.cover(ratings[best] as number);
    this.widest = Math.min(this.widest, this.patience.spreadAfter(waits[best] as number));
    this.shelves.remove(best);
    this.candidates[sizes[best] as number] = undefined;
    return true;
  }

  private cover(rating: number): void {
    this.lowest = Math.min(this.lowest, rating);
    this.highest = Math.max(this.highest, rating);
  }

  private isCloseEnough(unit: number): boolean {
    const rating = this.units.ratings[unit] as number;
    const spread = Math.max(this.highest, rating) - Math.min(this.lowest, rating);
    return spread <= Math.min(this.widest, this.patience.spreadAfter(this.units.waits[unit] as number));
  }

  private oldestOf(size: number): number {
    const { units, shelves, lowest, highest } = this;
    const [floor, ceiling] = regionBounds(this.region);
    for (let widest = this.widest, misses = 0; widest >= highest - lowest;) {
      const unit = shelves.oldest(size, Math.max(highest - widest, floor), Math.min(lowest + widest, ceiling));
      if (unit === NONE) break;
      if (!this.isCloseEnough(unit)) {
        // The others in range have waited less, so they accept no more than this one.
        const halved = ++misses > MAX_MISSES ? Math.floor((widest + highest - lowest - 1) / 2) : widest;
        widest = Math.min(halved, this.patience.spreadAfter(units.waits[unit] as number));
        continue;
      }
      const players = (this.players ??= new Set(this.match.sides.flat().map(({ player }) => player)));
      if (!ticketsOf(units, [unit]).some(({ player }) => players.has(player))) return unit;
      this.listed.push(unit);
      shelves.remove(unit);
    }
    return NONE;
  }

  /** The fullest that has room, which keeps the others open for parties. */
  private sideFor(size: number, allowance: number): number {
    const { sides } = this;
    const gap = Math.max(gapOf(sides), allowance);
    let best = NONE;
    for (const [number, side] of sides.entries()) {
      if (side.room < size || side.room >= (sides[best]?.room ?? Infinity)) continue;
      if (size <= side.largest || gapOf(sides.with(number, { ...side, largest: size })) <= gap) best = number;
    }
    return best;
  }
}

/** `joined` are the units of all the `fills`. */
export function fill(
  units: Units,
  patience: Patience,
  backfills: readonly OpenMatch[],
  { system, bestWeight }: QueueSettings,
  now: number,
): { fills: Seating[]; joined: number[] } {
  const [shelves, splitter] = [new Shelves(units), new Splitter(units)];
  const [fills, joined]: [Seating[], number[]] = [[], []];
  for (const match of backfills) {
    const region = units.regions.get(system === "classic" ? undefined : match.region);
    if (region === undefined) continue;
    const filling = new Filling(units, patience, shelves, match, region, Math.max(now - match.since, 0), bestWeight);
    const { group, split, seated } = filling;
    // Evening the sides may bring empty seats together, so that one more party fits.
    for (;;) {
      filling.sides = splitter.sidesAfter(group, split, seated);
      if (!filling.admitOne()) break;
      while (filling.admitOne());
      const gap = Math.max(gapOf(filling.sides), patience.gapAfter(shortestWait(units, group)));
      if (seated.length > 1) splitter.even(group, split, seated, gap);
    }
    for (const unit of filling.listed) shelves.add(unit);
    if (group.length === 0) continue;
    const sides = seated.length === 1 ? null : splitter.playersBySide(group, split, seated.length);
    fills.push({ tickets: ticketsOf(units, group), sides, joins: match });
    joined.push(...group);
  }
  return { fills, joined };
}
