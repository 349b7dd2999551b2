// What is still to come, and what is verified meanwhile.
import { endingOf, UNDER_WAY } from "../../src/core/checks.js";
import type { Report } from "../../src/core/report.js";

/** Of something that lacks nothing but time. */
export interface Waiting {
  for: "draw" | "battles" | "round" | "chunk" | "anchor";
  /** The venues or the rounds that have passed every check; or the last chunk that has. */
  verified: string[];
  /** The venues, or the round, that are not drawn yet. */
  open: string[];
}

export function venueNameOf({ venue, venueName }: { venue: number; venueName: string }): string {
  return venueName || `Venue ${venue}`;
}

/** Any other gap would decide the report before one that time fills. */
export function lacksOnlyTime({ code }: Report): boolean {
  return code !== null && endingOf(code) === UNDER_WAY.code;
}

function ofDay({ draws }: Report): Waiting {
  const open = draws.filter(({ verdict }) => verdict !== "verified");
  if (open.length === 0) return { for: "battles", verified: draws.map(venueNameOf), open: [] };
  // An empty venue passes at once, and says nothing for the day.
  const drawn = draws.filter(({ verdict, players }) => verdict === "verified" && (players ?? 0) >= 2);
  return { for: "draw", verified: drawn.map(venueNameOf), open: open.map(venueNameOf) };
}

function ofEvent({ event }: Report): Waiting {
  if (!event?.swiss) return { for: "draw", verified: [], open: [] };
  const rounds = (verdict: Report["verdict"]): string[] =>
    event.roundReports.filter((each) => each.verdict === verdict && !each.takenBack).map(({ round }) => String(round));
  return { for: "round", verified: rounds("verified"), open: rounds("incomplete") };
}

export function waitingOf(report: Report): Waiting | null {
  const { verdict, kind, asked, tape } = report;
  if (tape && verdict === "verified" && tape.anchoredThrough !== tape.lastChunk)
    return { for: "anchor", verified: [String(tape.anchoredThrough)], open: [] };
  if (!lacksOnlyTime(report)) return null;
  if ((kind ?? asked) === "tape") return { for: "chunk", verified: [], open: [] };
  return kind === "day" ? ofDay(report) : ofEvent(report);
}

export function isUnfinished(report: Report): boolean {
  const { verdict, source, code, tape, event } = report;
  if (verdict === "mismatch" || source !== "chain") return false;
  if (lacksOnlyTime(report) || code === "source.not-locked") return true;
  return Boolean(tape) || event?.swiss?.hasEnded === false;
}
