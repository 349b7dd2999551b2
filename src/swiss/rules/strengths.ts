// What each round adds to the tie-breaks that go by the opponents' points: articles 15 and 16 of FIDE's C.07.
import { at } from "../../core/list.js";
import { totalOf, type Turn, worthOf } from "./cards.js";
import type { Edition, Terms } from "./tournament.js";

/** One round of a player's, in hundredths of a point. */
export interface Strength {
  /** The points of the opponent, or of who stands in for one. */
  opponent: number;
  scored: number;
  isVoluntary: boolean;
}

export function editionOf({ edition = 2023 }: Terms): Edition {
  return edition;
}

export function isAllPlayAll({ system }: Terms): boolean {
  return system === "round-robin" || system === "double-round-robin";
}

export function isFinished(turn: Turn): boolean {
  return turn.kind !== "match" || turn.outcome !== null;
}

/** The player chose not to play: an absence, a requested bye, or a forfeit. */
function isVoluntary(turn: Turn): boolean {
  if (turn.kind === "match") return !turn.played && turn.outcome === "loss";
  return turn.kind === "absent" || turn.bye === "half";
}

/** For the opponents, each round after a player has left counts as a draw. Since 2024 a forfeit stays a loss. */
function adjustedTotal(card: readonly Turn[], draw: number, edition: Edition): number {
  const present = card.findLastIndex((turn) => !isVoluntary(turn)) + 1;
  const asDraws = card.slice(present).filter((turn) => edition === 2023 || turn.kind !== "match");
  return totalOf(card) - totalOf(asDraws) + asDraws.length * draw;
}

function swissStrengths(cards: readonly Turn[][], terms: Terms): Strength[][] {
  const [edition, { draw }] = [editionOf(terms), worthOf(terms.points)];
  const adjusted = cards.map((card) => adjustedTotal(card, draw, edition));
  return cards.map((card) => {
    const own = totalOf(card);
    const opponentIn = (turn: Turn): number => {
      if (turn.kind === "match" && turn.played) return at(adjusted, turn.opponent);
      // An unplayed round is a match against somebody with the player's own points, which since 2026 have a cap.
      if (edition < 2026) return own;
      return Math.min(own, turn.kind === "match" ? at(adjusted, turn.opponent) : draw * card.length);
    };
    return card
      .filter(isFinished)
      .map((turn) => ({ opponent: opponentIn(turn), scored: turn.points, isVoluntary: isVoluntary(turn) }));
  });
}

/** Where the pairings are fixed beforehand, a forfeit is a match like any other, and nobody stands in. */
function allPlayAllStrengths(cards: readonly Turn[][]): Strength[][] {
  const totals = cards.map(totalOf);
  return cards.map((card) =>
    card.flatMap((turn) =>
      turn.kind === "match" && isFinished(turn)
        ? { opponent: at(totals, turn.opponent), scored: turn.points, isVoluntary: false }
        : [],
    ),
  );
}

/** For each player. A match without a result adds nothing yet. */
export function strengthsOf(cards: readonly Turn[][], terms: Terms): Strength[][] {
  return isAllPlayAll(terms) ? allPlayAllStrengths(cards) : swissStrengths(cards, terms);
}
