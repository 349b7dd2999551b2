// A tick's parties and solo players, as columns of numbers. A unit is an index into them.
import { inUnits, LOTS, lotsOf, type Moment, sortedBy } from "../line.js";
import type { QueueSettings } from "../settings.js";
import { MAX_MATCH_SIZE, MAX_TICKET_RATING, type QueuedTicket } from "../ticket.js";
import type { Entry } from "./holds.js";

export const NONE = -1;

/** Regions lie along one line of ratings, further apart than any tolerance reaches. */
const REGION_WIDTH = 2 ** 32;
const LOWEST = -inUnits(MAX_TICKET_RATING);
/** Seven weeks. A longer wait would not share a double with a lot. */
const LONGEST_WAIT = 2 ** 32 - 1;

/** Numbered in order of size, then of region, rating and lot. */
export interface Units {
  /** In order of arrival. */
  entries: readonly Entry[];
  /** The first player of each entry. Reading tickets out of order would mostly be waiting for memory. */
  players: string[];
  /** Each unit's place in `entries`. */
  arrivals: Uint32Array;
  sizes: Uint32Array;
  /** Places on the line. */
  ratings: Float64Array;
  strengths: Float64Array;
  /** That of the member who has waited longest. */
  waits: Uint32Array;
  /** The wait times LOTS, plus the lot. */
  claims: Float64Array;
  /** The sizes that there are, ascending. */
  kinds: number[];
  /** The first unit of each size, which is also where the size below ends. */
  starts: Uint32Array;
  byRating: Uint32Array;
  /** The longest waiting first. */
  byClaim: Uint32Array;
  /** Numbered in order of arrival. */
  regions: Map<string | undefined, number>;
}

/** The sum of a party's ratings, with each moved towards the best by `bestWeight`. */
export function strengthOf(members: readonly { rating: number }[], bestWeight = 0): number {
  let sum = 0;
  let best = -Infinity;
  for (const { rating } of members) {
    sum += inUnits(rating);
    best = Math.max(best, inUnits(rating));
  }
  return sum + Math.round(bestWeight * (members.length * best - sum));
}

export function placeOf(strength: number, size: number, region: number): number {
  return region * REGION_WIDTH + Math.round(strength / size) - LOWEST;
}

/** The lowest and the highest place that a region can have. */
export function regionBounds(region: number): [number, number] {
  return [region * REGION_WIDTH, region * REGION_WIDTH - 2 * LOWEST];
}

export function regionOf({ ratings }: Units, unit: number): number {
  return Math.floor((ratings[unit] as number) / REGION_WIDTH);
}

export function ticketsOf({ entries, arrivals, sizes }: Units, group: readonly number[]): QueuedTicket[] {
  let count = 0;
  for (const unit of group) count += sizes[unit] as number;
  // An array that grows takes several times the memory, and collecting that would be much of a tick.
  const tickets = new Array<QueuedTicket>(count);
  count = 0;
  for (const unit of group) {
    const entry = entries[arrivals[unit] as number] as Entry;
    if (sizes[unit] === 1) tickets[count++] = entry as QueuedTicket;
    else for (const ticket of entry as QueuedTicket[]) tickets[count++] = ticket;
  }
  return tickets;
}

export function shortestWait({ waits }: Units, group: readonly number[]): number {
  let least = LONGEST_WAIT;
  for (const unit of group) least = Math.min(least, waits[unit] as number);
  return least;
}

/** Sorts by only those bits in which the values differ. It may reorder `order` too. */
function ordered(order: Uint32Array, values: Uint32Array): Uint32Array {
  let differing = 0;
  for (let index = 1; index < values.length; index++) differing |= (values[index] as number) ^ (values[0] as number);
  return differing === 0 ? order : sortedBy(order, values, 32 - Math.clz32(differing));
}

export function unitsFrom(entries: readonly Entry[], { system, bestWeight }: QueueSettings, moment: Moment): Units {
  const { length } = entries;
  const column = (): Uint32Array => new Uint32Array(length);
  const [order, sizes, ratings, areas, waits, lots] = [column(), column(), column(), column(), column(), column()];
  const strengths = new Float64Array(length);
  const players = new Array<string>(length);
  const regions = new Map<string | undefined, number>();
  const starts = new Uint32Array(MAX_MATCH_SIZE + 2);
  let lastRegion: string | undefined;
  let area = 0;
  const lotFor = lotsOf(moment.seed);
  for (let index = 0; index < length; index++) {
    const entry = entries[index] as Entry;
    const isParty = Array.isArray(entry);
    const first = isParty ? (entry[0] as QueuedTicket) : entry;
    const size = isParty ? entry.length : 1;
    const strength = isParty ? strengthOf(entry, bestWeight) : inUnits(entry.rating);
    let { since } = first;
    if (isParty) for (const member of entry) since = Math.min(since, member.since);
    const region = system === "classic" ? undefined : first.region;
    if (index === 0 || region !== lastRegion) {
      area = regions.get((lastRegion = region)) ?? regions.size;
      if (area === regions.size) regions.set(region, area);
    }
    order[index] = index;
    players[index] = first.player;
    sizes[index] = size;
    strengths[index] = strength;
    ratings[index] = placeOf(strength, size, 0);
    areas[index] = area;
    waits[index] = Math.min(Math.max(moment.now - since, 0), LONGEST_WAIT);
    lots[index] = lotFor(size === 1 ? first.player : (first.party as string));
    (starts[size + 1] as number)++;
  }

  const kinds: number[] = [];
  for (let size = 1; size <= MAX_MATCH_SIZE; size++) {
    if (starts[size + 1] !== 0) kinds.push(size);
    (starts[size + 1] as number) += starts[size] as number;
  }
  const byLot = ordered(order, lots);
  const byClaim = ordered(byLot.slice(), waits).reverse();
  const byRating = ordered(ordered(byLot, ratings), areas);
  const units: Units = {
    entries,
    players,
    arrivals: column(),
    sizes: column(),
    ratings: new Float64Array(length),
    strengths: new Float64Array(length),
    waits: column(),
    claims: new Float64Array(length),
    kinds,
    starts,
    byRating,
    byClaim,
    regions,
  };
  const [next, unitAt] = [starts.slice(), column()];
  for (let place = 0; place < length; place++) {
    const index = byRating[place] as number;
    const unit = (next[sizes[index] as number] as number)++;
    byRating[place] = unitAt[index] = unit;
    units.arrivals[unit] = index;
    units.sizes[unit] = sizes[index] as number;
    units.ratings[unit] = (areas[index] as number) * REGION_WIDTH + (ratings[index] as number);
    units.strengths[unit] = strengths[index] as number;
    units.waits[unit] = waits[index] as number;
    units.claims[unit] = (waits[index] as number) * LOTS + (lots[index] as number);
  }
  for (let place = 0; place < length; place++) byClaim[place] = unitAt[byClaim[place] as number] as number;
  return units;
}
