import type { Report } from "../../../src/core/report.js";
import { shownId } from "../../../src/core/wallets.js";
import type { SwissReport } from "../../../src/swiss/checks/check.js";
import { playerOf } from "../../../src/swiss/checks/player.js";
import { nameOf } from "../../../src/swiss/rules/tournament.js";
import { lacksOnlyTime } from "../waiting.js";
import type { Roll } from "./search.js";

export function rollOfSwiss(report: Report, { tournament, standings }: SwissReport): Roll {
  // A player can join in any round, so the list is whole only if every round was followed.
  const isWhole = report.code === null || lacksOnlyTime(report);
  return {
    people: tournament.players.map((player) => ({ id: player.id, name: player.name, label: nameOf(player) })),
    partOf(asked) {
      const { standing, rounds } = playerOf(tournament, standings, asked);
      return standing ? { kind: "swiss", player: standing.name || shownId(standing.id), standing, rounds } : undefined;
    },
    gap: () =>
      isWhole ? undefined : `You are not in the part of the event that could be checked. ${report.sentence ?? ""}`,
  };
}
