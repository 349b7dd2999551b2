// The system `grouped`: from the top down, the opponent nearest in points who leaves the rest pairable.
import { at } from "../../core/list.js";
import type { Layout } from "./classic-byes.js";
import type { Field, Seating } from "./field.js";
import { type Graph, mayMeet } from "./matching/graph.js";
import { Witness } from "./matching/witness.js";

/** Of those with the points of the first of `players`, who are in rank order. */
export function sizeOfTopGroup({ entrants }: Field, players: readonly number[]): number {
  const pointsAt = (index: number): number => at(entrants, at(players, index)).points;
  let [least, most] = [1, players.length];
  while (least < most) {
    const size = Math.ceil((least + most) / 2);
    if (pointsAt(size - 1) === pointsAt(0)) least = size;
    else most = size - 1;
  }
  return least;
}

/** From turn 1: the bottom half of the top player's score group from its top, its top half from its bottom, the rest. */
export function placeAtTurn(turn: number, groupSize: number): number {
  const inBottomHalf = Math.max(groupSize >> 1, 1) + turn - 1;
  return inBottomHalf < groupSize ? inBottomHalf : turn < groupSize ? groupSize - turn : turn;
}

/** The top player's legal opponents, in turn. */
export function* candidates(field: Field, players: readonly number[]): Generator<number> {
  const top = at(players, 0);
  const groupSize = sizeOfTopGroup(field, players);
  for (let turn = 1; turn < players.length; turn++) {
    const candidate = at(players, placeAtTurn(turn, groupSize));
    if (mayMeet(field, top, candidate)) yield candidate;
  }
}

/** Those who have had no bye, from the bottom up. */
export function byeCandidates({ entrants }: Field): number[] {
  return [...entrants.keys()].filter((rank) => !at(entrants, rank).hadBye).reverse();
}

/** Undefined if no legal round exists. The bye is the first of `byes` who leaves the rest pairable. */
export function openRound(graph: Graph, byes: readonly number[]): Layout | undefined {
  const witness = new Witness(graph, [...graph.traits.keys()]);
  const [leftOver, another] = witness.unmatched();
  if (another !== undefined) return undefined;
  if (leftOver === undefined) return { witness, bye: null };
  const search = witness.searchFrom(leftOver);
  const bye = byes.find((player) => search.canLeaveOver(player));
  if (bye === undefined) return undefined;
  search.leaveOver(bye);
  witness.remove(bye);
  return { witness, bye };
}

/** Undefined if no legal round exists. */
export function pairGrouped(field: Field): Seating | undefined {
  const layout = openRound(field, byeCandidates(field));
  if (layout === undefined) return undefined;

  const { witness, bye } = layout;
  const pairs: Seating["pairs"] = [];
  while (witness.players.length > 0) {
    // The top player's partner in the witness is among the candidates.
    const pair: [number, number] = [
      at(witness.players, 0),
      witness.chooseForTop(candidates(field, witness.players)) as number,
    ];
    witness.remove(...pair);
    pairs.push(pair);
  }
  return { pairs, bye };
}
