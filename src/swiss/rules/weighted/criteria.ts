// What makes one legal round better than another.
import { at } from "../../../core/list.js";
import { totalOf, type Turn, worthOf } from "../cards.js";
import { type Field, isGame } from "../field.js";
import type { Points } from "../tournament.js";
import { type Claim, denied, MILD, NEED, STRONG } from "./claims.js";

const [DOWN, LEVEL, UP] = [1, 0, -1];
/** In steps of the score. It keeps the squares within what a matching adds exactly. */
const WIDEST_GAP = 10_000;

/** What the criteria ask of a player. */
export interface Standing {
  /** In the largest step of which a win, a draw and a bye are all multiples. */
  score: number;
  claim: Claim;
  /** In the round before. */
  float: number;
  wonByForfeit: boolean;
}

/** What a match costs, and what the bye does. */
export interface Cost {
  match?: (higher: Standing, lower: Standing) => number;
  bye?: (player: Standing) => number;
}

const denies =
  (strength: number) =>
  (higher: Standing, lower: Standing): number =>
    Number(denied(higher.claim, lower.claim) >= strength);

/** The weightiest first. Each is summed over the round, and the least sum is best. */
export const CRITERIA: readonly Cost[] = [
  { match: denies(NEED) },
  { bye: ({ wonByForfeit }) => Number(wonByForfeit) },
  { bye: ({ score }) => score },
  { match: (higher, lower) => Math.min(higher.score - lower.score, WIDEST_GAP) ** 2 },
  { match: (higher, lower) => Number(higher.score !== lower.score) },
  { match: denies(MILD) },
  {
    match: (higher, lower) =>
      higher.score === lower.score ? 0 : Number(higher.float === DOWN) + Number(lower.float === UP),
    bye: ({ float }) => Number(float === DOWN),
  },
  { match: denies(STRONG) },
];

function commonDivisor(one: number, other: number): number {
  return other === 0 ? one : commonDivisor(other, one % other);
}

export function wonByForfeit(card: readonly Turn[]): boolean {
  return card.some((turn) => turn.kind === "match" && turn.outcome === "win" && !turn.played);
}

function lastFloat({ cards }: Field, card: readonly Turn[]): number {
  const turn = card.at(-1);
  if (turn?.kind === "bye" && turn.bye === "paired") return DOWN;
  if (turn === undefined || !isGame(turn)) return LEVEL;
  return Math.sign(totalOf(card.slice(0, -1)) - totalOf(at(cards, turn.opponent).slice(0, -1)));
}

export function standingOf(field: Field, points: Points, rank: number, claim: Claim): Standing {
  const entrant = at(field.entrants, rank);
  const card = at(field.cards, entrant.player);
  const step = Object.values(worthOf(points)).reduce(commonDivisor) || 1;
  return { score: entrant.points / step, claim, float: lastFloat(field, card), wonByForfeit: wonByForfeit(card) };
}
