// The organiser's changes. Each gives a new tournament, and all but a result's first entry leave an amendment.
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { roundsGranted } from "./arrangements.js";
import { fitsText } from "./schema.js";
import {
  type Amendment,
  type Change,
  type Match,
  MAX_AMENDMENTS,
  MAX_ENTRANTS,
  MAX_TEXT_BYTES,
  nameOf,
  type Player,
  type Result,
  type Tournament,
} from "./tournament.js";

/** Rounds and matches count from 1. */
export interface ResultEntry {
  round: number;
  match: number;
  /** Null takes a result back. */
  result: Result | null;
}

export function amended(tournament: Tournament, changes: readonly Change[], reason: string): Tournament {
  if (!fitsText(reason)) throw new InputError(`A reason may have ${MAX_TEXT_BYTES} bytes. Shorten it.`);
  const amendments = [...tournament.amendments, ...changes.map((change): Amendment => ({ ...change, reason }))];
  if (amendments.length > MAX_AMENDMENTS) throw new InputError(`An event may have ${MAX_AMENDMENTS} amendments.`);
  return { ...tournament, amendments };
}

export function playerAt({ players }: Tournament, player: number): Player {
  const found = players[player];
  if (found === undefined) throw new InputError(`The event has no player number ${player}.`);
  return found;
}

/** Enters results, or corrects them. Rounds that have been paired stay as they are. */
export function withResults(tournament: Tournament, entries: readonly ResultEntry[], reason = ""): Tournament {
  const rounds = tournament.rounds.map((round) => ({ ...round, matches: [...round.matches] }));
  const changes: Change[] = [];
  for (const { round, match, result } of entries) {
    const matches = rounds[round - 1]?.matches ?? [];
    const before = matches[match - 1];
    if (before === undefined) throw new InputError(`There is no match ${match} in round ${round}.`);
    if (before.result === result) continue;
    if (before.result !== null || result === "cancelled")
      changes.push({ kind: "result", round, match, from: before.result, to: result });
    matches[match - 1] = { ...before, result };
  }
  return amended({ ...tournament, rounds }, changes, reason);
}

/** Latecomers have no points for the rounds that they missed, unless `withBye` gives them some. */
export function withJoiners(tournament: Tournament, joiners: readonly Player[], reason = ""): Tournament {
  const players = [...tournament.players, ...joiners];
  if (players.length > MAX_ENTRANTS) throw new InputError(`An event may have ${MAX_ENTRANTS} players.`);
  const ids = new Set<string>();
  const duplicate = players.find(({ id }) => ids.size === ids.add(id).size);
  if (duplicate !== undefined) throw new InputError(`${nameOf(duplicate)} is in the event already.`);
  const changes = joiners.map((_, index): Change => ({ kind: "join", player: tournament.players.length + index }));
  return amended({ ...tournament, players }, changes, reason);
}

/** Withdraws a player, brings one back, or changes whether they can host, from the next round on. */
export function withStatus(
  tournament: Tournament,
  player: number,
  status: Partial<Pick<Player, "withdrawn" | "canHost">>,
  reason = "",
): Tournament {
  const before = playerAt(tournament, player);
  const { withdrawn = before.withdrawn, canHost = before.canHost } = status;
  const changes: Change[] = [];
  if (withdrawn !== before.withdrawn) changes.push({ kind: withdrawn ? "withdrawal" : "return", player });
  // Otherwise somebody who has gone would go on scoring.
  if (withdrawn)
    for (const round of roundsGranted(tournament, player)) changes.push({ kind: "bye", player, round, grant: null });
  if (canHost !== before.canHost) changes.push({ kind: "host", player, canHost });
  return amended(
    { ...tournament, players: tournament.players.with(player, { ...before, withdrawn, canHost }) },
    changes,
    reason,
  );
}

export function describeMatch({ players, rounds }: Tournament, round: number, match: number): string {
  const { home, away } = at(at(rounds, round - 1).matches, match - 1);
  return `round ${round}, match ${match} (${nameOf(at(players, home))} v ${nameOf(at(players, away))})`;
}

/** With the player's name in place of their side. Empty for a match without a result. */
export function describeResult({ players }: Tournament, match: Match): string {
  const { result } = match;
  const [side, rest] = result?.split(" ") ?? [];
  if (side !== "home" && side !== "away") return result ?? "";
  const { name, id } = at(players, match[side]);
  return `${name || id} ${rest === undefined ? "wins" : rest === "half" ? "gets a draw's points" : rest}`;
}

/** The matches without a result. */
export function openMatches({ rounds }: Tournament): { round: number; match: number }[] {
  return rounds.flatMap(({ matches }, round) =>
    matches.flatMap(({ result }, match) => (result === null ? [{ round: round + 1, match: match + 1 }] : [])),
  );
}
