import { table } from "../../../command/table.js";
import type { Report } from "../../../core/report.js";
import { formatTime } from "../../../core/time.js";
import { shownId } from "../../../core/wallets.js";
import { describeGroups } from "../../checks/apart-report.js";
import type { PlayerReport } from "../../checks/report.js";

function placedText({ placed }: PlayerReport, { source }: Report): string {
  if (placed === null) {
    return source === "chain"
      ? "Not found within the search's limit, or the node no longer has that log."
      : "The file does not say. Ask a node, or export the file with --player.";
  }
  const { how, by, blockNumber, timestamp, latest } = placed;
  const when = `${timestamp === null ? "" : `at ${formatTime(timestamp)}, `}in block ${blockNumber}`;
  const since = latest ? "" : ", and here at every lock since";
  return `${how === "moved" ? "Moved here" : "Enrolled"} by ${by} ${when}${since}${source === "chain" ? "" : " (by the file)"}`;
}

function matchRows({ match, bye }: PlayerReport): string[][] {
  if (match === null) return [["Match", bye ? "The bye, which counts as a win" : "Not drawn yet"]];
  return [
    ["Match", `${match.number}, as player ${match.side}`],
    ["Opponent", match.opponentName ?? shownId(match.opponent)],
    ["Battle id", match.battleId],
  ];
}

/** `ofGame` are the rows about what became of the match. */
export function playerLines(player: PlayerReport, report: Report, ofGame: readonly string[][]): string[] {
  const title = `Player ${player.name ?? shownId(player.id)}`;
  const draw = report.draws.find(({ venue }) => venue === player.venue);
  if (draw === undefined) {
    const whole = report.draws.every(({ players }) => players !== null);
    const byName =
      "Only names that were enrolled in place of ids are on the chain. Give the id, or a file with --roster.";
    return [
      `${title} is in none of these rosters${whole ? "" : " that could be read"}. Check the id, the day and the venue.`,
      ...(player.name === null ? [] : [byName]),
    ];
  }
  const transactions = Object.entries(player.transactions).filter(
    ([, hash]: [string, string | undefined]) => hash !== undefined,
  );
  const rows = [
    ["Venue", `${draw.venue}${draw.venueName === "" ? "" : ` (${draw.venueName})`}`],
    ["Placed", placedText(player, report)],
    ...matchRows(player),
    ...describeGroups(player, draw.apart),
    ...ofGame,
    ...transactions.map(([step, hash], index) => [index === 0 ? "Look up" : "", `${hash}  ${step}`]),
  ];
  return [
    draw.verdict === "verified" ? title : `${title}, by the replay of a draw that is NOT verified`,
    ...table(rows.map((row) => ["", ...row])),
  ];
}
