import type { Forms } from "../../command/deliver.js";
import { addressesOf, shownId } from "../../core/wallets.js";
import { toCsv } from "../../files/csv.js";
import { openMatches } from "../rules/amend.js";
import type { Standing } from "../rules/standings.js";
import { editionOf } from "../rules/strengths.js";
import { editionNotes, standingRows } from "../rules/tables.js";
import type { Tournament } from "../rules/tournament.js";
import { openLine, sheet, titled } from "./print.js";

/** Programs read these by position, so new ones go last. */
const COLUMNS = [
  ...(["rank", "id", "name", "rating", "points"] as const),
  ...(["buchholz", "buchholzCut1", "sonnebornBerger", "directEncounter", "withdrawn"] as const),
  ...(["wins", "buchholzMedian", "progressive", "averageRating", "opponentMatchWin"] as const),
];

export function columnName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function howFar({ rounds }: Tournament): string {
  return rounds.length === 0 ? "before round 1" : `after round ${rounds.length}`;
}

export function standingForms(tournament: Tournament, standings: readonly Standing[]): Forms<"csv" | "html"> {
  return {
    ...sheet(titled(tournament, `standings ${howFar(tournament)}`), () => standingRows(tournament, standings), [
      ...openLine(tournament),
      ...editionNotes(tournament.terms),
    ]),
    csv: () =>
      toCsv(
        COLUMNS.map(columnName),
        standings
          .map((standing) => ({ ...standing, id: shownId(standing.id), name: standing.name || shownId(standing.id) }))
          .map((standing) => COLUMNS.map((name) => String(standing[name] ?? ""))),
      ),
    json: () => ({
      round: tournament.rounds.length,
      open: openMatches(tournament).length,
      tieBreaks: tournament.terms.tieBreaks,
      standings,
      ...addressesOf(standings.map(({ id }) => id)),
      edition: editionOf(tournament.terms),
    }),
  };
}
