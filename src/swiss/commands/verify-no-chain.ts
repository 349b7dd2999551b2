// An event's own file, where no chain has it: each round against its beacon or, failing that, the word that it names.
import type { Args } from "../../command/flags.js";
import { EXIT_CODES, reportOutput, sectionLines } from "../../command/report.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import type { CommitmentReport } from "../../commitment/checks/check.js";
import { findingsOfCommitments, NO_CHAIN } from "../../commitment/checks/findings.js";
import { parseFingerprint } from "../../commitment/rules/fingerprint.js";
import { Checklist, claims, judge, Mismatch, Missing, UNDER_WAY } from "../../core/checks.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { buildReport, type ReportNotice, type Section } from "../../core/report.js";
import "../../randomness/drand/checks/with-curve.js";
import { findingsOfInterventions } from "../checks/notices.js";
import { checkPosted } from "../checks/posted.js";
import type { EventFile } from "../files/event-file.js";
import { checkCommittedRound, checkSuccession, commitmentOfRound, noticesOfEvent } from "../operations/no-chain.js";
import { wasTakenBack } from "../rules/interventions.js";
import { NoLegalRoundError } from "../rules/obstacle.js";
import { encodePairing } from "../rules/record.js";
import { rewoundWithRound } from "../rules/rewind.js";
import { ORGANISERS_WORD } from "../rules/round-format.js";
import { asTournament } from "../rules/schema.js";
import { MAX_PAIRINGS, type Round } from "../rules/tournament.js";
import { swissRules } from "../rules/versions.js";
import { describePending } from "./pending.js";

type Pairing = EventFile["pairings"][number];

const CLAIMS = claims({
  history: "Each round agrees with those before",
  words: "The words are proven",
  fingerprints: "Every round that you saw committed is there",
});

function toldRound(round: Round | undefined, { round: number, system }: Pairing): string {
  if (round === undefined) throw new Mismatch(`Round ${number} is gone.`);
  if (round.byes.length > 1 || round.byes.some(({ kind }) => kind !== "paired"))
    throw new Mismatch(`Round ${number} has a bye that its pairing did not give.`);
  const matches = round.matches.map(({ home, away }): [number, number] => [home, away]);
  return encodePairing({ matches, bye: round.byes[0]?.player ?? null, system });
}

function markOf({ tournament }: EventFile, pairing: Pairing): string {
  return wasTakenBack(tournament, pairing) ? " (taken back)" : "";
}

function replayRound(file: EventFile, pairing: Pairing, list: Checklist): string | undefined {
  return list.run(
    { name: `round ${pairing.round}${markOf(file, pairing)}`, code: "round", claim: "A replay gives the same round" },
    () => {
      const [input, round] = rewoundWithRound(file.tournament, pairing);
      const told = toldRound(round, pairing);
      if (typeof asTournament({ ...input, rounds: [...input.rounds, round] }) === "string")
        throw new Mismatch(`The amendments do not lead back to an input of round ${pairing.round}.`);
      try {
        checkPosted(input, swissRules(file.rules).pair(input, BigInt(pairing.word)), told);
      } catch (error) {
        throw error instanceof NoLegalRoundError ? new Mismatch(error.message) : error;
      }
      return { detail: `It follows from the players, the earlier results and the word ${pairing.word}.`, value: told };
    },
  );
}

function noticeLines(notices: readonly ReportNotice[]): string[] {
  if (notices.length === 0)
    return ["No correction, cancellation, withdrawal, late entry, change of host or result left open."];
  const rows = notices.map(({ when, kind, detail }) => ["", kind, when, detail]);
  return ["What the organiser did. Each may be innocent, and is worth asking about:", ...table(rows)];
}

function verifyByWords(file: EventFile): Output {
  const list = new Checklist();
  for (const pairing of file.pairings) replayRound(file, pairing, list);
  list.run(CLAIMS.words, () => {
    throw new Missing(
      "The event is offline, so its words, ratings and results are UNPROVEN: they are as the file says.",
    );
  });
  const { verdict, reason } = judge(list.checks);
  const [notices, { cautions = [] }] = [
    verdict === "mismatch" ? [] : noticesOfEvent(file),
    findingsOfInterventions(file.tournament),
  ];
  return {
    exitCode: EXIT_CODES[verdict],
    json: () => ({ verdict, reason, checks: list.checks, notices, cautions }),
    lines: () => [
      ...sectionLines({ title: "The event's file", checks: list.checks }),
      ...(verdict === "mismatch" ? [] : noticeLines(notices)),
      "",
      `${verdict.toUpperCase()}: ${reason ?? ""}`,
      ...cautions.map(({ title, detail }) => `${title}: ${detail}`),
    ],
  };
}

/** A round that lost its note would else pass as one that nobody has claimed anything of. */
function checkWhole(file: EventFile, seen: readonly string[], list: Checklist): void {
  const { tournament, pairings, pending } = file;
  list.run(CLAIMS.history, () => checkSuccession(file));
  list.run(CLAIMS.words, () => {
    const isProven = (round: number): boolean =>
      pairings.findLast((each) => each.round === round)?.beacon !== undefined;
    const others = tournament.rounds.map((_, index) => index + 1).filter((round) => !isProven(round));
    if (others.length > 0) throw new Missing(`Round ${others.join(", ")} had no beacon, and is UNPROVEN.`);
    return { detail: "Every round had a beacon." };
  });
  if (seen.length === 0) return;
  list.run(CLAIMS.fingerprints, () => {
    const stray = seen.filter((each) => !pairings.some(({ beacon }) => beacon?.fingerprint === each));
    const awaited = pending && commitmentOfRound(file, pending, pending.beacon).fingerprint;
    const lost = stray.find((each) => each !== awaited);
    if (lost !== undefined)
      throw new Missing(`No round in the file has the fingerprint ${lost}.`, {
        code: "other-fingerprint",
        advice: "Get the latest copy of this event's file. If that lacks it too, the round was committed again.",
        hint: "Either this copy is older than that round, or the round was committed again: ask the organiser.",
      });
    if (stray.length > 0)
      throw new Missing(`Round ${pending?.round ?? ""} is committed, and not paired yet.`, UNDER_WAY);
    return { detail: "Each fingerprint that you gave is a round's." };
  });
}

function verifyByBeacons(file: EventFile, seen: readonly string[]): Output {
  const commitments: (CommitmentReport & { name: string })[] = [];
  const sections = file.pairings.map((pairing): Section => {
    const [list, title, { beacon }] = [new Checklist(), `Round ${pairing.round}${markOf(file, pairing)}`, pairing];
    const told = replayRound(file, pairing, list);
    if (beacon && told !== undefined) {
      const commitment = checkCommittedRound(file, { ...pairing, beacon }, told, seen, list);
      commitments.push({ ...commitment, name: title.toLowerCase(), result: null });
    }
    return { title, shortTitle: title, where: title, unit: "round", checks: list.checks };
  });
  const whole = new Checklist();
  // Players and matches that an input lacks could not even be named.
  const isSound = file.pairings.every(
    (pairing) => typeof asTournament(rewoundWithRound(file.tournament, pairing)[0]) !== "string",
  );
  if (isSound) checkWhole(file, seen, whole);
  const report = buildReport(NO_CHAIN, [
    findingsOfCommitments(commitments),
    {
      ...{
        kind: "swiss",
        title: file.tournament.terms.title,
        notices: isSound ? noticesOfEvent(file) : [],
        cannotProve: [ORGANISERS_WORD],
      },
      conclusion: "every round follows from its committed input and its beacon.",
      sections: [...sections, { title: "The event's file", shortTitle: "The event", checks: whole.checks }],
    },
    findingsOfInterventions(file.tournament),
  ]);
  const rows = [
    ["Round", "Fingerprint", "Counts if seen before", "You gave it"],
    ...commitments.map(({ name, fingerprint, time, seen }) => [name, fingerprint, time, seen ? "yes" : "NO"]),
  ];
  const { pending } = file;
  const pendingLines = pending ? [`${describePending(pending)} The verdict is not about it.`] : [];
  return reportOutput(report, [
    {
      json: () => ({ commitments, pending }),
      lines: () => [...table(rows), "", ...noticeLines(report.notices), ...pendingLines, ""],
    },
  ]);
}

export function verifyWithNoChain(file: EventFile, { fingerprint }: Args): Output {
  const typed = fingerprint?.split(",").filter((each) => each.trim() !== "") ?? [];
  if (typed.length > MAX_PAIRINGS) throw new InputError(`Give ${MAX_PAIRINGS} fingerprints at most.`);
  const seen = typed.map(parseFingerprint);
  if (file.pairings.length === 0 && file.pending) throw new UnavailableError(describePending(file.pending));
  if (file.pairings.length === 0) throw new InputError("This event has no round that drawproof paired.");
  const hasBeacons = seen.length > 0 || file.pairings.some(({ beacon }) => beacon);
  return hasBeacons ? verifyByBeacons(file, seen) : verifyByWords(file);
}
