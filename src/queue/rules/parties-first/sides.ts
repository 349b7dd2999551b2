// Splitting a match into sides of equal size, with parties kept together.
import { at } from "../../../core/list.js";
import type { Unit } from "../units.js";

/** Enough to try every split of up to 14 players into two sides. */
const MAX_STEPS = 20_000;

interface Side {
  units: Unit[];
  room: number;
  strength: number;
}

function gapOf(sides: readonly Side[]): number {
  const strengths = sides.map(({ strength }) => strength);
  return Math.max(...strengths) - Math.min(...strengths);
}

/** The split with the least gap among those that it reaches; with `anyWillDo`, the first. */
function search(units: readonly Unit[], count: number, seats: number, anyWillDo: boolean): Side[] | undefined {
  // The hardest to place come first, and each tries the weakest side first, so the first split is a good one.
  const order = units.toSorted(
    (one, other) => other.tickets.length - one.tickets.length || other.strength - one.strength,
  );
  const sides = Array.from({ length: count }, (): Side => ({ units: [], room: seats, strength: 0 }));
  let [best, bestGap, steps] = [undefined as Side[] | undefined, Infinity, 0];

  const isDone = (): boolean =>
    steps > MAX_STEPS || (best !== undefined && (anyWillDo || bestGap === 0 || order.length > 14));
  const place = (index: number): void => {
    steps++;
    const unit = order[index];
    if (unit === undefined) {
      if (gapOf(sides) < bestGap)
        [best, bestGap] = [sides.map((side) => ({ ...side, units: [...side.units] })), gapOf(sides)];
      return;
    }
    const open = sides
      .filter(({ room }) => room >= unit.tickets.length)
      .sort((one, other) => one.strength - other.strength);
    for (const [rank, side] of open.entries()) {
      const isLike = (other: Side): boolean =>
        other.room === side.room && (anyWillDo || other.strength === side.strength);
      if (isDone() || open.findIndex(isLike) < rank) continue;
      side.units.push(unit);
      side.room -= unit.tickets.length;
      side.strength += unit.strength;
      place(index + 1);
      side.units.pop();
      side.room += unit.tickets.length;
      side.strength -= unit.strength;
    }
  };
  place(0);
  return best;
}

/** Swaps the two units of one size that bring the strongest and the weakest side closest. False if none helps. */
function improve(sides: readonly Side[]): boolean {
  const ranked = sides.toSorted((one, other) => one.strength - other.strength);
  const [weak, strong] = [at(ranked, 0), at(ranked, ranked.length - 1)];
  const gap = strong.strength - weak.strength;
  let best: { gap: number; from: number; to: number } | undefined;
  for (const [from, given] of strong.units.entries()) {
    for (const [to, taken] of weak.units.entries()) {
      const left = Math.abs(gap - 2 * (given.strength - taken.strength));
      if (given.tickets.length === taken.tickets.length && left < (best?.gap ?? gap)) best = { gap: left, from, to };
    }
  }
  if (best === undefined) return false;
  const [given, taken] = [at(strong.units, best.from), at(weak.units, best.to)];
  [strong.units[best.from], weak.units[best.to]] = [taken, given];
  strong.strength += taken.strength - given.strength;
  weak.strength += given.strength - taken.strength;
  return true;
}

/** Whether these, who may be only part of a match, can be seated with no party divided. */
export function fitsSides(units: readonly Unit[], count: number, seats: number): boolean {
  return (
    search(
      units.filter(({ tickets }) => tickets.length > 1),
      count,
      seats,
      true,
    ) !== undefined
  );
}

/** Undefined if the parties cannot be seated. */
export function splitIntoSides(units: readonly Unit[], count: number, seats: number): Unit[][] | undefined {
  const sides = search(units, count, seats, false) ?? search(units, count, seats, true);
  if (sides === undefined) return undefined;
  for (let swaps = 0; swaps < units.length && improve(sides); swaps++);
  return sides.map((side) => side.units);
}
