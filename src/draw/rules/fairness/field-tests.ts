// One draw fills many cells at once, so Pearson's formula fits only the bye and the order. The other statistics are
// a sum of squares over its variance in each free direction, which by symmetry is the same in all of them.
import { type ChiSquared, chiSquared, equalBinsTest } from "./chi-squared.js";
import type { Tally } from "./tally.js";

export interface FieldTest {
  name: "opponents" | "bye" | "sides" | "orders";
  appliesTo: (tally: Tally) => boolean;
  /** A fair draw's chance of adding to one given cell. */
  cellChance: (tally: Tally) => number;
  run: (tally: Tally) => ChiSquared;
}

export const FIELD_TESTS: readonly FieldTest[] = [
  {
    name: "opponents",
    // Among three players the bye settles who meets.
    appliesTo: ({ size, pairs }) => size >= 4 && pairs.length > 0,
    cellChance: ({ meetingChance }) => meetingChance,
    run: opponentsTest,
  },
  {
    name: "bye",
    appliesTo: ({ size }) => size % 2 === 1,
    cellChance: ({ size }) => 1 / size,
    run: ({ byes }) => equalBinsTest(byes),
  },
  {
    name: "sides",
    appliesTo: () => true,
    cellChance: ({ size }) => Math.floor(size / 2) / size,
    run: sidesTest,
  },
  {
    name: "orders",
    appliesTo: ({ orders }) => orders.length > 0,
    cellChance: ({ orders }) => 1 / orders.length,
    run: ({ orders }) => equalBinsTest(orders),
  },
];

function opponentsTest(tally: Tally): ChiSquared {
  const { size, draws, meetingChance } = tally;
  let squares = 0;
  for (let player = 0; player < size; player++) {
    let surplusMatches = 0;
    for (let other = 0; other < size; other++) {
      if (other === player) continue;
      const surplus = tally.meetings(player, other) - draws * meetingChance;
      surplusMatches += surplus;
      if (other < player) squares += surplus ** 2;
    }
    // A player with many byes meets everyone less. That is the bye test's to find, so it is taken out here.
    squares -= surplusMatches ** 2 / (size - 2);
  }
  // The chance of one given pair, plus that of two given pairs with no player in common.
  const variance = meetingChance * (1 + 1 / (size + (size % 2) - 3));
  return chiSquared(Math.max(0, squares) / (draws * variance), (size * (size - 3)) / 2);
}

/** Times as player one less times as player two, which a bye leaves alone. These leads add up to 0. */
export function sidesTest({ size, draws, asPlayerOne, asPlayerTwo }: Tally): ChiSquared {
  const squares = asPlayerOne.reduce((sum, asOne, player) => sum + (asOne - (asPlayerTwo[player] ?? 0)) ** 2, 0);
  const variance = (size - (size % 2)) / (size - 1);
  return chiSquared(squares / (draws * variance), size - 1);
}
