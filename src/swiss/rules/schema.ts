// What makes a tournament well-formed, wherever it comes from: a file, or a record on the chain.
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { isOverBytes } from "../../core/text.js";
import { HUNDREDTHS } from "./cards.js";
import {
  type Amendment,
  BYE_KINDS,
  EDITIONS,
  FIRST_SYSTEMS,
  FIRST_TIE_BREAKS,
  type FirstChange,
  GRANTS,
  MAX_AMENDMENTS,
  MAX_ENTRANTS,
  MAX_KEPT_APART,
  MAX_PAIRS_APART,
  MAX_POINTS,
  MAX_RATING,
  MAX_ROUNDS,
  MAX_TEXT_BYTES,
  RESULTS,
  SYSTEMS,
  TIE_BREAKS,
  type Tournament,
} from "./tournament.js";
import { copyOf, undo } from "./undo.js";

export function fitsText(text: string): boolean {
  // A lone surrogate has no UTF-8, so two such ids could share a key.
  return !/\p{Cs}/u.test(text) && !isOverBytes(text, MAX_TEXT_BYTES);
}

export function isPoints(points: number): boolean {
  return points >= 0 && points <= MAX_POINTS && Math.round(points * HUNDREDTHS) / HUNDREDTHS === points;
}

const text = z.string().check(z.refine(fitsText));
const index = z.int().check(z.nonnegative());
const ordinal = z.int().check(z.positive());
const points = z.number().check(z.refine(isPoints));
const result = z.enum(RESULTS);
const round = ordinal.check(z.lte(MAX_ROUNDS));
const rating = z.int().check(z.gte(-MAX_RATING), z.lte(MAX_RATING));
const byes = boundedList(z.object({ player: index, kind: z.enum(BYE_KINDS) }), MAX_ENTRANTS);
const seated = boundedList(index, 2);

const amendmentSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("result"),
    round: ordinal,
    match: ordinal,
    from: z.nullable(result),
    to: z.nullable(result),
    reason: text,
  }),
  z.object({ kind: z.enum(["join", "withdrawal", "return"]), player: index, reason: text }),
  z.object({ kind: z.literal("host"), player: index, canHost: z.boolean(), reason: text }),
  z.object({ kind: z.literal("bye"), player: index, round, grant: z.nullable(z.enum(GRANTS)), reason: text }),
  z.object({
    kind: z.literal("apart"),
    players: boundedList(index, MAX_KEPT_APART),
    until: index.check(z.lte(MAX_ROUNDS)),
    reason: text,
  }),
  z.object({ kind: z.enum(["name", "id"]), player: index, from: text, to: text, reason: text }),
  z.object({ kind: z.literal("rating"), player: index, from: rating, to: rating, reason: text }),
  z.object({ kind: z.literal("rounds"), from: z.nullable(round), to: z.nullable(round), reason: text }),
  z.object({
    kind: z.literal("take-back"),
    round,
    matches: boundedList(z.tuple([index, index]), MAX_ENTRANTS),
    byes,
    reason: text,
  }),
  z.object({
    kind: z.literal("pair"),
    round,
    seats: boundedList(z.object({ match: index, from: seated, to: seated }), 3),
    reason: text,
  }),
]);

const tournamentSchema = z.object({
  terms: z.object({
    title: text,
    system: z.enum(SYSTEMS),
    points: z.object({ win: points, draw: points, bye: points }),
    tieBreaks: boundedList(z.enum(TIE_BREAKS), TIE_BREAKS.length),
    plannedRounds: z.nullable(round),
    sides: z.optional(z.boolean()),
    edition: z.optional(z.literal(EDITIONS)),
  }),
  players: boundedList(
    z.object({
      id: text.check(z.minLength(1)),
      name: text,
      rating,
      canHost: z.boolean(),
      withdrawn: z.boolean(),
    }),
    MAX_ENTRANTS,
  ),
  rounds: boundedList(
    z.object({
      matches: boundedList(z.object({ home: index, away: index, result: z.nullable(result) }), MAX_ENTRANTS),
      byes,
    }),
    MAX_ROUNDS,
  ),
  amendments: boundedList(amendmentSchema, MAX_AMENDMENTS),
});

export function playersIn(amendment: Amendment): number[] {
  if ("player" in amendment) return [amendment.player];
  if (amendment.kind === "apart") return amendment.players;
  if (amendment.kind === "take-back")
    return [...amendment.matches.flat(), ...amendment.byes.map(({ player }) => player)];
  return amendment.kind === "pair" ? amendment.seats.flatMap(({ from, to }) => [...from, ...to]) : [];
}

/** How many pairs have ever been kept apart. Each costs the pairing memory. */
export function countPairsApart(amendments: readonly Amendment[]): number {
  return amendments.reduce(
    (sum, each) => sum + (each.kind === "apart" ? (each.players.length * (each.players.length - 1)) / 2 : 0),
    0,
  );
}

/** The last that names a player or a match that there was not. A match may have gone with its round. */
function strayAmendment(tournament: Tournament): number {
  const { players, amendments } = tournament;
  if (countPairsApart(amendments) > MAX_PAIRS_APART) return amendments.findLastIndex(({ kind }) => kind === "apart");
  const state = amendments.every(isFirstKind) ? tournament : copyOf(tournament);
  return amendments.findLastIndex((each) => {
    if (playersIn(each).some((player) => player >= players.length)) return true;
    if (each.kind === "result") {
      if (state !== tournament) undo(state, each);
      return state.rounds[each.round - 1]?.matches[each.match - 1] === undefined;
    }
    if (each.kind === "apart") return each.players.some((player, place) => player <= (each.players[place - 1] ?? -1));
    return (each.kind === "take-back" || each.kind === "pair") && !undo(state, each);
  });
}

function strayReference(tournament: Tournament): string | undefined {
  const { players, rounds } = tournament;
  const ids = new Set<string>();
  const duplicate = players.findIndex(({ id }) => ids.size === ids.add(id).size);
  if (duplicate !== -1) return `players.${duplicate}.id`;
  const round = rounds.findIndex(({ matches, byes }) => {
    const seated = [...matches.flatMap(({ home, away }) => [home, away]), ...byes.map(({ player }) => player)];
    return new Set(seated).size < seated.length || seated.some((player) => player >= players.length);
  });
  if (round !== -1) return `rounds.${round}`;
  const amendment = strayAmendment(tournament);
  return amendment === -1 ? undefined : `amendments.${amendment}`;
}

/** Whether it is of a kind that version 1 of the rules has. */
export function isFirstKind(amendment: Amendment): amendment is FirstChange & Amendment {
  return ["result", "join", "withdrawal", "return", "host"].includes(amendment.kind);
}

/** What an event has that version 1 of the rules has not, if anything. */
export function beyondFirstRules({ terms, amendments }: Tournament): string | undefined {
  const isIn = (list: readonly string[]) => (name: string) => list.includes(name);
  if (!isIn(FIRST_SYSTEMS)(terms.system)) return "terms.system";
  if (!terms.tieBreaks.every(isIn(FIRST_TIE_BREAKS)) || terms.tieBreaks.length > FIRST_TIE_BREAKS.length)
    return "terms.tieBreaks";
  if (terms.sides !== undefined) return "terms.sides";
  if (terms.edition !== undefined) return "terms.edition";
  const amendment = amendments.findIndex((each) => !isFirstKind(each));
  return amendment === -1 ? undefined : `amendments.${amendment}`;
}

/** The tournament with its fields in their one order, or the path of the first value that is wrong. */
export function asTournament(value: unknown): Tournament | string {
  const parsed = tournamentSchema.safeParse(value);
  if (!parsed.success) return parsed.error.issues[0]?.path.join(".") ?? "";
  return strayReference(parsed.data) ?? parsed.data;
}
