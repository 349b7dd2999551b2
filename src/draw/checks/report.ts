import { CODE, scopeOfCode } from "../../chain/evidence/code.js";
import { finalityOf, limitsOfSource } from "../../chain/evidence/origin.js";
import { type Check, claims, REPLAY, type Verdict } from "../../core/checks.js";
import {
  buildReport,
  type Findings,
  type Place,
  type Report,
  type ReportNotice,
  type Section,
  withUnread,
} from "../../core/report.js";
import { type CheckedWord, findingsOfWords, UNREAD_WORD_CLAIMS } from "../../randomness/checks.js";
import { checksummed } from "../../core/wallets.js";
import type { EventLevel, Order } from "../contracts.js";
import type { Rule } from "../rules/rolls.js";
import type { ApartReport, PlayerApart } from "./apart-report.js";
import { cautionsOfGroups, limitsOfGroups, type SourceChange, warningsOfGroups } from "./groups.js";
import type { Replay } from "./replay.js";
import type { Placement } from "./schema.js";
import type { Warning } from "./warnings.js";

declare module "../../core/report.js" {
  interface Report {
    draws: DrawReport[];
    /** What a cheat would leave behind in the days up to this one. */
    warnings: Warning[];
    /** For the player of a day that was asked about. */
    player: PlayerReport | null;
    /** For a day: the contract that decides who may enter a venue, if the Stadium's known code names one. */
    gate?: string | null;
  }
}

/** One venue's draw on one day. */
export interface DrawReport extends CheckedWord {
  day: bigint;
  venue: number;
  venueName: string;
  rule: Rule;
  events: EventLevel;
  /** Null for a foreign contract, as is `order`. */
  drawVersion: number | null;
  /** As the day's settings have it. */
  order: Order | null;
  players: number | null;
  /** Null unless the draw keeps groups apart, and they could be read. */
  apart: ApartReport | null;
  verdict: Verdict;
  /** The draw as the verifier computed it, if it had the roster and the word. An audit keeps none. */
  replay: Replay | null;
}

/** One player's part in a day. The match is the replay's, so under a mismatch it is what should have been drawn. */
export interface PlayerReport {
  /** Of the player and the opponent, by id, where those are wallets. */
  addresses?: Record<string, string>;
  id: bigint;
  name: string | null;
  /** Null if the player is in none of the rosters that could be read. */
  venue: number | null;
  placed: Omit<Placement, "players"> | null;
  bye: boolean;
  match: {
    number: number;
    side: "one" | "two";
    opponent: bigint;
    opponentName: string | null;
    battleId: string;
  } | null;
  /** Only if the draw keeps groups apart. */
  apart?: PlayerApart;
  /** The hash of each transaction to look up, by its step. */
  transactions: Partial<Record<"placed" | "lock" | "roster" | "owners" | "request" | "answer" | "match", string>>;
}

export const DRAW_CLAIMS = claims({
  roster: "The players were locked in first",
  owners: "The groups to keep apart were fixed first",
  replay: REPLAY.claim,
  "your roster": "The locked players are yours",
  "your groups": "The groups kept apart are yours",
});

const OFFICIAL =
  "that this address is the game's official one: compare it with what the game published before the draw";

function sectionOf(
  { day, venue, venueName, rule, events, order, checks }: DrawReport,
  _: number,
  all: readonly DrawReport[],
): Section {
  return {
    title: `Day ${day}, venue ${venue}${venueName === "" ? "" : ` (${venueName})`}: rule ${rule}, events ${events}${order === "recomputed" ? ", order recomputed" : ""}`,
    shortTitle: `The draw${all.length > 1 || venueName ? ` of ${venueName || `venue ${venue}`}` : ""}`,
    where: `Day ${day}, venue ${venue}`,
    unit: "draw",
    checks,
  };
}

function noticeOf({ day, venue, kind, detail }: Warning): ReportNotice {
  return { when: `day ${day}${venue === null ? "" : `, venue ${venue}`}`, kind, detail };
}

interface Draws {
  draws: DrawReport[];
  warnings?: Warning[];
  /** The checks that concern no single draw. */
  whole?: Check[];
  sourceChanges?: SourceChange[];
  gate?: string | null;
}

/** What any draws give to a report. */
export function findingsOfDraws(
  place: Place,
  { draws, warnings: ofHistory = [], whole = [], sourceChanges = [], gate = null }: Draws,
  played?: { section: Section; word: CheckedWord },
): Findings[] {
  const units = [...draws, ...(played ? [played.word] : [])];
  const warnings = [...ofHistory, ...warningsOfGroups(draws)];
  const ofGate =
    gate === null
      ? []
      : [`that the gate ${checksummed(gate)}, which decides who may enter a venue, refused nobody unfairly`];
  const title = place.source.startsWith("file") ? "The file" : "The deployment";
  return [
    limitsOfSource(place, OFFICIAL),
    findingsOfWords(units, scopeOfCode(units.flatMap(({ checks }) => checks))),
    { ...finalityOf(played ? "The day" : "The draw", units, place), ...(draws.length === 0 && { finality: null }) },
    {
      ...{ kind: "day", draws, warnings, gate, title: draws[0] ? `Day ${draws[0].day}` : "" },
      conclusion: "the matches follow from the roster and the word.",
      sections: [
        ...draws.map(sectionOf),
        ...(played ? [played.section] : []),
        { title, shortTitle: title, checks: whole },
      ],
      cautions: cautionsOfGroups(draws, sourceChanges),
      cannotProve: [...limitsOfGroups(draws), ...ofGate],
      notices: warnings.toReversed().map(noticeOf),
    },
  ];
}

/** The report when the node failed before anything could be checked. */
export function withUnreadChecks(report: Report): Report {
  if (report.kind !== null) return report;
  const unread = withUnread(report, "day", "The draw", [
    CODE,
    DRAW_CLAIMS.roster,
    ...UNREAD_WORD_CLAIMS,
    DRAW_CLAIMS.replay,
  ]);
  const { scope, limits, cannotProve } = buildReport(report, findingsOfDraws(report, { draws: [] }));
  return { ...unread, scope, limits, cannotProve };
}
