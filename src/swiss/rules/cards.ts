// The rounds from each player's side.
import { at } from "../../core/list.js";
import { byesOf } from "./arrangements.js";
import { type ByeKind, OUTCOMES, type Outcome, type Points, type Tournament } from "./tournament.js";

/** One player's round. `points` is in hundredths, so that sums are exact. */
export type Turn = { points: number } & (
  | { kind: "absent" }
  | { kind: "bye"; bye: ByeKind }
  | { kind: "match"; opponent: number; side: "home" | "away"; outcome: Outcome | null; played: boolean }
);

export const HUNDREDTHS = 100;

const ABSENT: Turn = { kind: "absent", points: 0 };

export function worthOf({ win, draw, bye }: Points): Record<Outcome | ByeKind, number> {
  const exact = (points: number): number => Math.round(points * HUNDREDTHS);
  return { win: exact(win), draw: exact(draw), loss: 0, paired: exact(bye), full: exact(win), half: exact(draw) };
}

/** For each player, a turn for each round. A cancelled match leaves both absent, as does a bye for no points. */
export function cardsOf(tournament: Tournament): Turn[][] {
  const { terms, players, rounds } = tournament;
  const worth = worthOf(terms.points);
  const cards = players.map(() => rounds.map((): Turn => ABSENT));
  for (const [round, { matches }] of rounds.entries()) {
    for (const { home, away, result } of matches) {
      if (result === "cancelled") continue;
      const outcomes = result === null ? null : OUTCOMES[result];
      const turn = (side: "home" | "away", opponent: number): Turn => {
        const outcome = outcomes?.[side] ?? null;
        return {
          kind: "match",
          opponent,
          side,
          outcome,
          played: outcomes?.played ?? false,
          points: worth[outcome ?? "loss"],
        };
      };
      at(cards, home)[round] = turn("home", away);
      at(cards, away)[round] = turn("away", home);
    }
    for (const { player, kind } of byesOf(tournament, round + 1))
      if (kind !== "zero") at(cards, player)[round] = { kind: "bye", bye: kind, points: worth[kind] };
  }
  return cards;
}

export function totalOf(turns: readonly Turn[]): number {
  return turns.reduce((sum, { points }) => sum + points, 0);
}
