// A Swiss event's documents in order: each record follows from the last, and each pairing from its input and word.
import type { BookFormat } from "../../book/checks/check.js";
import { type Document, textOfDocument } from "../../book/checks/entries.js";
import type { EventReport, Notice, RoundReport } from "../../book/checks/report.js";
import type { BookEvidence } from "../../book/checks/schema.js";
import { checkRoundWord } from "../../book/checks/words.js";
import { textOf } from "../../book/contract.js";
import {
  Blocked,
  Checklist,
  type Claim,
  claims,
  expectSame,
  type Finding,
  judge,
  Mismatch,
  Missing,
  REPLAY,
  sited,
} from "../../core/checks.js";
import type { CheckOptions } from "../../core/protocol.js";
import { PLAYER_NOT_FOUND } from "../../core/report.js";
import type { TrustedOracle } from "../../randomness/checks/schema.js";
import type { LoggedWord } from "../../randomness/checks.js";
import { wasTakenBack } from "../rules/interventions.js";
import { NoLegalRoundError } from "../rules/obstacle.js";
import { type SwissPairing, withRound } from "../rules/pair.js";
import { type Bookmark, bookmarkOf } from "../rules/rewind.js";
import { ORGANISERS_WORD } from "../rules/round-format.js";
import { type Standing, standingsOf } from "../rules/standings.js";
import { breachOfFirstRecord, breachOfSuccession } from "../rules/succession.js";
import { hasHadItsRounds, MAX_ROUNDS, type System, type Tournament } from "../rules/tournament.js";
import { SWISS_RULES, type SwissRules } from "../rules/versions.js";
import { findingsOfInterventions, noticesOfRecord, noticesOfRound } from "./notices.js";
import { playerOf, type SwissPlayerReport } from "./player.js";
import { checkPosted } from "./posted.js";
import { retoldMatch } from "./retold.js";

declare module "../../book/checks/report.js" {
  interface EventReport {
    /** Null for another format, or if no record could be read. */
    swiss: SwissReport | null;
  }
}

export interface SwissReport {
  /** The latest record, with the replay of a round that was paired since. */
  tournament: Tournament;
  standings: Standing[];
  /** For each round that was replayed. */
  pairings: (Bookmark & { word: string; system: System })[];
  player: SwissPlayerReport | null;
  /** Whether it has had the rounds that it was fixed at, and the last has all its results. */
  hasEnded: boolean;
}

const CLAIMS = claims({
  history: "It agrees with the rounds before",
  amendment: "Every change is on the record",
});

/** An update costs its writer a few bytes, and a verifier the whole event. This is some 600 updates of 10,000 players in round 15. */
const MAX_ROWS_READ = 50_000_000;

const GAP = "What came before it could not be followed.";

function readRecord(rules: SwissRules, before: Tournament | undefined, document: Document): Tournament {
  const record = rules.decodeEntry(before, textOfDocument(document));
  if (record === undefined)
    throw new Mismatch(`Transaction ${document.log.transactionHash} published no valid record of a Swiss event.`);
  return record;
}

function replay(rules: SwissRules, input: Tournament | undefined, word: bigint | null): SwissPairing {
  if (input === undefined || word === null) throw new Blocked("There is no replay without the input and the word.");
  if (hasHadItsRounds(input))
    throw new Mismatch(
      `The event was fixed at ${input.terms.plannedRounds ?? MAX_ROUNDS} rounds, and this is a later one.`,
    );
  try {
    return rules.pair(input, word);
  } catch (error) {
    throw error instanceof NoLegalRoundError ? new Mismatch(`The input cannot be paired. ${error.message}`) : error;
  }
}

class Replayer {
  readonly roundReports: RoundReport[] = [];
  readonly notices: Notice[] = [];
  readonly pairings: SwissReport["pairings"] = [];
  readonly paired = new Map<RoundReport, Bookmark>();
  /** The event as far as it has been followed. */
  tournament: Tournament | undefined;
  /** False after a gap, which is reported where it is. What comes next is then held against nothing. */
  private isWhole = true;
  private rowsRead = 0;

  constructor(
    private readonly rules: SwissRules,
    private readonly evidence: BookEvidence,
    private readonly trusted: TrustedOracle | undefined,
  ) {}

  /** Returns the record if it can be read, also when it contradicts the one before. */
  followRecord(document: Document, list: Checklist, claim: Claim): Tournament | undefined {
    const [before, wasWhole] = [this.tournament, this.isWhole];
    this.isWhole = false;
    list.run(claim, (): Finding => {
      if (!wasWhole && !this.rules.entriesStandAlone) throw new Blocked(GAP);
      if (before && !this.rules.entriesStandAlone)
        this.rowsRead += before.players.length * (1 + before.rounds.length / 2) + before.amendments.length;
      if (this.rowsRead > MAX_ROWS_READ)
        throw new Missing("The event has more updates than a verifier follows, for its size.", {
          code: "too-many-updates",
          advice: "Ask the organiser why the event has so many. No other source has fewer.",
        });
      const record = readRecord(this.rules, before, document);
      [this.tournament, this.isWhole] = [record, true];
      for (const notice of noticesOfRecord(before, record)) this.notices.push(notice);
      expectSame(
        "The title",
        [record.terms.title, "the record"],
        [textOf(this.evidence.event.title), "the registration"],
      );
      if (!wasWhole) throw new Blocked(GAP);
      const breach = before ? breachOfSuccession(before, record) : breachOfFirstRecord(record);
      if (breach !== undefined)
        throw new Mismatch(
          `The record in transaction ${document.log.transactionHash} contradicts the event so far: ${breach}.`,
        ).at(before && retoldMatch(before, record));
      return {
        detail: before
          ? "It agrees with every earlier pairing, rating and result, but for the amendments that it lists."
          : `The first record fixes the settings and ${record.players.length} players' ratings.`,
      };
    });
    return this.tournament === before ? undefined : this.tournament;
  }

  followRound(document: Document, posted: Document | undefined, isLast: boolean): void {
    const number = this.roundReports.length + 1;
    const checked = checkRoundWord(this.evidence, number, document, !isLast, this.trusted);
    const list = new Checklist();
    const input = this.followRecord(document, list, CLAIMS.history);
    const round = input === undefined ? (this.roundReports.at(-1)?.round ?? 0) + 1 : input.rounds.length + 1;
    this.isWhole = false;
    list.run(REPLAY, () => {
      const pairing = replay(this.rules, input, checked.word);
      const known = input as Tournament;
      [this.tournament, this.isWhole] = [withRound(known, pairing), true];
      this.pairings.push({ ...bookmarkOf(known), word: String(checked.word), system: pairing.system });
      this.notices.push(
        ...noticesOfRound(
          known,
          pairing,
          this.evidence.words[number - 1] as LoggedWord,
          posted !== undefined,
          this.evidence,
        ),
      );
      return checkPosted(known, pairing, posted && textOfDocument(posted));
    });
    const checks = sited([...checked.checks, ...list.checks], { round });
    const report = { round, verdict: judge(checks).verdict, posted: posted !== undefined, ...checked, checks };
    this.roundReports.push(report);
    if (input) this.paired.set(report, bookmarkOf(input));
  }
}

function checkSwiss(
  rules: SwissRules,
  evidence: BookEvidence,
  documents: readonly Document[],
  { trustedOracle, player }: CheckOptions,
  list: Checklist,
): Pick<EventReport, "roundReports" | "notices" | "swiss"> {
  const replayer = new Replayer(rules, evidence, trustedOracle);
  const steps = documents.filter(({ kind }) => kind !== "amendment");
  for (const document of documents) {
    if (document.kind === "amendment") replayer.followRecord(document, list, CLAIMS.amendment);
    if (document.kind !== "input") continue;
    const next = steps[steps.indexOf(document) + 1];
    replayer.followRound(document, next?.kind === "result" ? next : undefined, document === documents.at(-1));
  }
  const { roundReports, notices, tournament, pairings } = replayer;
  if (tournament === undefined) return { roundReports, notices, swiss: null };
  for (const [report, pairing] of replayer.paired) if (wasTakenBack(tournament, pairing)) report.takenBack = true;
  const standings = standingsOf(tournament);
  return {
    roundReports,
    notices,
    swiss: {
      tournament,
      standings,
      pairings,
      player: player === undefined ? null : playerOf(tournament, standings, String(player)),
      hasEnded: hasHadItsRounds(tournament) && !tournament.rounds.at(-1)?.matches.some(({ result }) => result === null),
    },
  };
}

/** One for each version of the rules. */
export const SWISS_ON_BOOK = SWISS_RULES.map((rules): BookFormat => ({
  name: rules.name,
  version: rules.version,
  replay(...given) {
    const event = checkSwiss(rules, ...given);
    const overruled = event.swiss ? findingsOfInterventions(event.swiss.tournament) : {};
    const findings = {
      ...overruled,
      cautions: [...(overruled.cautions ?? []), ...(event.swiss?.player?.standing === null ? [PLAYER_NOT_FOUND] : [])],
      cannotProve: [ORGANISERS_WORD],
    };
    return { event, findings };
  },
}));
