// Small raffles with the chance of each result, from the definition and with no urn.
import { at, range } from "../../core/list.js";
import type { Trial } from "../../one-off/rules/trial.js";
import type { Raffle } from "./input.js";

function* orders(
  weights: readonly number[],
  length: number,
  drawn: number[] = [],
  chance = 1,
): Generator<[string, number]> {
  if (drawn.length === length) {
    yield [JSON.stringify(drawn), chance];
    return;
  }
  const left = range(weights.length).filter((entrant) => !drawn.includes(entrant) && at(weights, entrant) > 0);
  const total = left.reduce((sum, entrant) => sum + at(weights, entrant), 0);
  for (const entrant of left)
    yield* orders(weights, length, [...drawn, entrant], (chance * at(weights, entrant)) / total);
}

function trial(name: string, winners: number, reserves: number, field: number | string[]): Trial<Raffle> {
  const weights = typeof field === "number" ? null : field;
  const sizes = weights?.map(Number) ?? range(Number(field)).map(() => 1);
  const ids = sizes.map((_, entrant) => String(entrant + 1));
  const input = { winners, reserves, ids, names: null, weights, excluded: [] };
  return { name, input, chances: new Map(orders(sizes, winners + reserves)) };
}

export function trials(): Trial<Raffle>[] {
  const ether = "0".repeat(18);
  return [
    trial("2 winners and a reserve from 5", 2, 1, 5),
    // Just over half of 256, where a byte that is reduced with a modulo is most unfair.
    trial("1 winner from 171", 1, 0, 171),
    trial("2 winners by decimal weights", 2, 0, ["0.5", "1", "0", "1.25", "3"]),
    trial("3 winners by weights over 2^64", 3, 0, [`10${ether}`, `25${ether}`, `40${ether}`, `25${ether}`]),
  ];
}
