// What an organiser publishes: JSON with one spelling, short because each byte costs gas. docs/rounds.md describes it.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { InputError } from "../../core/errors.js";
import { jsonIfAny } from "../../core/json.js";
import type { SwissPairing } from "./pair.js";
import { asTournament, beyondFirstRules } from "./schema.js";
import {
  BYE_KINDS,
  MAX_ENTRANTS,
  MAX_ROUNDS,
  type Player,
  RESULTS,
  type Round,
  type Tournament,
} from "./tournament.js";

export const SWISS_FORMAT = "swiss";

const CANNOT_HOST = 1;
const WITHDRAWN = 2;

/** A result is its place in this list. */
const RESULT_CODES = [null, ...RESULTS];

export const rows = z.custom<unknown[][]>((list) => Array.isArray(list) && list.every(Array.isArray));
export const roundOutline = z.object({ matches: rows, byes: rows });
const outline = z.object({
  terms: z.unknown(),
  players: rows,
  rounds: boundedList(roundOutline, MAX_ROUNDS),
  amendments: z.unknown(),
});

export function playerRow({ id, name, rating, canHost, withdrawn }: Player): unknown[] {
  return [id, name, rating, (canHost ? 0 : CANNOT_HOST) | (withdrawn ? WITHDRAWN : 0)];
}

export function roundRows({ matches, byes }: Round): z.infer<typeof roundOutline> {
  return {
    matches: matches.map(({ home, away, result }) => [home, away, RESULT_CODES.indexOf(result)]),
    byes: byes.map(({ player, kind }) => [player, BYE_KINDS.indexOf(kind)]),
  };
}

/** Of a tournament that `asTournament` has put in order. */
export function spellRecord({ terms, players, rounds, amendments }: Tournament, version: number): string {
  return JSON.stringify({
    format: SWISS_FORMAT,
    version,
    terms,
    players: players.map(playerRow),
    rounds: rounds.map(roundRows),
    amendments,
  });
}

/** With its fields in their one order. Throws if this version of the rules cannot have it. */
export function checkedFor(version: number, tournament: Tournament): Tournament {
  const checked = asTournament(tournament);
  if (typeof checked === "string") throw new InputError(`The event is not valid at ${checked}.`);
  const beyond = version === 1 ? beyondFirstRules(checked) : undefined;
  if (beyond !== undefined)
    throw new InputError(
      `Version 1 of the Swiss rules cannot have what the event has at ${beyond}. That needs version 2.`,
    );
  return checked;
}

/** The whole event so far. Before a round's word it is that round's input. */
export function encodeRecord(tournament: Tournament, version = 1): string {
  return spellRecord(checkedFor(version, tournament), version);
}

/** Undefined unless the rows make a valid event. */
export function fromRows(record: z.infer<typeof outline>): Tournament | undefined {
  const code = (value: unknown): number => (typeof value === "number" ? value : -1);
  const tournament = asTournament({
    ...record,
    players: record.players.map(([id, name, rating, flags]) => ({
      ...{ id, name, rating },
      canHost: (code(flags) & CANNOT_HOST) === 0,
      withdrawn: (code(flags) & WITHDRAWN) !== 0,
    })),
    rounds: record.rounds.map(({ matches, byes }) => ({
      matches: matches.map(([home, away, result]) => ({ home, away, result: RESULT_CODES[code(result)] })),
      byes: byes.map(([player, kind]) => ({ player, kind: BYE_KINDS[code(kind)] })),
    })),
  });
  return typeof tournament === "string" ? undefined : tournament;
}

/** Undefined unless `text` is exactly what `encodeRecord` writes, so that no two readers can differ on it. */
export function decodeRecord(text: string, version = 1): Tournament | undefined {
  const record = outline.safeParse(jsonIfAny(text)).data;
  const tournament = record && fromRows(record);
  if (tournament === undefined || (version === 1 && beyondFirstRules(tournament) !== undefined)) return undefined;
  return spellRecord(tournament, version) === text ? tournament : undefined;
}

export function encodePairing({ matches, bye, system }: SwissPairing): string {
  return JSON.stringify({ matches, bye, system });
}

const pairingOutline = z.object({
  matches: boundedList(z.tuple([z.number(), z.number()]), MAX_ENTRANTS),
  bye: z.nullable(z.number()),
});

/** What was posted, if it has a pairing's shape. */
export function readPairing(text: string): Omit<SwissPairing, "system"> | undefined {
  return pairingOutline.safeParse(jsonIfAny(text)).data;
}
