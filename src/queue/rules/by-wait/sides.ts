// Evening the sides of a match, from a split that is known to be legal.
import { MAX_MATCH_SIZE, type QueuedTicket } from "../ticket.js";
import type { Units } from "./units.js";

/** Every split of so many units into two sides is tried. */
const MAX_EXACT = 14;
const MAX_SWAPS = 6;
/** Added to each player's strength. It outweighs all ratings, so sides are even in number before anything else. */
const PLAYER = 2 ** 38;

/** Who is on a side already. `largest` is the size of its largest party, and at least 1. */
export interface Side {
  room: number;
  strength: number;
  largest: number;
}

export function emptySide(room: number): Side {
  return { room, strength: 0, largest: 1 };
}

export function addTo(side: Side, size: number, strength: number): void {
  side.room -= size;
  side.strength += strength + size * PLAYER;
  side.largest = Math.max(side.largest, size);
}

export function gapOf(sides: readonly Side[]): number {
  let most = 0;
  let least = Infinity;
  for (const { largest } of sides) {
    most = Math.max(most, largest);
    least = Math.min(least, largest);
  }
  return most - least;
}

/** Every selection from half of a match's units, by the mask of its bits. */
class Selections {
  readonly players = new Uint8Array(1 << (MAX_EXACT / 2));
  readonly largest = new Uint8Array(this.players.length);
  readonly strengths = new Float64Array(this.players.length);

  /** Returns the mask of them all. */
  list({ sizes, strengths }: Units, group: readonly number[], from: number, to: number): number {
    let bit = 1;
    for (let index = from; index < to; index++, bit *= 2) {
      const size = sizes[group[index] as number] as number;
      const strength = (strengths[group[index] as number] as number) + size * PLAYER;
      for (let mask = 0; mask < bit; mask++) {
        this.players[bit + mask] = (this.players[mask] as number) + size;
        this.largest[bit + mask] = Math.max(this.largest[mask] as number, size);
        this.strengths[bit + mask] = (this.strengths[mask] as number) + strength;
      }
    }
    return bit - 1;
  }
}

export class Splitter {
  private readonly front = new Selections();
  private readonly back = new Selections();
  /** The front's selections by their number of players, as linked lists. */
  private readonly firstWith = new Int16Array(MAX_MATCH_SIZE + 1);
  private readonly nextLike = new Int16Array(this.front.players.length);
  private readonly filled = new Uint8Array(MAX_MATCH_SIZE);

  constructor(private readonly units: Units) {}

  /** `split` has each unit's side, and is changed. The sides' largest parties differ by `gap` at most, before and after. */
  even(group: readonly number[], split: number[], seated: readonly Side[], gap: number): void {
    if (seated.length === 2 && group.length <= MAX_EXACT) {
      this.tryAll(group, split, seated[0] as Side, seated[1] as Side, gap);
      return;
    }
    this.deal(group, split, seated, gap);
    const sides = this.sidesAfter(group, split, seated);
    for (let swaps = 0; swaps < MAX_SWAPS && this.swap(group, split, sides); swaps++);
  }

  sidesAfter(group: readonly number[], split: readonly number[], seated: readonly Side[]): Side[] {
    const { sizes, strengths } = this.units;
    const sides = seated.map(({ room, strength, largest }) => ({ room, strength, largest }));
    for (let index = 0; index < group.length; index++) {
      const unit = group[index] as number;
      addTo(sides[split[index] as number] as Side, sizes[unit] as number, strengths[unit] as number);
    }
    return sides;
  }

  private tryAll(group: readonly number[], split: number[], one: Side, other: Side, gap: number): void {
    const { front, back, firstWith, nextLike } = this;
    const half = group.length >> 1;
    const allFront = front.list(this.units, group, 0, half);
    const allBack = back.list(this.units, group, half, group.length);
    const frontPlayers = front.players[allFront] as number;
    for (let players = 0; players <= frontPlayers; players++) firstWith[players] = -1;
    for (let mask = 0; mask <= allFront; mask++) {
      nextLike[mask] = firstWith[front.players[mask] as number] as number;
      firstWith[front.players[mask] as number] = mask;
    }
    const fewest = frontPlayers + (back.players[allBack] as number) - other.room;
    const total = (front.strengths[allFront] as number) + (back.strengths[allBack] as number);
    const fairShare = (total + other.strength - one.strength) / 2;

    let least = Infinity;
    let best = 0;
    // Empty sides are alike, so the last unit may as well stay on the second.
    const lastBack = one.strength === 0 && other.strength === 0 ? allBack >> 1 : allBack;
    for (let inBack = 0; inBack <= lastBack && least > 0; inBack++) {
      const taken = back.players[inBack] as number;
      const wanted = fairShare - (back.strengths[inBack] as number);
      for (let players = Math.max(fewest - taken, 0); players <= Math.min(one.room - taken, frontPlayers); players++) {
        for (let inFront = firstWith[players] as number; inFront >= 0; inFront = nextLike[inFront] as number) {
          const miss = Math.abs((front.strengths[inFront] as number) - wanted);
          if (miss >= least) continue;
          if (
            Math.abs(
              this.largestOn(one, inFront, inBack) - this.largestOn(other, allFront - inFront, allBack - inBack),
            ) > gap
          )
            continue;
          least = miss;
          best = inFront | (inBack << half);
        }
      }
    }
    for (let index = 0; index < group.length; index++) split[index] = 1 - ((best >> index) & 1);
  }

  private largestOn({ largest }: Side, inFront: number, inBack: number): number {
    return Math.max(largest, this.front.largest[inFront] as number, this.back.largest[inBack] as number);
  }

  /** The largest and strongest first, each to the weakest side. Changes nothing if that does not work out. */
  private deal(group: readonly number[], split: number[], seated: readonly Side[], gap: number): void {
    const { sizes, strengths } = this.units;
    const sides = this.sidesAfter([], [], seated);
    // Units are numbered by size and rating, and a group is often in that order already.
    const order: number[] = [];
    for (let index = 0; index < group.length; index++) {
      let place = index;
      for (; place > 0 && (group[order[place - 1] as number] as number) > (group[index] as number); place--)
        order[place] = order[place - 1] as number;
      order[place] = index;
    }
    const dealt = split.slice();
    for (const index of order.reverse()) {
      const unit = group[index] as number;
      const size = sizes[unit] as number;
      let weakest: Side | undefined;
      for (let number = 0; number < sides.length; number++) {
        const side = sides[number] as Side;
        if (side.room < size || (weakest && side.strength >= weakest.strength)) continue;
        weakest = side;
        dealt[index] = number;
      }
      if (weakest === undefined) return;
      addTo(weakest, size, strengths[unit] as number);
    }
    if (gapOf(sides) <= gap) for (const index of order) split[index] = dealt[index] as number;
  }

  /** Makes the best swap of two units of one size, with the strongest side or the weakest. False if none helps. */
  private swap(group: readonly number[], split: number[], sides: readonly Side[]): boolean {
    const { sizes, strengths } = this.units;
    const strongest = sides.reduce((most, side) => (side.strength > most.strength ? side : most));
    const weakest = sides.reduce((least, side) => (side.strength < least.strength ? side : least));
    let most = 0;
    let from = 0;
    let to = 0;
    for (let one = 0; one < group.length && strongest !== weakest; one++) {
      const side = sides[split[one] as number] as Side;
      if (side !== strongest && (side !== weakest || sides.length === 2)) continue;
      const unit = group[one] as number;
      for (let other = 0; other < group.length; other++) {
        const shift = (strengths[unit] as number) - (strengths[group[other] as number] as number);
        // Half of what the sum of the sides' squares would fall by.
        const gain = shift * (side.strength - (sides[split[other] as number] as Side).strength - shift);
        if (gain <= most || sizes[unit] !== sizes[group[other] as number]) continue;
        most = gain;
        from = one;
        to = other;
      }
    }
    if (most === 0) return false;
    const moved = (strengths[group[from] as number] as number) - (strengths[group[to] as number] as number);
    const [giver, taker] = [split[from] as number, split[to] as number];
    (sides[giver] as Side).strength -= moved;
    (sides[taker] as Side).strength += moved;
    [split[from], split[to]] = [taker, giver];
    return true;
  }

  playersBySide(group: readonly number[], split: readonly number[], count: number): string[][] {
    const { entries, players: firstPlayers, arrivals, sizes } = this.units;
    const { filled } = this;
    for (let index = 0; index < group.length; index++)
      (filled[split[index] as number] as number) += sizes[group[index] as number] as number;
    const players = new Array<string[]>(count);
    for (let side = 0; side < count; side++) players[side] = new Array<string>(filled[side] as number);
    // Filled from the back, which leaves the counts at 0 for the next match.
    for (let index = group.length - 1; index >= 0; index--) {
      const unit = group[index] as number;
      const arrival = arrivals[unit] as number;
      const side = split[index] as number;
      const names = players[side] as string[];
      for (let member = (sizes[unit] as number) - 1; member > 0; member--)
        names[--(filled[side] as number)] = ((entries[arrival] as QueuedTicket[])[member] as QueuedTicket).player;
      names[--(filled[side] as number)] = firstPlayers[arrival] as string;
    }
    return players;
  }
}
