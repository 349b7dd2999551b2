// Tie-breaks as in FIDE's regulations of September 2023.
import { at } from "../../core/list.js";
import { cardsOf, HUNDREDTHS, totalOf, type Turn, worthOf } from "./cards.js";
import { splitByEncounter } from "./direct-encounter.js";
import { splitBy } from "./levels.js";
import type { Tournament } from "./tournament.js";

/** One player's line in the standings. */
export interface Standing {
  /** Players whom nothing parts share a place. */
  rank: number;
  /** The index among the event's players. */
  player: number;
  id: string;
  name: string;
  rating: number;
  withdrawn: boolean;
  points: number;
  buchholz: number;
  buchholzCut1: number;
  sonnebornBerger: number;
  /** The place among those who were level until this tie-break, where it parted them. */
  directEncounter: number | null;
  wins: number;
  buchholzMedian: number;
  progressive: number;
  averageRating: number;
  opponentMatchWin: number;
}

/** The player chose not to play: an absence, a requested bye, or a forfeit. */
function isVoluntary(turn: Turn): boolean {
  if (turn.kind === "match") return !turn.played && turn.outcome === "loss";
  return turn.kind === "absent" || turn.bye === "half";
}

/** For the opponents' tie-breaks, each round after a player has left counts as a draw. */
function adjustedTotal(card: readonly Turn[], draw: number): number {
  const present = card.findLastIndex((turn) => !isVoluntary(turn)) + 1;
  return totalOf(card.slice(0, present)) + (card.length - present) * draw;
}

function scoresOf(
  card: readonly Turn[],
  adjusted: readonly number[],
): Pick<Standing, "points" | "buchholz" | "buchholzCut1" | "sonnebornBerger"> {
  const points = totalOf(card);
  const finished = card.filter((turn) => turn.kind !== "match" || turn.outcome !== null);
  // A round that was not played counts as a match against somebody with the player's own points.
  const strengths = finished.map((turn) =>
    turn.kind === "match" && turn.played ? at(adjusted, turn.opponent) : points,
  );
  const buchholz = strengths.reduce((sum, strength) => sum + strength, 0);
  const cut = finished.some(isVoluntary) ? points : Math.min(buchholz, ...strengths);
  const sonnebornBerger = finished.reduce((sum, turn, index) => sum + turn.points * at(strengths, index), 0);
  return {
    points: points / HUNDREDTHS,
    buchholz: buchholz / HUNDREDTHS,
    buchholzCut1: (buchholz - cut) / HUNDREDTHS,
    sonnebornBerger: sonnebornBerger / HUNDREDTHS ** 2,
  };
}

/** By points, then by the event's tie-breaks in their order. Players who have withdrawn keep their place. */
export function standingsOf(tournament: Tournament): Standing[] {
  const { players, terms } = tournament;
  const [cards, worth] = [cardsOf(tournament), worthOf(terms.points)];
  const adjusted = cards.map((card) => adjustedTotal(card, worth.draw));
  const standings = players.map(({ id, name, rating, withdrawn }, player): Standing => ({
    ...{ rank: 0, player, id, name, rating, withdrawn },
    ...scoresOf(at(cards, player), adjusted),
    directEncounter: null,
    ...{ wins: 0, buchholzMedian: 0, progressive: 0, averageRating: 0, opponentMatchWin: 0 },
  }));

  const byEncounter = (level: Standing[]): Standing[][] => {
    const parts = splitByEncounter(
      level.map(({ player }) => player),
      cards,
      worth.win,
    ).map((part) => part.map((player) => at(standings, player)));
    if (parts.length > 1) numberPlaces(parts, "directEncounter");
    return parts;
  };
  let groups = splitBy(splitBy(standings, ({ rating }) => rating).flat(), ({ points }) => points);
  for (const tieBreak of terms.tieBreaks)
    groups = groups.flatMap((level) =>
      tieBreak === "directEncounter" ? byEncounter(level) : splitBy(level, (each) => each[tieBreak]),
    );
  numberPlaces(groups, "rank");
  return groups.flat();
}

function numberPlaces(groups: readonly Standing[][], field: "rank" | "directEncounter"): void {
  let place = 1;
  for (const group of groups) {
    for (const standing of group) standing[field] = place;
    place += group.length;
  }
}
