import { deepStrictEqual } from "node:assert/strict";
import { seeded } from "../../../scripts/support/seeded.js";
import { Optima } from "../../../src/swiss/rules/matching/optima.js";
import { shuffled } from "./support.js";

const SCALE = Number(process.env.SWISS_SEARCH ?? 1);

/** The first vertex's lowest mate in a cheapest matching, then the next one's, and so on: by a table of all subsets. */
function bySubsets(size, costOf) {
  const known = new Map([[0, { cost: 0, mates: [] }]]);
  const best = (open) => {
    if (known.has(open)) return known.get(open);
    const first = Math.log2(open & -open);
    let least = { cost: Infinity };
    for (let other = first + 1; other < size; other++) {
      if (!((open >> other) & 1) || costOf(first, other) === Infinity) continue;
      const rest = best(open ^ (1 << first) ^ (1 << other));
      const cost = costOf(first, other) + rest.cost;
      if (cost < least.cost) least = { cost, mates: [other, ...rest.mates] };
    }
    known.set(open, least);
    return least;
  };
  return best(2 ** size - 1).mates;
}

describe("The cheapest perfect matching", () => {
  it("agrees with a table of all subsets under three criteria, in graphs where blossoms nest and open", () => {
    const random = seeded(1);
    for (let trial = 0; trial < 400 * SCALE; trial++) {
      const size = 4 + 2 * (trial % 8);
      const table = (value) =>
        Array.from({ length: size }, (_, one) => Array.from({ length: size }, (_, other) => value(one, other)));
      const [density, places] = [0.15 + random(), shuffled(Array(size).keys(), random)];
      const edges = table((one, other) => places[one] >> 1 === places[other] >> 1 || random() < density);
      // Cheap triangles within cheap nines make odd cycles worth closing.
      const nesting = (one, other) =>
        [3, 9].filter((span) => Math.floor(places[one] / span) !== Math.floor(places[other] / span)).length;
      const criteria = [0, 1, 2].map(() => {
        const [noise, weight] = [[1, 2, 4, 50][Math.floor(random() * 4)], [0, 1, 20][Math.floor(random() * 3)]];
        return table((one, other) => Math.floor(random() * noise) + weight * nesting(one, other));
      });

      const optima = new Optima(size, (one, other) => edges[one][other]);
      for (const costs of criteria) optima.narrow((one, other) => costs[one][other]);
      const mates = [];
      for (
        let open = [...Array(size).keys()];
        open.length > 0;
        open = open.slice(1).filter((each) => each !== mates.at(-1))
      )
        mates.push(optima.settle(open[0], open.slice(1)));

      const costOf = (one, other) =>
        edges[one][other] ? criteria.reduce((sum, costs) => sum * 1_000 + costs[one][other], 0) : Infinity;
      deepStrictEqual(mates, bySubsets(size, costOf));
    }
  });
});
