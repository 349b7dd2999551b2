import type { Verdict } from "../../core/checks.js";
import { counted } from "../../core/counts.js";
import type { ReportNotice } from "../../core/report.js";
import type { CheckedWord } from "../../randomness/checks.js";
import { type EventState, formatName, textOf } from "../contract.js";

declare module "../../core/report.js" {
  interface Report {
    /** Only for an event in a RoundBook, and for a tape's anchors. */
    event?: EventReport;
  }
}

export interface EventSummary {
  id: number;
  title: string;
  format: string;
  formatVersion: number;
  rounds: number;
  registeredIn: number;
}

/** One round of an event, or one anchor of a tape. */
export interface RoundReport extends CheckedWord {
  /** As its format counts it. */
  round: number;
  verdict: Verdict;
  posted: boolean;
  /** If the organiser took it back, and a later one has its number. */
  takenBack?: true;
}

/** Something that the organiser did, or left undone. None changes the verdict. */
export interface Notice {
  kind:
    | "correction"
    | "cancellation"
    | "withdrawal"
    | "return"
    | "late entry"
    | "change of host"
    | "double forfeit"
    | "granted bye"
    | "kept apart"
    | "mended name"
    | "mended rating"
    | "number of rounds"
    | "round taken back"
    | "pair set by hand"
    | "imported rounds"
    | "open matches"
    | "other system"
    | "not posted"
    | "late word";
  /** The round that it concerns or, for an amendment, the latest that had been paired when it was published. */
  round: number;
  /** The same in words. */
  when: string;
  detail: string;
}

/** An event in a RoundBook. Each format adds fields of its own. */
export interface EventReport extends EventSummary {
  organiser: string;
  roundReports: RoundReport[];
  notices: Notice[];
  /** The organiser's other events in this book: the hundred nearest in time, of `otherEventCount`. */
  otherEvents: EventSummary[];
  otherEventCount: number;
}

/** Every event's report has had these since it was released, whatever its format. */
export const ALWAYS_THERE: object = { notices: [], swiss: null };

export function noticesOfEvent({ notices, otherEvents, otherEventCount }: EventReport): ReportNotice[] {
  const unlisted = otherEventCount - otherEvents.length;
  const detail = `${unlisted} more are not listed. So many could hide a first try.`;
  return [
    ...notices.map(({ when, kind, detail }) => ({ when, kind, detail })),
    ...otherEvents.map(({ id, title, rounds }) => ({
      when: `event ${id}`,
      kind: "other event",
      detail: `The same organiser registered “${title}”, with ${counted(rounds, "round")}. One that was given up may have been a first try.`,
    })),
    ...(unlisted > 0 ? [{ when: "further off", kind: "other events", detail }] : []),
  ];
}

export function summaryOf({ id, title, format, formatVersion, rounds, registeredIn }: EventState): EventSummary {
  return { id, title: textOf(title), format: formatName(format), formatVersion, rounds, registeredIn };
}
