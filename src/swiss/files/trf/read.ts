// Reads FIDE's Tournament Report File, with the extensions that pairing programs add.
import { withCommas } from "../../../core/counts.js";
import { at } from "../../../core/list.js";
import { FileProblem } from "../../../files/problem.js";
import { quoted } from "../../../files/terminal.js";
import { CURRENT_TERMS, MAX_ROUNDS, type Tournament, UNRATED } from "../../rules/tournament.js";
import { absencesOf } from "./absences.js";
import { amendmentsOf } from "./amendments.js";
import { KEPT_CODES, MAX_HEADERS, type TrfDetails } from "./details.js";
import { ROUNDS_PLAYED, storedText } from "./layout.js";
import { playerNotes, recordNotes } from "./notes.js";
import { type PlayerLine, playerLineOf } from "./player-line.js";
import { recordsOf, tooManyRounds, type TrfRecord, valueOf } from "./records.js";
import { hasPairings, roundsOf } from "./rounds.js";
import { pointsOf } from "./scoring.js";

export interface TrfEvent {
  tournament: Tournament;
  details: TrfDetails;
}

const SNIFFED_LENGTH = 1_000_000;

/** In a roster 001 is one player's id, and 002 the next. Here it starts every player's line, before a number. */
export function looksLikeTrf(text: string): boolean {
  const lines = text
    .slice(0, SNIFFED_LENGTH)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  const players = lines.filter((line) => /^001\s+\d{1,5}\s/.test(line));
  const has = (pattern: RegExp, among: string[]): boolean => among.some((line) => pattern.test(line));
  if (has(/^00[2-9](\s|$)/, lines)) return false;
  if (has(/^001 [ \d]{3}\d .{72}[ \d][.,]\d/, players)) return true;
  return players.length > 1 && (has(/^(012|XXR)\s/, lines) || has(/^001 {2,}\d+ .{40}/, players));
}

/** Throws a FileProblem with the line and the fix. `onNote` is told what was assumed or ignored. */
export function parseTrf(text: string, onNote?: (note: string) => void): TrfEvent {
  const records = recordsOf(text);
  const lines = playerLinesOf(records);
  const points = pointsOf(records);
  const stated = records.find((record) => record.text.startsWith(ROUNDS_PLAYED));
  const atLeast = stated ? roundCount(stated.text.slice(ROUNDS_PLAYED.length).trim(), stated.line) : 0;
  const rounds = roundsOf(lines, points, atLeast);
  const played = Math.max(rounds.findLastIndex(hasPairings) + 1, atLeast);
  const absences = absencesOf(records, lines, rounds, played);
  const withdrawn = new Set(absences.flatMap(({ player, grant }) => (grant === null ? player : [])));
  // Some writers list in XXZ those who have a bye, too.
  for (const { player, round, grant } of absences) if (round === played && grant !== null) withdrawn.delete(player);
  const title = records.find(({ code }) => code === "012");
  const planned = plannedRoundsOf(records);
  const plannedRounds = planned < Math.max(played, 1) ? null : planned;

  const tournament: Tournament = {
    terms: {
      ...structuredClone(CURRENT_TERMS),
      title: title ? storedText(valueOf(title)) : "",
      points,
      plannedRounds,
    },
    players: lines.map(({ startingRank, name, rating }, player) => ({
      id: String(startingRank),
      name,
      rating: rating || UNRATED.rating,
      canHost: true,
      withdrawn: withdrawn.has(player),
    })),
    rounds: rounds.slice(0, played),
    amendments: amendmentsOf(records, lines, absences, { played, last: plannedRounds ?? MAX_ROUNDS }, onNote),
  };
  const details = detailsOf(records, lines);
  if (onNote) {
    const notes = [...playerNotes(tournament, lines, rounds.slice(played)), ...recordNotes(records, lines.length)];
    for (const note of notes) onNote(note);
  }
  return { tournament, details };
}

function playerLinesOf(records: readonly TrfRecord[]): PlayerLine[] {
  const lines = records.filter(({ code }) => code === "001").map(playerLineOf);
  if (lines.length === 0) {
    throw new FileProblem('there are no players: no line starts with "001". Export the event as a TRF file.');
  }
  lines.sort((a, b) => a.startingRank - b.startingRank);
  for (let index = 1; index < lines.length; index++) {
    const [previous, { startingRank, line }] = [at(lines, index - 1), at(lines, index)];
    if (previous.startingRank !== startingRank) continue;
    throw new FileProblem(
      `starting rank ${startingRank} is also on line ${previous.line}. Give each player their own, and each event its own file.`,
      line,
    );
  }
  return lines;
}

/** 0 if the file does not say. XXR comes first, as some writers give in 142 only the rounds that the file holds. */
function plannedRoundsOf(records: readonly TrfRecord[]): number {
  const find = (code: string): TrfRecord | undefined =>
    records.findLast((each) => each.code === code && valueOf(each) !== "");
  const record = find("XXR") ?? find("142");
  return record ? roundCount(valueOf(record), record.line) : 0;
}

function roundCount(value: string, line: number): number {
  if (!/^\d+$/.test(value))
    throw new FileProblem(`${quoted(value)} is not a number of rounds. Write a whole number.`, line);
  if (Number(value) > MAX_ROUNDS) throw tooManyRounds(line);
  return Number(value);
}

function detailsOf(records: readonly TrfRecord[], lines: readonly PlayerLine[]): TrfDetails {
  const details: TrfDetails = { headers: [], players: {} };
  for (const record of records) {
    const code = KEPT_CODES.find((kept) => kept === record.code);
    if (code && valueOf(record) !== "" && details.headers.push({ code, text: record.text.slice(4) }) > MAX_HEADERS) {
      throw new FileProblem(
        `there are over ${withCommas(MAX_HEADERS)} header and team lines. Remove some.`,
        record.line,
      );
    }
  }
  for (const { startingRank, cells, details: own } of lines) {
    const unratedRounds: number[] = [];
    cells.forEach((cell, round) => {
      if (cell?.opponent && ["W", "D", "L"].includes(cell.result)) unratedRounds.push(round + 1);
    });
    const kept = unratedRounds.length > 0 ? { ...own, unratedRounds } : own;
    if (Object.keys(kept).length > 0) details.players[startingRank] = kept;
  }
  return details;
}
