// Whether units of given sizes can fill every side exactly. Ratings and waits play no part here.
import type { QueueSettings } from "../settings.js";

/** For one packing. Only many sizes of party, in many or large sides, can use them up. */
const MAX_STEPS = 1_000;
const ROW = 65;

/** The sizes of a match's units, side after side. */
export type Layout = readonly number[];

/** Counts units by size, and lays out a match of some of them. */
export class Packing {
  private readonly size: number;
  private readonly seats: number;
  private readonly counts = new Int32Array(ROW);
  /** How many of each size must be in the match. Below 0, so many more than that are placed. */
  private readonly owed = new Int32Array(ROW);
  private requiredUnits = 0;
  private requiredPlayers = 0;
  private players = 0;

  /** The counts as one number, with a digit for each size. NaN if they do not fit in one. */
  private key = 0;
  private readonly digits = new Float64Array(ROW);
  private readonly known = new Map<number, Layout | null>();

  /** For each side and kind, in two words: bit n - 1 is set if that kind and smaller ones can fill n seats. */
  private readonly sums: Int32Array;
  private readonly layout: number[] = [];
  private gap = 0;
  private steps = 0;

  constructor(
    private readonly kinds: readonly number[],
    { size, sides }: QueueSettings,
  ) {
    this.size = size;
    this.seats = size / sides;
    this.sums = new Int32Array(2 * sides * kinds.length);
    let digit = ROW * ROW;
    for (const kind of kinds) {
      this.digits[kind] = digit;
      digit *= this.mostOf(kind) + 1;
    }
    if (digit > Number.MAX_SAFE_INTEGER) this.digits.fill(NaN);
  }

  /** Whether the last packing that was worked out ran out of steps. */
  get gaveUp(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** How many units of this size a match can hold. */
  mostOf(size: number): number {
    return (this.size / this.seats) * Math.floor(this.seats / size);
  }

  reset(): void {
    for (const kind of this.kinds) this.counts[kind] = this.owed[kind] = 0;
    this.key = this.players = this.requiredUnits = this.requiredPlayers = 0;
  }

  /** Adds a unit that must be in the match. */
  require(size: number): void {
    this.add(size);
    (this.owed[size] as number)++;
    this.requiredUnits++;
    this.requiredPlayers += size;
  }

  add(size: number): void {
    this.players += size;
    if ((this.counts[size] as number)++ < this.mostOf(size)) this.key += this.digits[size] as number;
  }

  remove(size: number): void {
    this.players -= size;
    if (--(this.counts[size] as number) < this.mostOf(size)) this.key -= this.digits[size] as number;
  }

  /** Large parties are used first, since small ones fit more matches. `gap` is between the sides' largest. */
  solve(gap: number): Layout | null {
    if (this.players < this.size) return null;
    const key = this.requiredUnits > 1 ? NaN : this.key + ROW * gap + this.requiredPlayers;
    let layout = Number.isNaN(key) ? undefined : this.known.get(key);
    if (layout !== undefined) return layout;
    this.gap = gap;
    this.steps = this.layout.length = 0;
    const spare = this.size - this.requiredPlayers;
    const leader = this.largestLeader();
    layout = spare >= 0 && leader >= 0 && this.openSide(0, leader, spare) ? this.layout.slice() : null;
    if (!Number.isNaN(key)) this.known.set(key, layout);
    return layout;
  }

  /** The largest kind that can lead the first side, with no required unit larger. Below 0 if there is none. */
  private largestLeader(): number {
    for (let kind = this.kinds.length - 1; kind >= 0; kind--) {
      const size = this.kinds[kind] as number;
      if (this.counts[size] !== 0 && this.hasLeaders(size)) return kind;
      if ((this.owed[size] as number) > 0) break;
    }
    return -1;
  }

  /** Sides are in order of their largest parties. `spare` seats are left for units that are not required. */
  private openSide(side: number, largest: number, spare: number): boolean {
    const { kinds, counts, seats, sums } = this;
    const empty = this.size - side * seats;
    if (empty === 0) return true;
    const least = side === 0 ? 0 : (this.layout[0] as number) - this.gap;
    let low = 0;
    let high = 0;
    let players = 0;
    for (let kind = 0; kind <= largest; kind++) {
      const size = kinds[kind] as number;
      players += size * (counts[size] as number);
      for (let copy = 1; copy <= (counts[size] as number) && copy * size <= seats; copy++) {
        if (size > 32) high |= (size < 64 ? low << (size - 32) : 0) | (1 << (size - 33));
        else {
          high |= (size < 32 ? high << size : 0) | (low >>> (32 - size));
          low |= (size < 32 ? low << size : 0) | (1 << (size - 1));
        }
      }
      sums[2 * (side * kinds.length + kind)] = low;
      sums[2 * (side * kinds.length + kind) + 1] = high;
    }
    for (let kind = largest; kind >= 0 && players >= empty; kind--) {
      const size = kinds[kind] as number;
      if (size < least) break;
      if ((side > 0 || this.hasLeaders(size)) && this.place(side, kind, kind, seats, spare)) return true;
      if ((this.owed[size] as number) > 0) break;
      players -= size * (counts[size] as number);
    }
    return false;
  }

  /** Seats one of this kind, and then fills the match with none larger on this side. */
  private place(side: number, leader: number, kind: number, room: number, spare: number): boolean {
    const { kinds, counts, owed } = this;
    const size = kinds[kind] as number;
    const stillSpare = (owed[size] as number) > 0 ? spare : spare - size;
    const left = room - size;
    if (counts[size] === 0 || left < 0 || stillSpare < 0) return false;
    if ((left > 0 && !this.canFill(side, kind, left)) || this.steps++ > MAX_STEPS) return false;
    (counts[size] as number)--;
    (owed[size] as number)--;
    this.layout.push(size);
    let isFull = left === 0 && this.openSide(side + 1, leader, stillSpare);
    for (let next = kind; left > 0 && !isFull && next >= 0 && this.canFill(side, next, left); next--)
      isFull = this.place(side, leader, next, left, stillSpare);
    (counts[size] as number)++;
    (owed[size] as number)++;
    if (!isFull) this.layout.pop();
    return isFull;
  }

  /** Whether every side can have a party within the gap of this size. */
  private hasLeaders(size: number): boolean {
    let leaders = 0;
    for (let like = size; like > 0 && like >= size - this.gap && leaders * this.seats < this.size; like--)
      leaders += this.counts[like] as number;
    return leaders * this.seats >= this.size;
  }

  private canFill(side: number, kind: number, room: number): boolean {
    const word = this.sums[2 * (side * this.kinds.length + kind) + ((room - 1) >> 5)] as number;
    return ((word >>> (room - 1)) & 1) === 1;
  }
}
