// Any report, for a terminal and as JSON.
import { type Check, judge } from "../core/checks.js";
import { counted } from "../core/counts.js";
import { ExitCode } from "../core/errors.js";
import type { Caution, Report, Section } from "../core/report.js";
import type { Output } from "./run.js";
import { table, titledTables } from "./table.js";

export const EXIT_CODES = { verified: ExitCode.done, mismatch: ExitCode.no, incomplete: ExitCode.cannotTell };

export const SECTIONS_IN_A_SUMMARY = 10;

/** A summary shows only the checks that need a look. */
export type Detail = "full" | "summary";

/** What a feature shows of its own fields. It is asked about every report, and passes over those of others. */
export interface ReportView {
  /** In place of the usual lines, for one section or for all those of one unit. */
  sections?(sections: readonly Section[], report: Report, detail: Detail): string[] | undefined;
  /** Between the checks and the verdict: a player's part, and the notices. */
  lines?(report: Report): string[];
  /** Fields to replace in the JSON. */
  json?(report: Report): object;
}

export function sectionLines({ title, checks }: { title: string; checks: readonly Check[] }): string[] {
  return [title, ...table(checks.map(({ name, status, detail }) => ["", name, status, detail])), ""];
}

/** Sections of a unit that pass all read alike, so only the latest is shown check by check. */
function usualLines(sections: readonly Section[], detail: Detail): string[] {
  const unit = sections[0]?.unit;
  if (unit === undefined) return sections.flatMap(sectionLines);
  const shown = sections.filter(
    (section) => judge(section.checks).verdict !== "verified" || (detail === "full" && section === sections.at(-1)),
  );
  const others = sections.length - shown.length;
  return [
    ...shown.slice(0, SECTIONS_IN_A_SUMMARY).flatMap(sectionLines),
    ...(others > 0 ? [`${counted(others, `${shown.length > 0 ? "other " : ""}${unit}`)} passed every check.`, ""] : []),
  ];
}

function byUnit(sections: readonly Section[]): Section[][] {
  const groups = new Map<string | Section, Section[]>();
  for (const section of sections) {
    const key = section.unit ?? section;
    if (!groups.get(key)?.push(section)) groups.set(key, [section]);
  }
  return [...groups.values()];
}

/** What narrows the verdict stands nearest to it. An unchecked creation takes nothing from any other than `verified`. */
function cautionsOf({ cautions, verdict }: Report): Caution[] {
  const [player, creation] = ["player-not-found", "creation-not-checked"];
  return [
    ...cautions.filter(({ code }) => code === player),
    ...cautions.filter(({ code }) => code === creation && verdict === "verified"),
    ...cautions.filter(({ code }) => code !== player && code !== creation),
  ];
}

export function verdictLines(report: Report): string[] {
  const { verdict, reason, conclusion, scope, finality } = report;
  return [
    `${verdict.toUpperCase()}: ${reason ?? conclusion}`,
    `Scope: ${scope}.`,
    ...cautionsOf(report).map(({ title, detail }) => `${title}: ${detail}`),
    ...(finality === null || verdict === "incomplete" ? [] : [finality]),
  ];
}

function reportLines(report: Report, views: readonly ReportView[], detail: Detail): string[] {
  const { sections, tables, cannotProve } = report;
  return [
    ...byUnit(sections).flatMap(
      (alike) => views.map((view) => view.sections?.(alike, report, detail)).find(Boolean) ?? usualLines(alike, detail),
    ),
    ...(detail === "full" ? titledTables(tables) : []),
    ...views.flatMap((view) => view.lines?.(report) ?? []),
    ...verdictLines(report),
    ...(cannotProve.length > 0 ? ["This cannot prove:", ...cannotProve.map((claim) => `  - ${claim}`)] : []),
  ];
}

export function reportOutput(
  report: Report,
  views: readonly ReportView[] = [],
  detail: Detail = "full",
): Required<Pick<Output, "json" | "lines" | "exitCode">> {
  return {
    exitCode: EXIT_CODES[report.verdict],
    json: () => views.reduce<object>((json, view) => ({ ...json, ...view.json?.(report) }), report),
    lines: () => reportLines(report, views, detail),
  };
}
