// A Swiss event as plain data. A player's number is their index in `players`, which only ever grows.
import { shownId } from "../../core/wallets.js";

/** The version of the rules that a new event gets. versions.ts has them all. */
export const SWISS_VERSION = 2;

export const MAX_ENTRANTS = 20_000;
export const MAX_ROUNDS = 99;
/** A round that is taken back is paired once more. */
export const MAX_PAIRINGS = 2 * MAX_ROUNDS;
export const MAX_AMENDMENTS = 50_000;
/** In one set, and in all sets together. */
export const [MAX_KEPT_APART, MAX_PAIRS_APART] = [1_000, 1_000_000];
export const MAX_RATING = 99_999;
export const MAX_POINTS = 100;
export const MAX_TEXT_BYTES = 128;

export const FIRST_SYSTEMS = ["grouped", "classic"] as const;
export const SYSTEMS = ["weighted", "round-robin", "double-round-robin", ...FIRST_SYSTEMS] as const;
export type System = (typeof SYSTEMS)[number];

export const FIRST_TIE_BREAKS = ["buchholz", "buchholzCut1", "sonnebornBerger", "directEncounter"] as const;
export const TIE_BREAKS = [
  ...FIRST_TIE_BREAKS,
  ...(["wins", "buchholzMedian", "progressive", "averageRating", "opponentMatchWin"] as const),
] as const;
export type TieBreak = (typeof TIE_BREAKS)[number];

/** Of FIDE's tie-break regulations, by the year from which each held. */
export const EDITIONS = [2023, 2024, 2026] as const;
export type Edition = (typeof EDITIONS)[number];

export type Outcome = "win" | "draw" | "loss";

/** What each result gives the home and the away player, and whether they sat down to it. */
export const OUTCOMES = {
  home: { home: "win", away: "loss", played: true },
  away: { home: "loss", away: "win", played: true },
  draw: { home: "draw", away: "draw", played: true },
  "home forfeits": { home: "loss", away: "win", played: false },
  "away forfeits": { home: "win", away: "loss", played: false },
  "both forfeit": { home: "loss", away: "loss", played: false },
  // An arbiter's penalties, which chess files have.
  "both lose": { home: "loss", away: "loss", played: true },
  "home half": { home: "draw", away: "loss", played: true },
  "away half": { home: "loss", away: "draw", played: true },
} as const satisfies Record<string, { home: Outcome; away: Outcome; played: boolean }>;

/** How a Swiss match ended. */
export type Result = keyof typeof OUTCOMES | "cancelled";
export const RESULTS = [...Object.keys(OUTCOMES), "cancelled"] as Result[];

/** `paired` is the bye of an odd field. The others were granted, and are worth a win and a draw. */
export const BYE_KINDS = ["paired", "full", "half"] as const;
export type ByeKind = (typeof BYE_KINDS)[number];

/** A round that a player does not play by arrangement, for a win's points, a draw's, or none. */
export const GRANTS = ["full", "half", "zero"] as const;
export type Grant = (typeof GRANTS)[number];

/** Each with two decimals at most. A loss gives nothing. */
export interface Points {
  win: number;
  draw: number;
  bye: number;
}

/** Fixed for the event, but for the number of rounds. */
export interface Terms {
  title: string;
  system: System;
  points: Points;
  tieBreaks: TieBreak[];
  /** Null if the organiser has not said how many. */
  plannedRounds: number | null;
  /** False if it does not matter who is at home. Left out, it does. */
  sides?: boolean;
  /** How unplayed rounds count in the tie-breaks. Left out: 2023. */
  edition?: Edition;
}

/** An entrant of a Swiss event. */
export interface Player {
  /** A number in decimal, or a name. */
  id: string;
  /** A label to show beside the id, or empty. */
  name: string;
  /** A whole number. Results do not change it. */
  rating: number;
  canHost: boolean;
  withdrawn: boolean;
}

export interface Match {
  home: number;
  away: number;
  /** Null until it is entered. */
  result: Result | null;
}

/** A player who has neither a match nor a bye was absent, and gets nothing. */
export interface Round {
  matches: Match[];
  byes: { player: number; kind: ByeKind }[];
}

/** One match of a round, or with `match` 0 its bye, as it was and as the organiser set it: its players, or none. */
export interface Reseating {
  match: number;
  from: number[];
  to: number[];
}

/** Those of version 1 of the rules. Rounds and matches count from 1 here, as people read them. */
export type FirstChange =
  | { kind: "result"; round: number; match: number; from: Result | null; to: Result | null }
  | { kind: "join" | "withdrawal" | "return"; player: number }
  | { kind: "host"; player: number; canHost: boolean };

export type Change =
  | FirstChange
  // Null takes a bye back. These two kinds are kept nowhere else: arrangements.ts reads them.
  | { kind: "bye"; player: number; round: number; grant: Grant | null }
  // No two of them meet up to that round. A later one for the same players replaces it, and 0 ends it.
  | { kind: "apart"; players: number[]; until: number }
  // A player who is known by a name has it for an id.
  | { kind: "name" | "id"; player: number; from: string; to: string }
  | { kind: "rating"; player: number; from: number; to: number }
  | { kind: "rounds"; from: number | null; to: number | null }
  // It keeps the round as it stood.
  | { kind: "take-back"; round: number; matches: [number, number][]; byes: Round["byes"] }
  | { kind: "pair"; round: number; seats: Reseating[] };

export type Amendment = Change & { reason: string };

/** A Swiss event as far as it has come. */
export interface Tournament {
  terms: Terms;
  players: Player[];
  rounds: Round[];
  /** Every change but a result's first entry, in order. They are applied already. */
  amendments: Amendment[];
}

/** Glicko-2's values for a player who has no rating. */
export const UNRATED = { rating: 1500, deviation: 200, volatility: 0.06 } as const;

/** The terms of version 1 of the rules, with the system `grouped`. `CURRENT_SWISS_TERMS` has those of a new event. */
export const DEFAULT_TERMS: Readonly<Terms> = {
  title: "",
  system: "grouped",
  points: { win: 1, draw: 0.5, bye: 1 },
  tieBreaks: [...FIRST_TIE_BREAKS],
  plannedRounds: null,
};

/** What the command gives a new event, unless its organiser chooses otherwise. */
export const CURRENT_TERMS: Readonly<Terms> = { ...DEFAULT_TERMS, system: "weighted", sides: true, edition: 2026 };

export function nameOf({ id, name }: Player): string {
  return name === "" ? shownId(id) : `${name} (${shownId(id)})`;
}

export function hasHadItsRounds({ rounds, terms }: Tournament): boolean {
  return rounds.length >= (terms.plannedRounds ?? MAX_ROUNDS);
}
