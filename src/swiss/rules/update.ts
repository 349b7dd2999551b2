// Under version 2 a RoundBook gets the whole event once, and then only what is new. docs/rounds.md describes an update.
// It only says how the event differs: whether it may is for succession.ts to say.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { isSameJson, jsonIfAny } from "../../core/json.js";
import { hashBytes } from "../../core/words.js";
import {
  checkedFor,
  decodeRecord,
  encodeRecord,
  fromRows,
  playerRow,
  roundOutline,
  roundRows,
  rows,
  spellRecord,
} from "./record.js";
import { MAX_ROUNDS, type Round, type Tournament } from "./tournament.js";

const VERSION = 2;

const outline = z.object({
  terms: z.unknown(),
  players: rows,
  roundCount: z.int().check(z.nonnegative(), z.lte(MAX_ROUNDS)),
  rounds: boundedList(
    z.tuple([z.int().check(z.nonnegative(), z.lt(MAX_ROUNDS)), z.union([z.string(), roundOutline])]),
    MAX_ROUNDS,
  ),
  amendments: z.array(z.unknown()),
});

const seatingOf = (round: Round | undefined): unknown =>
  round && [round.matches.map(({ home, away }) => [home, away]), round.byes];

/** A digit for each match's result if nothing else is new, and else the whole round. */
function newsOfRound(before: Round | undefined, after: Round): unknown {
  const whole = roundRows(after);
  return isSameJson(seatingOf(before), seatingOf(after))
    ? whole.matches.map(([, , code]) => Number(code).toString(16)).join("")
    : whole;
}

function spell(before: Tournament, after: Tournament): string {
  return JSON.stringify({
    follows: hashBytes(utf8ToBytes(spellRecord(before, VERSION))),
    terms: isSameJson(before.terms, after.terms) ? null : after.terms,
    players: after.players.flatMap((player, index) =>
      isSameJson(before.players[index], player) ? [] : [[index, ...playerRow(player)]],
    ),
    roundCount: after.rounds.length,
    rounds: after.rounds.flatMap((round, index) =>
      isSameJson(before.rounds[index], round) ? [] : [[index, newsOfRound(before.rounds[index], round)]],
    ),
    amendments: after.amendments.slice(before.amendments.length),
  });
}

/** `before` is the event as the book has it, with the latest round that was paired. `after` must follow from it. */
export function encodeUpdate(before: Tournament | undefined, after: Tournament): string {
  return before ? spell(checkedFor(VERSION, before), checkedFor(VERSION, after)) : encodeRecord(after, VERSION);
}

/** The event after it. Undefined unless `text` is exactly what `encodeUpdate` writes for the same `before`. */
export function decodeUpdate(before: Tournament | undefined, text: string): Tournament | undefined {
  if (before === undefined) return decodeRecord(text, VERSION);
  const update = outline.safeParse(jsonIfAny(text)).data;
  if (update === undefined) return undefined;
  const [players, rounds] = [before.players.map(playerRow), before.rounds.slice(0, update.roundCount).map(roundRows)];
  for (const [index, ...row] of update.players) {
    if (!Number.isInteger(index) || Number(index) < 0 || Number(index) > players.length) return undefined;
    players[Number(index)] = row;
  }
  for (const [index, news] of update.rounds) {
    if (index > rounds.length) return undefined;
    const { matches = [], byes = [] } = rounds[index] ?? {};
    rounds[index] =
      typeof news === "string"
        ? { matches: matches.map(([home, away], match) => [home, away, parseInt(news.charAt(match), 16)]), byes }
        : news;
  }
  const after = fromRows({
    terms: update.terms ?? before.terms,
    players,
    rounds,
    amendments: [...before.amendments, ...update.amendments],
  });
  return after && spell(before, after) === text ? after : undefined;
}
