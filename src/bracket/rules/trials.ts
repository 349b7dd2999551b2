// Brackets of eight lines, with all the draws that their rules allow found by trying every order.
import { at, range } from "../../core/list.js";
import type { Trial } from "../../one-off/rules/trial.js";
import type { Bracket, Slots } from "./input.js";
import { clashesOf } from "./tables.js";

/** Where seeds 1 to 4 may stand. */
const SEED_LINES = [[0], [7], [2, 5], [2, 5]];

function ordersOf(items: Slots): Slots[] {
  if (items.length === 0) return [[]];
  return [...new Set(items)].flatMap((first) =>
    ordersOf(items.toSpliced(items.indexOf(first), 1)).map((rest) => [first, ...rest]),
  );
}

function trial(name: string, size: number, seeds: number, clubs: string | null = null): Trial<Bracket> {
  const ids = range(size).map((entrant) => String(entrant + 1));
  const input = { ids, names: null, seeds: range(seeds), ranked: false, clubs: clubs?.split(",") ?? null };
  const seeded = ordersOf([...range(size), ...range(8 - size).map(() => null)]).filter(
    (slots) =>
      range(seeds).every((rank) => at(SEED_LINES, rank).includes(slots.indexOf(rank))) &&
      range(8 - size).every((rank) =>
        at(SEED_LINES, rank).some((line) => slots[line ^ 1] === null && (rank >= seeds || slots[line] === rank)),
      ),
  );
  const fewest = seeded.reduce((least, slots) => Math.min(least, clashesOf(input, slots).length), size);
  const all = seeded.filter((slots) => clashesOf(input, slots).length === fewest);
  return { name, input, chances: new Map(all.map((slots) => [JSON.stringify(slots), 1 / all.length])) };
}

export function trials(): Trial<Bracket>[] {
  return [
    trial("8 with 4 seeds", 8, 4),
    trial("5 with no seeds, and 3 byes", 5, 0),
    trial("7 with 2 seeds, and two clubs kept apart", 7, 2, "a,b,a,a,b,,"),
    trial("8 with 4 seeds, and a club of 5", 8, 4, "a,a,,a,a,a,b,b"),
  ];
}
