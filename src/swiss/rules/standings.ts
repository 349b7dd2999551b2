import { at } from "../../core/list.js";
import { cardsOf, HUNDREDTHS, totalOf, type Turn, worthOf } from "./cards.js";
import { splitByEncounter } from "./direct-encounter.js";
import { splitBy } from "./levels.js";
import { isAllPlayAll, isFinished } from "./strengths.js";
import { type TieBreakScores, tieBreakScoresOf } from "./tie-breaks.js";
import type { Tournament } from "./tournament.js";

/** One player's line in the standings, with every tie-break, whichever the event goes by. */
export interface Standing extends TieBreakScores {
  /** Players whom nothing parts share a place. */
  rank: number;
  /** The index among the event's players. */
  player: number;
  id: string;
  name: string;
  rating: number;
  withdrawn: boolean;
  points: number;
  /** The place among those who were level until this tie-break, where it parted them. */
  directEncounter: number | null;
}

function withForfeitsPlayed(card: readonly Turn[]): Turn[] {
  return card.map((turn) => (turn.kind === "match" ? { ...turn, played: isFinished(turn) } : turn));
}

/** By points, then by the event's tie-breaks in their order. Players who have withdrawn keep their place. */
export function standingsOf(tournament: Tournament): Standing[] {
  const { players, terms } = tournament;
  const [cards, worth] = [cardsOf(tournament), worthOf(terms.points)];
  const scores = tieBreakScoresOf(tournament, cards);
  const standings = players.map(({ id, name, rating, withdrawn }, player): Standing => {
    // The released fields come first, in their order.
    const { buchholz, buchholzCut1, sonnebornBerger, ...later } = at(scores, player);
    return {
      ...{ rank: 0, player, id, name, rating, withdrawn, points: totalOf(at(cards, player)) / HUNDREDTHS },
      ...{ buchholz, buchholzCut1, sonnebornBerger, directEncounter: null, ...later },
    };
  });

  const encounters = isAllPlayAll(terms) ? cards.map(withForfeitsPlayed) : cards;
  const byEncounter = (level: Standing[]): Standing[][] => {
    const parts = splitByEncounter(
      level.map(({ player }) => player),
      encounters,
      worth.win,
    ).map((part) => part.map((player) => at(standings, player)));
    if (parts.length > 1) numberPlaces(parts, "directEncounter");
    return parts;
  };
  let groups = splitBy(splitBy(standings, ({ rating }) => rating).flat(), ({ points }) => points);
  for (const tieBreak of terms.tieBreaks)
    groups = groups.flatMap((level) =>
      tieBreak === "directEncounter"
        ? byEncounter(level)
        : splitBy(level, (each) => each[tieBreak] ?? Number.MIN_SAFE_INTEGER),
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
