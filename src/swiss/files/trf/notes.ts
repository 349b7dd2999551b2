// What an organiser should know before pairing the next round: one note for each kind.
import { at } from "../../../core/list.js";
import { quotedList } from "../../../files/terminal.js";
import { grantsFor } from "../../rules/arrangements.js";
import { cardsOf, totalOf, worthOf } from "../../rules/cards.js";
import { nameOf, type Round, type Tournament } from "../../rules/tournament.js";
import { APART_CODES } from "./amendments.js";
import { KEPT_CODES } from "./details.js";
import type { PlayerLine } from "./player-line.js";
import { type TrfRecord, valueOf } from "./records.js";
import { SCORING_CODES } from "./scoring.js";

const IGNORED: [what: string, codes: string[]][] = [
  ["Accelerated pairings", ["XXA", "250"]],
  ["Teams", ["013", "310"]],
];
const READ = ["001", "012", "062", "142", "240", "XXR", "XXZ", ...APART_CODES, ...SCORING_CODES, ...KEPT_CODES];
/** A count, the first colour, the writer's name, Swiss-Manager's legend and comments. */
const OF_NO_INTEREST = ["072", "152", "XXC", "182", "DDD", "###"];
const KNOWN = new Set([...READ, ...OF_NO_INTEREST, ...IGNORED.flatMap(([, codes]) => codes)]);

export function recordNotes(records: readonly TrfRecord[], players: number): string[] {
  const codes = new Set(records.map(({ code }) => code));
  const notes = IGNORED.flatMap(([what, its]) => {
    const found = its.filter((code) => codes.has(code));
    return found.length > 0 ? [`${what} (${found.join(", ")}) are ignored when the next rounds are paired.`] : [];
  });
  const unknown = [...codes].filter((code) => !KNOWN.has(code));
  if (unknown.length > 0) notes.push(`Lines that start with ${quotedList(unknown)} were left out.`);
  const count = records.find(({ code }) => code === "062");
  const declared = count ? parseInt(valueOf(count), 10) : 0;
  if (declared > players) notes.push(`Line 062 counts ${declared} players, but the file has only ${players}.`);
  return notes;
}

export function playerNotes(
  tournament: Tournament,
  lines: readonly PlayerLine[],
  unplayed: readonly Round[],
): string[] {
  const { terms, players, rounds } = tournament;
  const cards = cardsOf(tournament);
  const played = rounds.length;
  const notes: string[] = [];
  const note = (text: string, applies: (player: number) => boolean): void => {
    const names = players.filter((_, player) => applies(player)).map(nameOf);
    if (names.length > 0)
      notes.push(`${text}: ${quotedList(names)}${names.length > 1 ? ` (${names.length} players)` : ""}.`);
  };
  const next = grantsFor(tournament, played + 1);

  note(
    `Marked as not playing round ${played + 1}, so withdrawn until they are brought back`,
    (player) => at(players, player).withdrawn,
  );
  note(`With a bye for round ${played + 1}, so not paired in it`, (player) => next.has(player));
  if (played !== terms.plannedRounds) {
    note(
      `Absent in round ${played} but not marked for the next, so they will be paired unless they are withdrawn`,
      (player) => at(cards, player).at(-1)?.kind === "absent" && !at(players, player).withdrawn && !next.has(player),
    );
  }

  // Some writers count the byes that were entered ahead, for the next round or for all, and some do not.
  const worth = worthOf(terms.points);
  const totals = cards.map((turns) => [totalOf(turns)]);
  for (const { player, kind } of unplayed.flatMap(({ byes }) => byes)) {
    at(totals, player).push((at(totals, player).at(-1) ?? 0) + worth[kind]);
  }
  const { win, draw, bye } = terms.points;
  note(
    `The points column differs from the results at ${win} for a win, ${draw} for a draw and ${bye} for a bye, ` +
      'which are what counts (a line like "XXS W=3 D=1 PAB=3" sets other values)',
    (player) => {
      const { points } = at(lines, player);
      return points !== null && !at(totals, player).includes(points);
    },
  );
  return notes;
}
