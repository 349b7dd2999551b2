// An event in words and rows, for the terminal, a sheet and the page alike.
import { counted } from "../../core/counts.js";
import { at } from "../../core/list.js";
import type { Standing } from "./standings.js";
import { nameOf, type Terms, type TieBreak, type Tournament } from "./tournament.js";

const TIE_BREAK_TITLES: Record<TieBreak, string> = {
  buchholz: "Buchholz",
  buchholzCut1: "Buchholz Cut-1",
  sonnebornBerger: "Sonneborn-Berger",
  directEncounter: "Direct encounter",
  wins: "Wins",
  buchholzMedian: "Median Buchholz",
  progressive: "Progressive",
  averageRating: "Opponents' rating",
  opponentMatchWin: "Opponents' match-win %",
};

export const BYE_TITLES = { paired: "Bye", full: "Full-point bye", half: "Half-point bye" };

export function termsLine({ system, points: { win, draw, bye }, tieBreaks, plannedRounds }: Terms): string {
  const length = plannedRounds === null ? "" : `, ${counted(plannedRounds, "round")}`;
  return `System ${system}${length}. A win gives ${win}, a draw ${draw}, a bye ${bye}. Tie-breaks: ${tieBreaks.map((name) => TIE_BREAK_TITLES[name]).join(", ") || "none"}.`;
}

export function standingRows({ players, terms }: Tournament, standings: readonly Standing[]): string[][] {
  return [
    ["Rank", "Player", "Rating", "Points", ...terms.tieBreaks.map((name) => TIE_BREAK_TITLES[name])],
    ...standings.map((standing) => [
      String(standing.rank),
      `${nameOf(at(players, standing.player))}${standing.withdrawn ? ", withdrawn" : ""}`,
      ...[standing.rating, standing.points, ...terms.tieBreaks.map((name) => standing[name])].map((value) =>
        String(value ?? ""),
      ),
    ]),
  ];
}
