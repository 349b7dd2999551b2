import { ExitCode } from "../../errors.js";
import type { DrawReport, Report } from "../../verify/check.js";
import type { Output } from "../run.js";
import { table } from "./table.js";

const EXIT_CODES = { verified: ExitCode.done, mismatch: ExitCode.no, incomplete: ExitCode.cannotTell };

function drawLines({ day, venue, venueName, rule, events, checks }: DrawReport): string[] {
  const title = `Day ${day}, venue ${venue}${venueName === "" ? "" : ` (${venueName})`}: rule ${rule}, events ${events}`;
  return [title, ...table(checks.map(({ name, status, detail }) => ["", name, status, detail])), ""];
}

export function reportOutput(report: Report): Required<Pick<Output, "json" | "lines" | "exitCode">> {
  const { verdict, reason, localOracle, notChecked } = report;
  return {
    exitCode: EXIT_CODES[verdict],
    json: () => ({
      ...report,
      draws: report.draws.map(({ replay, ...draw }) => ({ ...draw, players: replay?.roster.length ?? null })),
    }),
    lines: () => [
      ...report.draws.flatMap(drawLines),
      `${verdict.toUpperCase()}: ${reason ?? "the matches follow from the locked roster and the word."}`,
      ...(localOracle ? ["LOCAL ORACLE: its key is public, so this shows the mechanism and not a fair draw."] : []),
      ...(notChecked.length === 0 ? [] : ["Not checked:", ...notChecked.map((claim) => `  - ${claim}`)]),
    ],
  };
}
