// Keeps a club's entrants from meeting in the first round, as far as any draw could.
import { at } from "../../core/list.js";
import type { Stream } from "../../one-off/rules/stream.js";
import type { Slots } from "./input.js";

/** A first round's matches that have a line to draw, byes among them. Each is known by its last such line. */
export class OpenMatches {
  private readonly lines: number[];

  /** `slots` is looked at anew each time. `clubs` has a number for each entrant. */
  constructor(
    private readonly slots: Slots,
    drawn: readonly number[],
    private readonly clubs: ArrayLike<number>,
  ) {
    this.lines = drawn.filter((line, place) => line % 2 === 1 || drawn[place + 1] !== line + 1);
  }

  countClashes(): number {
    let clashes = 0;
    for (const line of this.lines) if (this.clubAt(line) === this.clubAt(line ^ 1)) clashes++;
    return clashes;
  }

  /** Each match takes one of a club for free. Only the largest club can have more members than there are matches. */
  countUnavoidable(): number {
    const sizes = this.tally((line) => [this.clubAt(line), this.clubAt(line ^ 1)]);
    return [...sizes.values()].reduce((most, size) => Math.max(most, size - this.lines.length), 0);
  }

  /** Swaps one of each clash with somebody of a match that has none of their club, while there is such a match. */
  repair(stream: Stream): void {
    const { slots, lines } = this;
    const present = this.tally((line) => new Set([this.clubAt(line), this.clubAt(line ^ 1)]));
    const spread = (club: number | undefined): void => void present.set(club, (present.get(club) ?? 0) + 1);
    for (const line of stream.shuffle([...lines])) {
      const club = this.clubAt(line);
      if (club !== this.clubAt(line ^ 1) || present.get(club) === lines.length) continue;
      let other = line;
      while (this.clubAt(other) === club || this.clubAt(other ^ 1) === club)
        other = at(lines, stream.below(lines.length));
      if (this.clubAt(other) === this.clubAt(other ^ 1)) spread(this.clubAt(other));
      spread(club);
      [slots[line], slots[other]] = [at(slots, other), at(slots, line)];
    }
  }

  private clubAt(line: number): number | undefined {
    const entrant = this.slots[line];
    return typeof entrant === "number" ? this.clubs[entrant] : undefined;
  }

  private tally(clubsOf: (line: number) => Iterable<number | undefined>): Map<number | undefined, number> {
    const counts = new Map<number | undefined, number>();
    for (const line of this.lines)
      for (const club of clubsOf(line)) if (club !== undefined) counts.set(club, (counts.get(club) ?? 0) + 1);
    return counts;
  }
}
