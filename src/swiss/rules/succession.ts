// Whether one record of an event may follow another. The organiser's command and the verifier both ask.
import { isSameJson } from "../../core/json.js";
import { at } from "../../core/list.js";
import { describeMatch } from "./amend.js";
import { nameHandedOver } from "./renaming.js";
import { isFirstKind } from "./schema.js";
import { type FirstChange, nameOf, type Player, type Result, type Tournament } from "./tournament.js";
import { undone } from "./undo.js";

function breachOfPlayers(
  before: Tournament,
  after: Tournament,
  amendments: readonly FirstChange[],
): string | undefined {
  // A latecomer's rating, and whether they can host, are first seen here.
  const expected: Player[] = [...before.players];
  for (const amendment of amendments) {
    if (amendment.kind === "result") continue;
    const { kind, player } = amendment;
    const known = expected[player];
    if (kind === "join" && player === expected.length)
      expected.push({ ...at(after.players, player), withdrawn: false });
    else if (known === undefined || kind === "join")
      return `an amendment is out of order for ${nameOf(at(after.players, player))}`;
    else if (amendment.kind === "host") expected[player] = { ...known, canHost: amendment.canHost };
    else expected[player] = { ...known, withdrawn: kind === "withdrawal" };
  }
  for (const [index, player] of expected.entries()) {
    const found = after.players[index];
    if (found?.id !== player.id || found.name !== player.name) return `${nameOf(player)} is gone or renamed`;
    if (found.rating !== player.rating)
      return `the rating of ${nameOf(player)} went from ${player.rating} to ${found.rating}, though ratings are frozen`;
    if (found.withdrawn !== player.withdrawn)
      return `${nameOf(player)} ${found.withdrawn ? "is withdrawn" : "is back"} without an amendment`;
    if (found.canHost !== player.canHost) return `whether ${nameOf(player)} can host has changed without an amendment`;
  }
  const stranger = after.players[expected.length];
  return stranger && `${nameOf(stranger)} has joined without an amendment`;
}

function breachOfPairings(before: Tournament, after: Tournament): string | undefined {
  if (after.rounds.length !== before.rounds.length)
    return `it has ${after.rounds.length} rounds, where ${before.rounds.length} had been paired`;
  for (const [round, { matches, byes }] of before.rounds.entries()) {
    const told = at(after.rounds, round);
    const match = matches.findIndex(
      ({ home, away }, index) => told.matches[index]?.home !== home || told.matches[index].away !== away,
    );
    if (match !== -1) return `it tells ${describeMatch(before, round + 1, match + 1)} otherwise than it was paired`;
    if (told.matches.length > matches.length) return `it has a match in round ${round + 1} that was never paired`;
    if (!isSameJson(told.byes, byes)) return `it tells the bye of round ${round + 1} otherwise than it was given`;
  }
  return undefined;
}

function breachOfResults(
  before: Tournament,
  after: Tournament,
  amendments: readonly FirstChange[],
): string | undefined {
  const expected = before.rounds.map(({ matches }) => matches.map(({ result }) => result));
  // A result's first entry needs no amendment, but a cancellation always does.
  const follows = (known: Result | null, told: Result | null): boolean =>
    told === known || (known === null && told !== "cancelled");
  const silentChange = (round: number, match: number, told: Result | null): string =>
    `the result of ${describeMatch(before, round, match)} went from "${at(at(expected, round - 1), match - 1) ?? "none"}" to "${told ?? "none"}" without an amendment`;

  for (const amendment of amendments) {
    if (amendment.kind !== "result") continue;
    const { round, match, from, to } = amendment;
    if (!follows(at(at(expected, round - 1), match - 1), from)) return silentChange(round, match, from);
    at(expected, round - 1)[match - 1] = to;
  }
  for (const [round, { matches }] of after.rounds.entries()) {
    const match = matches.findIndex(({ result }, index) => !follows(at(at(expected, round), index), result));
    if (match !== -1) return silentChange(round + 1, match + 1, at(matches, match).result);
  }
  return undefined;
}

function breachOfTerms(before: Tournament, after: Tournament): string | undefined {
  const names = Object.keys({ ...before.terms, ...after.terms }) as (keyof Tournament["terms"])[];
  const term = names.find((name) => !isSameJson(before.terms[name], after.terms[name]));
  return (
    term &&
    `the setting ${term} went from ${JSON.stringify(before.terms[term])} to ${JSON.stringify(after.terms[term])}`
  );
}

/** Amendments of the later kinds can change anything, so they are taken out again. What is left must need none. */
function breachOfUndone(before: Tournament | undefined, after: Tournament): string | undefined {
  const taken = nameHandedOver(after);
  if (taken !== undefined) return `the name ${JSON.stringify(taken)} has passed from one player to another`;
  const { state, misfit } = undone(after, before?.amendments.length ?? 0);
  if (misfit !== undefined) return `amendment ${misfit + 1} does not lead to what the record tells`;
  if (before === undefined) return breachOfFirstRecord(state);
  const takenBack = after.amendments.slice(before.amendments.length).filter(({ kind }) => kind === "take-back").length;
  const left = before.rounds.length - takenBack;
  if (after.rounds.length !== left)
    return `it has ${after.rounds.length} rounds, where ${left} had been paired and not taken back`;
  return breachOfSuccession(before, state);
}

/** How `after` contradicts `before`, as a clause, or undefined if its amendments account for every difference. */
export function breachOfSuccession(before: Tournament, after: Tournament): string | undefined {
  const amendments = after.amendments.slice(before.amendments.length);
  const altered = isSameJson(before.amendments, after.amendments.slice(0, before.amendments.length))
    ? undefined
    : "an earlier amendment is gone or altered";
  if (!amendments.every(isFirstKind)) return altered ?? breachOfUndone(before, after);
  return (
    breachOfTerms(before, after) ??
    altered ??
    breachOfPlayers(before, after, amendments) ??
    breachOfPairings(before, after) ??
    breachOfResults(before, after, amendments)
  );
}

/** The same for a first record, which may come with a history: its amendments must lead to what it tells. */
export function breachOfFirstRecord(record: Tournament): string | undefined {
  if (!record.amendments.every(isFirstKind)) return breachOfUndone(undefined, record);
  const joined = record.amendments.filter(({ kind }) => kind === "join").length;
  const players = record.players.slice(0, Math.max(record.players.length - joined, 0));
  const rounds = record.rounds.map(({ matches, byes }) => ({ matches: [...matches], byes }));
  for (const amendment of record.amendments.toReversed()) {
    if (amendment.kind !== "result") continue;
    const { matches } = at(rounds, amendment.round - 1);
    matches[amendment.match - 1] = { ...at(matches, amendment.match - 1), result: amendment.from };
  }
  return breachOfSuccession({ ...record, players, rounds, amendments: [] }, record);
}
