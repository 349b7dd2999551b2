// Who must be left out of the next round.
import { FileProblem } from "../../../files/problem.js";
import { quoted } from "../../../files/terminal.js";
import type { Grant, Round } from "../../rules/tournament.js";
import type { PlayerLine } from "./player-line.js";
import { type TrfRecord, valueOf } from "./records.js";

/** A bye or an absence that was entered ahead of its round, which counts from 0. */
export interface Absence {
  player: number;
  round: number;
  /** Null from XXZ, which is how a player who has withdrawn is written. */
  grant: Grant | null;
}

/** Reads a record's list of starting ranks, as the players' indexes. */
export function playerLister(players: readonly PlayerLine[]): (list: string, record: TrfRecord) => number[] {
  const indexes = new Map(players.map(({ startingRank }, index) => [startingRank, index]));
  return (list, { line }) =>
    (list.match(/[^\s,;]+/g) ?? [])
      .filter((word) => !/^0+$/.test(word))
      .map((word) => {
        const player = /^\d+$/.test(word) ? indexes.get(Number(word)) : undefined;
        if (player === undefined)
          throw new FileProblem(`${quoted(word)} is not a player's starting rank. Correct or remove it.`, line);
        return player;
      });
}

export function absencesOf(
  records: readonly TrfRecord[],
  players: readonly PlayerLine[],
  rounds: readonly Round[],
  played: number,
): Absence[] {
  const absences: Absence[] = [];
  for (const [round, { byes }] of rounds.entries()) {
    if (round < played) continue;
    const granted = new Map(byes.map(({ player, kind }) => [player, kind === "half" ? kind : ("full" as const)]));
    const marked = players.flatMap(({ cells }, player) => (cells[round]?.result ? [player] : []));
    // An absence for everyone only fills the columns of a round to come.
    for (const player of marked.length === players.length ? granted.keys() : marked) {
      absences.push({ player, round, grant: granted.get(player) ?? "zero" });
    }
  }

  const playersIn = playerLister(players);
  // Where there are teams, a 240 lists teams.
  const hasTeams = records.some(({ code }) => code === "310");
  for (const record of records) {
    if (record.code !== "XXZ" && (record.code !== "240" || hasTeams)) continue;
    const { round, grant, list } = listOf(record, played);
    const listed = playersIn(list, record);
    // For a played round, the player's own line has the last word.
    if (round >= played) for (const player of listed) absences.push({ player, round, grant });
  }
  return absences;
}

function listOf(record: TrfRecord, played: number): Omit<Absence, "player"> & { list: string } {
  if (record.code === "XXZ") return { round: played, grant: null, list: valueOf(record) };
  const match = /^([FHZ]?) *(\d{1,3})(?= |$)(.*)/i.exec(valueOf(record));
  if (!match) {
    throw new FileProblem(
      'a 240 line needs F, H or Z, a round and the players. Write it like "240 H 003 0012 0047".',
      record.line,
    );
  }
  const [, kind = "", round, list = ""] = match;
  return { round: Number(round) - 1, grant: /F/i.test(kind) ? "full" : /H/i.test(kind) ? "half" : "zero", list };
}
