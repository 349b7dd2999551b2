// Tickets in order of rating, as columns of numbers. Sorting and scanning those is what keeps a large tick quick.
import { hashWords, hexWords } from "../../core/words.js";
import { MAX_TICKET_RATING, type QueuedTicket } from "./ticket.js";

/** Ratings are compared as whole thousandths, so that every machine agrees. */
const RATING_UNITS = 1_000;

/** How many lots there are: few enough for one to share a double with a wait. */
export const LOTS = 0x100000;

/** When a tick takes place, and what breaks its ties. */
export interface Moment {
  now: number;
  /** 32 bytes in hex. */
  seed: string;
}

export interface Line {
  tickets: QueuedTicket[];
  /** Counted from the lowest that there can be. */
  ratings: Uint32Array;
  /** The milliseconds waited times LOTS, plus the ticket's lot. */
  claims: Float64Array;
}

export function seedOf(word: bigint, tick: number): string {
  return `0x${hexWords([hashWords(word, tick)])}`;
}

export function inUnits(rating: number): number {
  return Math.round(rating * RATING_UNITS);
}

export function inPoints(units: number): number {
  return units / RATING_UNITS;
}

/** Gives each name a number below LOTS. A cryptographic hash for each ticket would take ten times the tick. */
export function lotsOf(seed: string): (name: string) => number {
  const start = parseInt(seed.slice(2, 10), 16);
  return (name) => {
    let hash = start | 0;
    for (let index = 0; index < name.length; index++) {
      hash = Math.imul(hash ^ name.charCodeAt(index), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return Math.imul(hash, 0x85ebca6b) >>> 12;
  };
}

export function waitOf(claim: number): number {
  return Math.floor(claim / LOTS);
}

export function lotOf(claim: number): number {
  return claim - LOTS * waitOf(claim);
}

const DIGIT_BITS = 11;
const DIGIT_MASK = 0x7ff;
const FEW = 256;

/** `order`, sorted stably by `values`. A radix sort, which takes a tenth of the time that comparing does. */
export function sortedBy(order: Uint32Array, values: Uint32Array, bits: number): Uint32Array {
  if (order.length < FEW) return order.sort((one, other) => (values[one] as number) - (values[other] as number));
  let [from, to]: [Uint32Array, Uint32Array] = [order, new Uint32Array(order.length)];
  for (let shift = 0; shift < bits; shift += DIGIT_BITS) {
    const ends = new Uint32Array(DIGIT_MASK + 1);
    for (let item = 0; item < values.length; item++)
      (ends[((values[item] as number) >>> shift) & DIGIT_MASK] as number)++;
    for (let digit = 1; digit < ends.length; digit++) (ends[digit] as number) += ends[digit - 1] as number;
    for (let place = from.length - 1; place >= 0; place--) {
      const item = from[place] as number;
      to[--(ends[((values[item] as number) >>> shift) & DIGIT_MASK] as number)] = item;
    }
    [from, to] = [to, from];
  }
  return from;
}

/** The line of those at these places of another. */
export function picked({ tickets, ratings, claims }: Line, places: ArrayLike<number>): Line {
  const line: Line = {
    tickets: new Array<QueuedTicket>(places.length),
    ratings: new Uint32Array(places.length),
    claims: new Float64Array(places.length),
  };
  for (let index = 0; index < places.length; index++) {
    const place = places[index] as number;
    line.tickets[index] = tickets[place] as QueuedTicket;
    line.ratings[index] = ratings[place] as number;
    line.claims[index] = claims[place] as number;
  }
  return line;
}

/** By rating, then by lot, then in the order given. */
export function lineUp(tickets: QueuedTicket[], { now, seed }: Moment): Line {
  const lotFor = lotsOf(seed);
  const { length } = tickets;
  const [ratings, lots, arrivals, claims] = [
    new Uint32Array(length),
    new Uint32Array(length),
    new Uint32Array(length),
    new Float64Array(length),
  ];
  for (let index = 0; index < length; index++) {
    const { player, rating, since } = tickets[index] as QueuedTicket;
    const lot = lotFor(player);
    ratings[index] = inUnits(rating) + MAX_TICKET_RATING * RATING_UNITS;
    lots[index] = lot;
    claims[index] = (now - since) * LOTS + lot;
    arrivals[index] = index;
  }
  return picked({ tickets, ratings, claims }, sortedBy(sortedBy(arrivals, lots, Math.log2(LOTS)), ratings, 31));
}
