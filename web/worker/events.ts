// All that only an event in a RoundBook needs, to be fetched as one.
import type { Table } from "../../src/core/format.js";
import { at } from "../../src/core/list.js";
import type { Report } from "../../src/core/report.js";
import { describeResult } from "../../src/swiss/rules/amend.js";
import { byesOf } from "../../src/swiss/rules/arrangements.js";
import { describeInterventions } from "../../src/swiss/rules/describe.js";
import { standingsOf } from "../../src/swiss/rules/standings.js";
import { BYE_TITLES, standingRows, termsLine } from "../../src/swiss/rules/tables.js";
import { nameOf, type Tournament } from "../../src/swiss/rules/tournament.js";
import type { Outcome } from "./outcome.js";

export { anyEvent } from "../../src/registry/events.js";
export { rollOfSwiss } from "./find/swiss.js";

/** With the rows of the player who was asked about. */
type MarkedTable = Omit<Table, "title"> & { own: number[] };

export type RoundView = Record<"pairings" | "standings", MarkedTable> & {
  round: number;
  isOver: boolean;
  interventions: string[];
};

export function swissOf({ event }: Report): Pick<Outcome, "swiss"> {
  const tournament = event?.swiss?.tournament;
  return {
    swiss: tournament ? { terms: termsLine(tournament.terms), rounds: tournament.rounds.length } : null,
  };
}

/** A round, and the standings after it. */
export function roundOf(tournament: Tournament, round: number, me: number | undefined): RoundView {
  const until = { ...tournament, rounds: tournament.rounds.slice(0, round) };
  const [matches, byes] = round === 0 ? [[], []] : [at(until.rounds, round - 1).matches, byesOf(until, round)];
  const name = (player: number): string => nameOf(at(tournament.players, player));
  const standings = standingsOf(until);
  // The points go before the rating, where a phone shows them without scrolling.
  const [header = [], ...rows] = standingRows(until, standings).map(
    ([rank = "", player = "", rating = "", points = "", ...rest]) => [rank, player, points, rating, ...rest],
  );
  const ownOf = (players: number[][]): number[] =>
    players.flatMap((row, index) => (row.some((each) => each === me) ? index : []));
  return {
    round,
    isOver: matches.every(({ result }) => result !== null),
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
      own: ownOf([...matches.map(({ home, away }) => [home, away]), ...byes.map(({ player }) => [player])]),
    },
    standings: { header, rows, own: ownOf(standings.map(({ player }) => [player])) },
    interventions: describeInterventions(tournament, round),
  };
}
