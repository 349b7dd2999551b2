// What the organiser has arranged beside the pairings: byes that were granted, and players who must not meet.
import { at } from "../../core/list.js";
import type { ByeKind, Grant, Tournament } from "./tournament.js";

type History = Pick<Tournament, "rounds" | "amendments">;

/** By player, for a round from 1 that may be past or to come. */
export function grantsFor({ amendments }: Pick<Tournament, "amendments">, round: number): Map<number, Grant> {
  const grants = new Map<number, Grant>();
  for (const amendment of amendments) {
    if (amendment.kind !== "bye" || amendment.round !== round) continue;
    if (amendment.grant === null) grants.delete(amendment.player);
    else grants.set(amendment.player, amendment.grant);
  }
  return grants;
}

/** Those with a full-point bye in a round, after which they can have no bye from a pairing. */
export function grantedFull(history: Pick<Tournament, "amendments">, round: number): number[] {
  return [...grantsFor(history, round)].flatMap(([player, grant]) => (grant === "full" ? player : []));
}

/** The rounds to come for which a player has a bye. */
export function roundsGranted({ rounds, amendments }: History, player: number): number[] {
  const latest = new Map(
    amendments.flatMap((each) => (each.kind === "bye" && each.player === player ? [[each.round, each.grant]] : [])),
  );
  return [...latest].flatMap(([round, grant]) => (round > rounds.length && grant !== null ? round : []));
}

/** A paired round's own byes, and those granted to players who have no match in it. */
export function byesOf(history: History, round: number): { player: number; kind: ByeKind | Grant }[] {
  const [{ matches, byes }, grants] = [at(history.rounds, round - 1), grantsFor(history, round)];
  if (grants.size === 0) return byes;
  for (const { home, away, result } of matches)
    if (result !== "cancelled") for (const player of [home, away]) grants.delete(player);
  for (const { player } of byes) grants.delete(player);
  return [...byes, ...[...grants].map(([player, kind]) => ({ player, kind }))];
}

/** Each set of players who have been kept apart, with the last round for which that holds. */
export function setsApart({ amendments }: Pick<Tournament, "amendments">): { players: number[]; until: number }[] {
  return [
    ...new Map(amendments.flatMap((each) => (each.kind === "apart" ? [[each.players.join(), each]] : []))).values(),
  ];
}

/** The sets of players of whom no two may meet in a round, from 1. */
export function keptApartIn(history: Pick<Tournament, "amendments">, round: number): number[][] {
  return setsApart(history).flatMap(({ players, until }) => (until >= round ? [players] : []));
}

/** The indexes of those who are paired in a round that is still to come, by default the next. */
export function playersDue(tournament: Tournament, round = tournament.rounds.length + 1): number[] {
  const away = grantsFor(tournament, round);
  return tournament.players.flatMap(({ withdrawn }, player) => (withdrawn || away.has(player) ? [] : player));
}
