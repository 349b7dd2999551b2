// The tie-breaks that are a number for each player. Direct encounter depends on who else is level.
import { at, sum } from "../../core/list.js";
import { HUNDREDTHS, totalOf, type Turn, worthOf } from "./cards.js";
import { editionOf, isAllPlayAll, isFinished, type Strength, strengthsOf } from "./strengths.js";
import type { Tournament } from "./tournament.js";

export interface TieBreakScores {
  buchholz: number;
  buchholzCut1: number;
  sonnebornBerger: number;
  /** The rounds that gave a win's points, played or not. */
  wins: number;
  buchholzMedian: number;
  /** The sum of the player's points after each round. */
  progressive: number;
  /** Of the opponents, as a whole number. Null without any. */
  averageRating: number | null;
  /** In percent, with two decimals. Null without an opponent. */
  opponentMatchWin: number | null;
}

/** The floor of the Magic Tournament Rules, which is not quite a third. */
const LEAST_MATCH_WIN = 0.33;

/** The opponents' points, the lowest first, less the least of them. A round that the player chose to miss goes first. */
function afterCut(strengths: readonly Strength[]): number[] {
  const rising = strengths.toSorted((one, other) => one.opponent - other.opponent);
  const missed = rising.findIndex(({ isVoluntary }) => isVoluntary);
  return rising.toSpliced(Math.max(missed, 0), 1).map(({ opponent }) => opponent);
}

/** Over the rounds that the player took part in, so leaving early does not lower it. */
function matchWinShare(card: readonly Turn[], win: number): number {
  const { length } = card.filter((turn) => turn.kind !== "absent" && isFinished(turn));
  return Math.max(LEAST_MATCH_WIN, Math.min(1, totalOf(card) / (length * win || 1)));
}

/** The noise of floating point goes first, or equal means on a half could be rounded apart. */
function roundedMean(values: readonly number[], decimals: number): number | null {
  if (values.length === 0) return null;
  const scaled = (sum(values) / values.length) * 10 ** decimals;
  return Math.round(Number(scaled.toFixed(6))) / 10 ** decimals;
}

function opponentsOf(card: readonly Turn[], withForfeits: boolean): number[] {
  return card.flatMap((turn) =>
    turn.kind === "match" && isFinished(turn) && (turn.played || withForfeits) ? turn.opponent : [],
  );
}

/** The free round of an odd round robin comes to everybody, so its points say nothing about a player. */
function withoutFreeRounds(card: readonly Turn[]): Turn[] {
  return card.map((turn) => (turn.kind === "bye" && turn.bye === "paired" ? { kind: "absent", points: 0 } : turn));
}

/** For each player. */
export function tieBreakScoresOf({ players, terms }: Tournament, allCards: readonly Turn[][]): TieBreakScores[] {
  const { win } = worthOf(terms.points);
  const ratesForfeits = isAllPlayAll(terms) && editionOf(terms) < 2026;
  const cards = isAllPlayAll(terms) ? allCards.map(withoutFreeRounds) : allCards;
  const percentages = cards.map((card) => 100 * matchWinShare(card, win));
  return strengthsOf(cards, terms).map((strengths, player) => {
    const [card, kept] = [at(cards, player), afterCut(strengths)];
    const ratings = opponentsOf(card, ratesForfeits).map((opponent) => at(players, opponent).rating);
    const matchWins = opponentsOf(card, true).map((opponent) => at(percentages, opponent));
    return {
      buchholz: sum(strengths.map(({ opponent }) => opponent)) / HUNDREDTHS,
      buchholzCut1: sum(kept) / HUNDREDTHS,
      sonnebornBerger: sum(strengths.map(({ opponent, scored }) => opponent * scored)) / HUNDREDTHS ** 2,
      wins: card.filter(({ points }) => points > 0 && points >= win).length,
      buchholzMedian: sum(kept.slice(0, -1)) / HUNDREDTHS,
      progressive: sum(card.map(({ points }, round) => points * (card.length - round))) / HUNDREDTHS,
      averageRating: roundedMean(ratings, 0),
      opponentMatchWin: roundedMean(matchWins, 2),
    };
  });
}
