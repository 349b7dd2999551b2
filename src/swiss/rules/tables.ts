// An event in words and rows, for the terminal, a sheet and the page alike.
import { counted } from "../../core/counts.js";
import { at } from "../../core/list.js";
import type { Standing } from "./standings.js";
import { editionOf } from "./strengths.js";
import { nameOf, type Terms, type TieBreak, type Tournament } from "./tournament.js";

export const TIE_BREAK_TITLES: Record<TieBreak, string> = {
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

/** FIDE's, and for the last the one that card players use. */
export const TIE_BREAK_ABBREVIATIONS: Record<TieBreak, string> = {
  buchholz: "BH",
  buchholzCut1: "BH-C1",
  sonnebornBerger: "SB",
  directEncounter: "DE",
  wins: "WIN",
  buchholzMedian: "BH-M1",
  progressive: "PS",
  averageRating: "ARO",
  opponentMatchWin: "OMW%",
};

export const BYE_TITLES = { paired: "Bye", full: "Full-point bye", half: "Half-point bye", zero: "Zero-point bye" };

/** Which rules the tie-breaks follow, unless the event has none of FIDE's. */
export function editionNotes(terms: Terms): string[] {
  if (terms.tieBreaks.every((name) => name === "opponentMatchWin")) return [];
  return [`Unplayed rounds count as in FIDE's tie-break regulations of ${editionOf(terms)}.`];
}

export function termsLine(terms: Terms): string {
  const { system, points, tieBreaks, plannedRounds, sides } = terms;
  const length = plannedRounds === null ? "" : `, ${counted(plannedRounds, "round")}`;
  return [
    `System ${system}${length}${sides === false ? ", without home and away" : ""}.`,
    `A win gives ${points.win}, a draw ${points.draw}, a bye ${points.bye}.`,
    `Tie-breaks: ${tieBreaks.map((name) => TIE_BREAK_TITLES[name]).join(", ") || "none"}.`,
    ...editionNotes(terms),
  ].join(" ");
}

export function tieBreakCells({ tieBreaks }: Terms, standing: Standing): string[] {
  return tieBreaks.map((name) =>
    name === "opponentMatchWin" ? (standing[name]?.toFixed(2) ?? "") : String(standing[name] ?? ""),
  );
}

export function standingRows({ players, terms }: Tournament, standings: readonly Standing[]): string[][] {
  return [
    ["Rank", "Player", "Rating", "Points", ...terms.tieBreaks.map((name) => TIE_BREAK_TITLES[name])],
    ...standings.map((standing) => [
      String(standing.rank),
      `${nameOf(at(players, standing.player))}${standing.withdrawn ? ", withdrawn" : ""}`,
      String(standing.rating),
      String(standing.points),
      ...tieBreakCells(terms, standing),
    ]),
  ];
}
