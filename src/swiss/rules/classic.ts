// The system `classic`: the answer of The Observatory's backtracking, found without backtracking.
import { at } from "../../core/list.js";
import { firstLayoutWithBye, type Layout, withAnotherBye } from "./classic-byes.js";
import type { Field, Seating } from "./field.js";
import { Witness } from "./matching/witness.js";

/** In rank order. `isBarred` is scratch space, and is left clear. */
function legalOpponents({ traits, barred }: Field, players: readonly number[], isBarred: Uint8Array): number[] {
  const top = at(players, 0);
  const own = at(traits, top);
  const closed = [top, ...at(barred, top)];
  for (const player of closed) isBarred[player] = 1;
  const legal = players.filter((player) => isBarred[player] === 0 && ((traits[player] ?? 0) & own) === 0);
  for (const player of closed) isBarred[player] = 0;
  return legal;
}

/** The order in which the formula tries them. Its index falls by one at most, so those tried lie side by side. */
function* candidates(legal: readonly number[], round: number): Generator<number> {
  const divisor = 2 ** (round + 1);
  for (let tried = 0, firstTried = Infinity; tried < legal.length; tried++) {
    const index = Math.floor((legal.length - tried) / divisor);
    yield legal[index < firstTried ? index : index + tried] as number;
    firstTried = index;
  }
}

function passedOver(order: Iterable<number>, chosen: number): number[] {
  const passed: number[] = [];
  for (const candidate of order) {
    if (candidate === chosen) break;
    passed.push(candidate);
  }
  return passed;
}

function firstLayout(field: Field, players: readonly number[]): Layout | undefined {
  if (players.length % 2 === 1) return firstLayoutWithBye(field, players);
  const witness = new Witness(field, players);
  return witness.unmatched().length === 0 ? { witness, bye: null } : undefined;
}

/** Undefined where the backtracking fails, which it can though a legal round exists. */
export function pairClassic(field: Field): Seating | undefined {
  const players = [...field.entrants.keys()];
  const isBarred = new Uint8Array(players.length);
  let layout = firstLayout(field, players);
  if (layout === undefined) return undefined;

  const pairs: Seating["pairs"] = [];
  while (players.length > 1) {
    const legal = legalOpponents(field, players, isBarred);
    // The top player's partner in the witness is among the candidates.
    let opponent = layout.witness.chooseForTop(candidates(legal, field.round)) as number;
    // A candidate whom this bye rules out may be possible with another.
    const wanted: number[] = layout.bye === null ? [] : passedOver(candidates(legal, field.round), opponent);
    if (wanted.length > 0) [layout, opponent] = withAnotherBye(field, players, wanted) ?? [layout, opponent];

    const pair: [number, number] = [at(players, 0), opponent];
    layout.witness.remove(...pair);
    for (const player of pair) players.splice(players.indexOf(player), 1);
    pairs.push(pair);
  }
  return { pairs, bye: layout.bye };
}
