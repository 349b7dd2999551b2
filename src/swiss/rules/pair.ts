import { at } from "../../core/list.js";
import { pairClassic } from "./classic.js";
import { type Field, fieldOf, isAtHome, type Seating } from "./field.js";
import { byeCandidates, openRound, pairGrouped } from "./grouped.js";
import { lacksHosts, noLegalRound } from "./obstacle.js";
import { pairRoundRobin } from "./round-robin.js";
import type { Round, System, Tournament } from "./tournament.js";
import { pairWeighted } from "./weighted/pair.js";

/** Players are their indexes in the event. */
export interface SwissPairing {
  /** Home and away, the top board first. */
  matches: [number, number][];
  bye: number | null;
  /** The event's own, but `grouped` where `classic` fails, and `weighted` where a round robin has left its table. */
  system: System;
}

const FELL_BACK = "The system classic finds no round here, though one exists, so it is paired as grouped does.";
const LEFT_TABLE = "A match that the round robin's table has yet to come was played, so it is paired as weighted does.";

/** Why a round was paired by this system, and not by the event's. */
export function whyPairedAs(system: System): string {
  return system === "weighted" ? LEFT_TABLE : FELL_BACK;
}

function isRoundRobin(system: System): boolean {
  return system === "round-robin" || system === "double-round-robin";
}

function checkField(field: Field, { players }: Tournament): void {
  if (lacksHosts(field) || openRound(field, byeCandidates(field)) === undefined) throw noLegalRound(field, players);
}

/** Throws what `pairSwiss` would, without the work of choosing a round. */
export function checkRoundExists(tournament: Tournament): void {
  if (isRoundRobin(tournament.terms.system)) pairSwiss(tournament, 0n);
  else checkField(fieldOf(tournament, 0n), tournament);
}

/** Each pair of `seating` has its home player first. */
function inPlayers({ entrants }: Field, { pairs, bye }: Seating, system: System): SwissPairing {
  const playerAt = (rank: number): number => at(entrants, rank).player;
  return {
    matches: pairs.map(([home, away]) => [playerAt(home), playerAt(away)]),
    bye: bye === null ? null : playerAt(bye),
    system,
  };
}

function pairByFirstRules(field: Field, { terms, players }: Tournament): SwissPairing {
  if (lacksHosts(field)) throw noLegalRound(field, players);
  const classic = terms.system === "classic" ? pairClassic(field) : undefined;
  const seating = classic ?? pairGrouped(field);
  if (seating === undefined) throw noLegalRound(field, players);
  for (const pair of seating.pairs)
    if (!isAtHome(at(field.entrants, pair[0]), at(field.entrants, pair[1]))) pair.reverse();
  return inPlayers(field, seating, classic === undefined ? "grouped" : "classic");
}

/** The next round. Throws NoLegalRoundError if there is none, which does not depend on the word. */
export function pairSwiss(tournament: Tournament, word: bigint): SwissPairing {
  const field = fieldOf(tournament, word);
  const { system } = tournament.terms;
  if (system === "grouped" || system === "classic") return pairByFirstRules(field, tournament);
  const tabled = isRoundRobin(system) ? pairRoundRobin(field, tournament) : undefined;
  if (tabled !== undefined) return { ...tabled, system };
  checkField(field, tournament);
  return inPlayers(field, pairWeighted(field, tournament), "weighted");
}

/** The event with a round added, its results still to come. */
export function withRound(tournament: Tournament, { matches, bye }: Omit<SwissPairing, "system">): Tournament {
  const round: Round = {
    matches: matches.map(([home, away]) => ({ home, away, result: null })),
    byes: bye === null ? [] : [{ player: bye, kind: "paired" }],
  };
  return { ...tournament, rounds: [...tournament.rounds, round] };
}
