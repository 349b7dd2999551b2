// Matches around parties. Finding the most of them is a packing problem, so this is greedy: the party that has waited
// longest goes first, and takes the largest and then the nearest units that complete it.
import { at } from "../../../core/list.js";
import type { Tolerance } from "../balanced.js";
import { lotsOf, type Moment } from "../line.js";
import type { QueueSettings } from "../settings.js";
import { fitsSides } from "./sides.js";
import type { QueuedTicket } from "../ticket.js";
import { type Unit, unitsOf, waitOfUnit } from "../units.js";

/** How hard one party's match is searched for. */
const MAX_STEPS = 400;
const SPARE_CANDIDATES = 8;

interface Entry extends Unit {
  wait: number;
  lot: number;
  tolerance: number;
  place: number;
  taken: boolean;
}

/** The units of one size in order of rating, of which the nearest that are still free can be found quickly. */
class Shelf {
  /** For a place that is taken, one further that way from which to look on. */
  private readonly skips: Record<-1 | 1, Int32Array>;

  constructor(private readonly entries: Entry[]) {
    for (const [place, entry] of entries.entries()) entry.place = place;
    this.skips = {
      [-1]: Int32Array.from(entries, (_, place) => place - 1),
      1: Int32Array.from(entries, (_, place) => place + 1),
    };
  }

  /** Up to `count` on each side of a party's rating, within its tolerance. */
  near(party: Entry, count: number): Entry[] {
    let [least, most] = [0, this.entries.length];
    while (least < most) {
      const middle = (least + most) >> 1;
      if (at(this.entries, middle).rating < party.rating) least = middle + 1;
      else most = middle;
    }
    return [...this.walk(least - 1, -1, party, count), ...this.walk(least, 1, party, count)];
  }

  private walk(start: number, way: -1 | 1, party: Entry, count: number): Entry[] {
    const found: Entry[] = [];
    for (
      let entry = this.freeFrom(start, way);
      entry && found.length < count;
      entry = this.freeFrom(entry.place + way, way)
    ) {
      if (Math.abs(entry.rating - party.rating) > party.tolerance) break;
      if (entry !== party) found.push(entry);
    }
    return found;
  }

  private freeFrom(start: number, way: -1 | 1): Entry | undefined {
    const skips = this.skips[way];
    let place = start;
    while (this.entries[place]?.taken) place = skips[place] as number;
    if (place !== start) skips[start] = place;
    return this.entries[place];
  }
}

function complete(party: Entry, candidates: readonly Entry[], { size, sides }: QueueSettings): Entry[] | undefined {
  // Bit n is set if the candidates from here on have a selection of n players.
  const sums = new Array<bigint>(candidates.length + 1).fill(1n);
  for (let index = candidates.length - 1; index >= 0; index--) {
    const later = at(sums, index + 1);
    sums[index] = BigInt.asUintN(size, later | (later << BigInt(at(candidates, index).tickets.length)));
  }
  let steps = 0;
  const fill = (chosen: Entry[], from: number, room: number): Entry[] | undefined => {
    if (room === 0) return chosen;
    for (let index = from; (at(sums, index) >> BigInt(room)) & 1n && steps++ < MAX_STEPS; index++) {
      const candidate = at(candidates, index);
      const left = room - candidate.tickets.length;
      if (left < 0 || ((at(sums, index + 1) >> BigInt(left)) & 1n) === 0n) continue;
      const group = [...chosen, candidate];
      const ratings = group.map(({ rating }) => rating);
      const spread = Math.max(...ratings) - Math.min(...ratings);
      if (group.some(({ tolerance }) => spread > tolerance)) continue;
      if (sides > 1 && candidate.tickets.length > 1 && !fitsSides(group, sides, size / sides)) continue;
      const whole = fill(group, index + 1, left);
      if (whole) return whole;
    }
    return undefined;
  };
  return fill([party], 0, size - party.tickets.length);
}

/** `tickets` has only whole parties that fit a side. Returns the matches, and the solo tickets that are left. */
export function matchParties(
  tickets: QueuedTicket[],
  settings: QueueSettings,
  tolerance: Tolerance,
  moment: Moment,
): { matches: QueuedTicket[][]; solos: QueuedTicket[] } {
  const lotFor = lotsOf(moment.seed);
  const entries = unitsOf(tickets).map((unit): Entry => {
    const wait = waitOfUnit(unit, moment);
    const { party, player } = at(unit.tickets, 0);
    return {
      tickets: unit.tickets,
      strength: unit.strength,
      rating: unit.rating,
      wait,
      lot: lotFor(party ?? player),
      tolerance: tolerance(wait),
      place: 0,
      taken: false,
    };
  });
  const byClaim = (one: Entry, other: Entry): number => other.wait - one.wait || other.lot - one.lot;
  const byRating = entries.toSorted((one, other) => one.rating - other.rating || byClaim(one, other));
  const sizes = [...new Set(entries.map(({ tickets: { length } }) => length))].sort((a, b) => b - a);
  const shelves = sizes.map(
    (size) => [size, new Shelf(byRating.filter(({ tickets: { length } }) => length === size))] as const,
  );

  const matches: QueuedTicket[][] = [];
  for (const party of entries.filter(({ tickets: { length } }) => length > 1).sort(byClaim)) {
    if (party.taken) continue;
    const room = settings.size - party.tickets.length;
    const distance = ({ rating }: Entry): number => Math.abs(rating - party.rating);
    const candidates = shelves.flatMap(([size, shelf]) =>
      size > room
        ? []
        : shelf
            .near(party, Math.floor(room / size) + SPARE_CANDIDATES)
            .sort((one, other) => distance(one) - distance(other) || byClaim(one, other)),
    );
    const group = complete(party, candidates, settings) ?? [];
    for (const entry of group) entry.taken = true;
    if (group.length > 0) matches.push(group.flatMap((entry) => entry.tickets));
  }
  return {
    matches,
    solos: entries.flatMap(({ tickets: members, taken }) => (taken || members.length > 1 ? [] : members)),
  };
}
