// The backtracking pairs from the top, so the player who is left at the end never has a whole pair ranked below them.
// Each possible bye therefore has a graph of its own, and a dummy opponent for the bye would give other answers.
import { at } from "../../core/list.js";
import type { Field } from "./field.js";
import { BELOW_THE_BYE, byTraits, Census } from "./matching/graph.js";
import { Witness } from "./matching/witness.js";

/** One way to finish the round. */
export interface Layout {
  witness: Witness;
  bye: number | null;
}

function layoutWithBye({ traits, barred }: Field, players: readonly number[], bye: number): Layout | undefined {
  const graph = { barred, traits: traits.map((own, player) => (player > bye ? own | BELOW_THE_BYE : own)) };
  const witness = new Witness(
    graph,
    players.filter((player) => player !== bye),
  );
  return witness.unmatched().length === 0 ? { witness, bye } : undefined;
}

/** From the bottom up, those who have played every round, and whose bye leaves numbers that `suffice`. */
function* possibleByes(
  field: Field,
  players: readonly number[],
  suffice: (others: Census, bye: number) => boolean,
): Generator<number> {
  const { traits, entrants, round } = field;
  const others = new Census();
  for (const player of players) others.add(traits[player] ?? 0, 1);
  // No more players can be below the bye than above it.
  for (let index = players.length - 1; index >= players.length >> 1; index--) {
    const bye = players[index] ?? 0;
    others.add(traits[bye] ?? 0, -1);
    if (entrants[bye]?.opponents.length === round && suffice(others, bye)) yield bye;
    others.add((traits[bye] ?? 0) | BELOW_THE_BYE, 1);
  }
}

export function firstLayoutWithBye(field: Field, players: readonly number[]): Layout | undefined {
  for (const bye of possibleByes(field, players, (others) => others.allowsPairing())) {
    const layout = layoutWithBye(field, players, bye);
    if (layout !== undefined) return layout;
  }
  return undefined;
}

/** A census sees only whether a player can host and is below the bye, so these four stand for all. */
function extremesOf(field: Field, players: readonly number[]): number[] {
  return byTraits(field, players)
    .filter((alike) => alike.length > 0)
    .flatMap((alike) => [Math.min(...alike), Math.max(...alike)]);
}

/** The first of `wanted` whom the top player can meet under some bye, if there is one, and a layout that shows it. */
export function withAnotherBye(
  field: Field,
  players: readonly number[],
  wanted: number[],
): [Layout, number] | undefined {
  const { traits } = field;
  const top = at(traits, at(players, 0));
  let best: [Layout, number] | undefined;
  let [better, extremes] = [wanted, extremesOf(field, wanted)];
  const suffice = (others: Census, bye: number): boolean =>
    extremes.some(
      (player) =>
        player !== bye && others.allowsPairing(top, (traits[player] ?? 0) | (player > bye ? BELOW_THE_BYE : 0)),
    );

  for (const bye of possibleByes(field, players, suffice)) {
    const layout = layoutWithBye(field, players, bye);
    const opponent = layout?.witness.chooseForTop(better);
    if (layout === undefined || opponent === undefined) continue;
    best = [layout, opponent];
    better = better.slice(0, better.indexOf(opponent));
    if (better.length === 0) break;
    extremes = extremesOf(field, better);
  }
  return best;
}
