// What a file has arranged for the rounds to come, as amendments.
import { withCommas } from "../../../core/counts.js";
import { FileProblem } from "../../../files/problem.js";
import { countPairsApart } from "../../rules/schema.js";
import { type Amendment, MAX_AMENDMENTS, MAX_KEPT_APART, MAX_PAIRS_APART, MAX_ROUNDS } from "../../rules/tournament.js";
import { type Absence, playerLister } from "./absences.js";
import type { PlayerLine } from "./player-line.js";
import { type TrfRecord, valueOf } from "./records.js";

const reason = "From the TRF file";

/** JaVaFo's line, which holds for good, and the newer one with a first and a last round. */
export const APART_CODES = ["XXP", "260"];

function byesOf(absences: readonly Absence[], lastRound: number): Amendment[] {
  const byes = new Map<string, Amendment>();
  for (const { player, round, grant } of absences)
    if (grant !== null && round < lastRound && !byes.has(`${player} ${round}`))
      byes.set(`${player} ${round}`, { kind: "bye", player, round: round + 1, grant, reason });
  return [...byes.values()];
}

function apartOf(
  records: readonly TrfRecord[],
  lines: readonly PlayerLine[],
  played: number,
  onNote?: (note: string) => void,
): Amendment[] {
  const [playersIn, sets] = [playerLister(lines), new Map<string, Amendment & { until: number }>()];
  for (const record of records.filter(({ code }) => APART_CODES.includes(code))) {
    const text = record.code === "XXP" ? `1 ${MAX_ROUNDS} ${valueOf(record)}` : valueOf(record);
    const [, first, last, list] = /^(\d{1,3})\s+(\d{1,3})\s(.*)/.exec(text) ?? [];
    if (list === undefined)
      throw new FileProblem(
        'a 260 line needs a first and a last round, and the players. Write it like "260 001 003 0012 0047".',
        record.line,
      );
    const players = [...new Set(playersIn(list, record))].sort((one, other) => one - other);
    if (players.length > MAX_KEPT_APART)
      throw new FileProblem(`over ${withCommas(MAX_KEPT_APART)} players are kept apart. Name fewer.`, record.line);
    if (Number(first) > played + 1)
      onNote?.(
        `The players of line ${record.line} are kept apart from now on, and not only from round ${Number(first)}.`,
      );
    const until = Math.min(Math.max(Number(last), sets.get(players.join())?.until ?? 0), MAX_ROUNDS);
    if (players.length > 1 && until > played) sets.set(players.join(), { kind: "apart", players, until, reason });
  }
  return [...sets.values()];
}

export function amendmentsOf(
  records: readonly TrfRecord[],
  lines: readonly PlayerLine[],
  absences: readonly Absence[],
  rounds: { played: number; last: number },
  onNote?: (note: string) => void,
): Amendment[] {
  const amendments = [...byesOf(absences, rounds.last), ...apartOf(records, lines, rounds.played, onNote)];
  if (amendments.length > MAX_AMENDMENTS || countPairsApart(amendments) > MAX_PAIRS_APART)
    throw new FileProblem(
      `there are over ${withCommas(MAX_AMENDMENTS)} byes to come, or ${withCommas(MAX_PAIRS_APART)} forbidden pairs. Remove some.`,
    );
  return amendments;
}
