// All that only an event in a RoundBook needs, to be fetched as one.
import type { Table } from "../../src/core/format.js";
import { at } from "../../src/core/list.js";
import type { Report } from "../../src/core/report.js";
import { describeResult } from "../../src/swiss/rules/amend.js";
import { SWISS_FORMAT } from "../../src/swiss/rules/record.js";
import { byesOf } from "../../src/swiss/rules/arrangements.js";
import { describeInterventions } from "../../src/swiss/rules/describe.js";
import { standingsOf } from "../../src/swiss/rules/standings.js";
import { BYE_TITLES, standingRows, termsLine } from "../../src/swiss/rules/tables.js";
import { nameOf, type Tournament } from "../../src/swiss/rules/tournament.js";
import type { Outcome } from "./outcome.js";

export { anyEvent } from "../../src/registry/events.js";

export type RoundView = Record<"pairings" | "standings", Omit<Table, "title">> & { interventions: string[] };

export function swissOf({ event }: Report): Pick<Outcome, "findsPlayers" | "swiss"> {
  const tournament = event?.swiss?.tournament;
  return {
    findsPlayers: event?.format === SWISS_FORMAT,
    swiss: tournament ? { terms: termsLine(tournament.terms), rounds: tournament.rounds.length } : null,
  };
}

/** A round, and the standings after it. */
export function roundOf(tournament: Tournament, round: number): RoundView {
  const until = { ...tournament, rounds: tournament.rounds.slice(0, round) };
  const [matches, byes] = round === 0 ? [[], []] : [at(until.rounds, round - 1).matches, byesOf(until, round)];
  const name = (player: number): string => nameOf(at(tournament.players, player));
  const [header = [], ...rows] = standingRows(until, standingsOf(until));
  return {
    pairings: {
      header: ["Match", "Home", "Away", "Result"],
      rows: [
        ...matches.map((match, index) => [
          String(index + 1),
          name(match.home),
          name(match.away),
          describeResult(tournament, match),
        ]),
        ...byes.map(({ player, kind }) => ["", name(player), "", BYE_TITLES[kind]]),
      ],
    },
    standings: { header, rows },
    interventions: describeInterventions(tournament, round),
  };
}
