// Amendments in words.
import { listed } from "../../core/counts.js";
import { at } from "../../core/list.js";
import { describeMatch, describeResult } from "./amend.js";
import { isIntervention, SET_BY_THE_ORGANISER } from "./interventions.js";
import {
  type Amendment,
  type Change,
  type Grant,
  MAX_ROUNDS,
  nameOf,
  type Result,
  type Tournament,
} from "./tournament.js";
import { copyOf, undo } from "./undo.js";

const MOST_NAMED = 40;

const GRANT_NAMES: Record<Grant, string> = {
  full: "a full-point bye",
  half: "a half-point bye",
  zero: "a bye for no points",
};

/** `state` is the event as the change left it. */
function describe(state: Tournament, change: Change): string {
  const name = (player: number): string => {
    const found = state.players[player];
    return found ? nameOf(found) : "a later entrant";
  };
  const seated = (all: readonly (readonly number[])[]): string =>
    listed(
      all.flatMap((players) =>
        players.length === 0
          ? []
          : players.length === 1
            ? `the bye for ${name(at(players, 0))}`
            : players.map(name).join(" v "),
      ),
      "; ",
      MOST_NAMED,
    ) || "neither of them paired";
  switch (change.kind) {
    case "result": {
      const { round, match, from, to } = change;
      const seats = state.rounds[round - 1]?.matches[match - 1];
      if (!seats || Math.max(seats.home, seats.away) >= state.players.length)
        return `The result of round ${round}, match ${match} was changed`;
      const told = (result: Result | null): string => describeResult(state, { ...seats, result }) || "no result";
      return `In ${describeMatch(state, round, match)}: "${told(from)}" became "${told(to)}"`;
    }
    case "join":
      return `${name(change.player)} joined, rated ${state.players[change.player]?.rating ?? "unknown"}`;
    case "withdrawal":
      return `${name(change.player)} withdrew`;
    case "return":
      return `${name(change.player)} came back`;
    case "host":
      return `${name(change.player)} ${change.canHost ? "can now host" : "can no longer host"}`;
    case "bye":
      return `${name(change.player)} has ${change.grant ? GRANT_NAMES[change.grant] : "no bye after all"} in round ${change.round}`;
    case "apart": {
      const rule =
        change.until === 0
          ? "may meet again"
          : `must not meet${change.until < MAX_ROUNDS ? ` before round ${change.until + 1}` : ""}`;
      return `${listed(change.players.map(name), change.players.length > 2 ? "; " : " and ", MOST_NAMED)} ${rule}`;
    }
    case "id":
    case "name":
      return `The name of ${name(change.player)} was mended from ${JSON.stringify(change.from)}`;
    case "rating":
      return `The rating of ${name(change.player)} was mended from ${change.from} to ${change.to}`;
    case "rounds":
      return `The number of rounds went from ${change.from ?? "open"} to ${change.to ?? "open"}`;
    case "take-back":
      return `Round ${change.round} was taken back. It had ${seated([...change.matches, ...change.byes.map(({ player }) => [player])])}`;
    case "pair":
      return `In round ${change.round} the organiser set ${seated(change.seats.map(({ to }) => to))}. Until then it had ${seated(change.seats.map(({ from }) => from))}`;
  }
}

/** A sentence or two for each amendment from number `from` on, with the names and the matches of its time. */
export function describeAmendments(tournament: Tournament, from = 0): string[] {
  const state = copyOf(tournament);
  const told = (amendment: Amendment): string => {
    const sentence = describe(state, amendment);
    undo(state, amendment);
    return `${sentence}.${amendment.reason === "" ? "" : ` Reason given: ${JSON.stringify(amendment.reason)}.`}`;
  };
  return tournament.amendments.slice(from).reverse().map(told).reverse();
}

/** What every sheet of a round must say, if the organiser has overruled its word. */
export function describeInterventions(tournament: Tournament, round: number): string[] {
  const isOfRound = (amendment: Amendment): boolean => isIntervention(amendment) && amendment.round === round;
  const first = tournament.amendments.findIndex(isOfRound);
  if (first === -1) return [];
  const told = describeAmendments(tournament, first).filter((_, index) =>
    isOfRound(at(tournament.amendments, first + index)),
  );
  return [`THIS ROUND WAS ${SET_BY_THE_ORGANISER}, and not by its word alone.`, ...told];
}
