// A report as the page needs it: plain data, with every player as the text to show.
import { UNDER_WAY } from "../../src/core/checks.js";
import type { Report } from "../../src/core/report.js";
import { describeApart } from "../../src/draw/checks/apart-report.js";
import type { Rule } from "../../src/draw/rules/rolls.js";
import { adviceIn } from "./advice.js";
import { type Difference, differenceOf } from "./difference.js";
import type { TickView } from "./ticks.js";
import { isUnfinished, venueNameOf, type Waiting, waitingOf } from "./waiting.js";

export interface DrawView {
  venue: number;
  name: string;
  rule: Rule;
  word: bigint;
  /** In the order that the draw starts from. */
  players: string[];
  /** Whether its battles have been replayed. */
  hasBattles: boolean;
  /** If groups are kept apart: what they are, and each seat's place in the shuffle before the repair. */
  apart: { summary: string; places: Uint32Array } | null;
}

/** The verdict, and the checks that it rests on. For a tape it depends on who asks. */
export interface Judgement extends Pick<Report, "verdict" | "sentence" | "code" | "advice" | "sections"> {
  difference: Difference | null;
  waiting: Waiting | null;
}

export interface Outcome
  extends
    Judgement,
    Pick<Report, "scope" | "source" | "chainId" | "address" | "oracle" | "final" | "kind" | "title" | "conclusion">,
    Pick<Report, "limits" | "notices" | "cautions" | "tables"> {
  day: string | undefined;
  hasBattles: boolean;
  /** The contracts whose creation the node or the file does not show. */
  uncheckedCreations: string[];
  draws: DrawView[];
  swiss: { terms: string; rounds: number } | null;
  ticks: TickView[];
  /** For a tape: the chunks after this one lie outside the verdict. */
  anchoredThrough: number | null;
  /** For a draw with no chain whose fingerprint was given: the time before which it had to be seen. */
  seenBefore: string | null;
  /** Whether it is a sound commitment, which lacks nothing but its beacon. */
  awaitsBeacon: boolean;
  /** Whether more is to come, on the chain or on the tape. Never after a mismatch, nor for a file. */
  isUnfinished: boolean;
  /** For a Swiss event's mismatch: where it is, counted from 1 as the tables do. */
  fault: { round: number; match: number | null } | null;
  /** The player whose receipt was given. */
  ticketHolder?: string;
}

/** Fewer than two players get no word, so these pass with nothing to show. */
const OF_THE_WORD: readonly string[] = ["request.holds", "timing.holds", "proof.holds"];

export function judgementOf(report: Report): Judgement {
  const { verdict, code, sections, draws } = report;
  const wordless = draws
    .flatMap(({ replay, checks }) => (replay && replay.roster.length < 2 ? checks : []))
    .filter((check) => OF_THE_WORD.includes(check.code));
  const difference = differenceOf(report);
  return {
    ...{ verdict, code, difference, sentence: difference?.sentence ?? report.sentence },
    advice: adviceIn(report, report),
    waiting: waitingOf(report),
    sections: sections.map((section) => ({
      ...section,
      checks: section.checks
        .filter((check) => !wordless.includes(check))
        .map((check) => ({ ...check, advice: adviceIn(report, check) })),
    })),
  };
}

export function outcomeOf(report: Report, name: (id: bigint) => string, ticks: TickView[]): Outcome {
  const { scope, source, chainId, address, oracle, final, kind, title, conclusion } = report;
  const { limits, notices, cautions, tables, draws, battles, tape, commitment } = report;
  const verified = [...draws, ...(report.event?.roundReports ?? [])].filter(({ verdict }) => verdict === "verified");
  const judgement = judgementOf(report);
  const { round, match = null } = judgement.difference?.site ?? {};
  return {
    ...judgement,
    ...{ scope, source, chainId, address, oracle, kind, title, conclusion },
    // Of what is under way, only the part that is verified could be final.
    final: judgement.waiting && report.verdict !== "verified" ? !verified.some((unit) => unit.final === false) : final,
    ...{ limits, notices, cautions, tables, ticks },
    day: draws[0]?.day.toString(),
    anchoredThrough: tape?.anchoredThrough ?? null,
    seenBefore: commitment?.seen ? commitment.time : null,
    awaitsBeacon: commitment !== undefined && report.code === `proof.${UNDER_WAY.code}`,
    isUnfinished: isUnfinished(report),
    fault: round === undefined ? null : { round, match },
    hasBattles: battles !== undefined,
    uncheckedCreations: report.creations.flatMap(({ contract, status }) =>
      status === "not checked" ? [contract] : [],
    ),
    draws: draws.flatMap(({ venue, venueName, rule, replay, apart }) =>
      replay
        ? {
            venue,
            name: venueNameOf({ venue, venueName }),
            rule,
            word: replay.word,
            players: replay.roster.map(name),
            hasBattles: (battles?.replay?.chunksOf(venue).length ?? 0) > 0,
            apart: apart && replay.apart ? { summary: describeApart(apart), places: replay.apart.places } : null,
          }
        : [],
    ),
    swiss: null,
  };
}
