import { type ReportView, sectionLines, SECTIONS_IN_A_SUMMARY } from "../../../command/report.js";
import { table } from "../../../command/table.js";
import { judge } from "../../../core/checks.js";
import { counted } from "../../../core/counts.js";
import type { Report, Section } from "../../../core/report.js";
import { describeApart } from "../../checks/apart-report.js";
import type { PlayerReport } from "../../checks/report.js";
import type { Warning } from "../../checks/warnings.js";
import { playerLines } from "./player.js";

const WARNINGS_OF_A_KIND = 5;

/** A count, and only the draws that need a look: the mismatches first. */
function summaryLines(sections: readonly Section[], { draws }: Report): string[] {
  const [verified = [], wrong = [], open = []] = (["verified", "mismatch", "incomplete"] as const).map((verdict) =>
    sections.filter(({ checks }) => judge(checks).verdict === verdict),
  );
  const days = new Set(draws.map(({ day }) => day)).size;
  return [
    ...[...wrong, ...open].slice(0, SECTIONS_IN_A_SUMMARY).flatMap(sectionLines),
    `${counted(draws.length, "draw")} on ${counted(days, "day")}: ${verified.length} verified, ${wrong.length} mismatched, ${open.length} incomplete.`,
    "",
  ];
}

/** Of several days, only the latest draws. */
function apartLines({ draws }: Report): string[] {
  const rows = draws.flatMap(({ day, venue, verdict, apart }) =>
    apart
      ? [
          [
            "",
            `day ${day}, venue ${venue}`,
            `${verdict === "verified" ? "" : "NOT verified. By the rules: "}${describeApart(apart)}`,
          ],
        ]
      : [],
  );
  if (rows.length === 0) return [];
  const earlier = draws[0]?.day === draws.at(-1)?.day ? 0 : Math.max(0, rows.length - SECTIONS_IN_A_SUMMARY);
  const leftOut = earlier > 0 ? [["", "", `… ${earlier} earlier; --json lists them all.`]] : [];
  return ["Kept apart:", ...table([...leftOut, ...rows.slice(earlier)]), ""];
}

function warningLines({ warnings, source, draws }: Report): string[] {
  if (source === "foreign logs" || draws.length === 0) return [];
  const by = source === "file" ? ", by the file" : "";
  if (warnings.length === 0)
    return [`No unanswered, late or timed-out draw, failed callback, early lock or changed setting${by}.`, ""];
  const row = ({ kind, day, venue, detail }: Warning): string[] => [
    "",
    kind,
    `day ${day}${venue === null ? "" : `, venue ${venue}`}`,
    detail,
  ];
  const rows = [...new Set(warnings.map(({ kind }) => kind))].flatMap((kind) => {
    const alike = warnings.filter((warning) => warning.kind === kind);
    const earlier = alike.length - WARNINGS_OF_A_KIND;
    return [
      ...(earlier > 0 ? [["", kind, "", `… ${earlier} earlier; --json lists them all.`]] : []),
      ...alike.slice(-WARNINGS_OF_A_KIND).map(row),
    ];
  });
  return [`What a cheat would leave behind${by}. Each may be innocent, and is worth asking about:`, ...table(rows), ""];
}

/** `gameRows` tell what became of a player's match. */
export function dayView(gameRows: (player: PlayerReport) => string[][] = () => []): ReportView {
  return {
    sections(sections, report, detail) {
      if (sections[0]?.unit !== "draw") return undefined;
      return detail === "full" ? sections.flatMap(sectionLines) : summaryLines(sections, report);
    },
    lines: (report) => [
      ...apartLines(report),
      ...(report.player === null ? [] : [...playerLines(report.player, report, gameRows(report.player)), ""]),
      ...warningLines(report),
    ],
    json: ({ draws }) => ({ draws: draws.map((draw) => ({ ...draw, replay: undefined })) }),
  };
}
