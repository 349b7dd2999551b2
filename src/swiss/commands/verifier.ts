import { table } from "../../command/table.js";
import type { Verifier } from "../../command/verifier.js";
import { InputError } from "../../core/errors.js";
import { shownId } from "../../core/wallets.js";
import type { SwissReport } from "../checks/check.js";

const IDS_NAMED = 10;
const BYES = { paired: "a bye", full: "a full-point bye", half: "a half-point bye" };

function playerLines({ player, standings, tournament }: SwissReport): string[] {
  if (player === null) return [];
  const { asked, candidates, suggestion, standing, rounds } = player;
  if (candidates.length > 1)
    return [
      `Several players are called ${asked}. Give the id: ${candidates.slice(0, IDS_NAMED).map(shownId).join(", ")}.`,
      "",
    ];
  if (standing === null)
    return [`${asked} is no player of this event.${suggestion ?? " Check the spelling, or give the id."}`, ""];
  const where = tournament.terms.sides === false ? { home: "", away: "" } : { home: "at home ", away: "away " };
  const rows = rounds.map(({ round, match, bye }) => [
    "",
    `Round ${round}`,
    bye ? BYES[bye] : match ? `match ${match.number}, ${where[match.side]}against ${match.opponent}` : "absent",
    match && !bye ? match.told || "no result published" : "",
  ]);
  return [
    `Player ${standing.name || shownId(standing.id)}: ${standing.points} ${standing.points === 1 ? "point" : "points"}, in place ${standing.rank} of ${standings.length}`,
    ...table(rows),
    "",
  ];
}

export const swissVerifier: Verifier = {
  refuseFile(text) {
    if (text.slice(0, 100).includes('"drawproof-swiss-event"'))
      throw new InputError(
        "That is the organiser's own file, and no evidence. `swiss verify` checks it, on its chain or offline.",
      );
  },

  lines({ event }) {
    if (!event?.swiss) return [];
    const isUntouched = event.notices.length === 0;
    return [
      ...playerLines(event.swiss),
      ...(isUntouched ? ["No correction, cancellation, withdrawal, late entry or change of host."] : []),
    ];
  },
};
