import { checkCreations } from "../../chain/creation/check.js";
import { type Contract, contractOf } from "../../chain/creation/contract.js";
import { checkContract, CODE, findContract, scopeOfCode } from "../../chain/evidence/code.js";
import { finalityOf, isFinal, limitsOfSource, placeOf, type SeenOnChain } from "../../chain/evidence/origin.js";
import { Checklist, claims, Missing, UNDER_WAY } from "../../core/checks.js";
import { findVersion, unknownFormat, type Versioned } from "../../core/format.js";
import { at } from "../../core/list.js";
import type { CheckOptions, Examination } from "../../core/protocol.js";
import type { Findings, Place } from "../../core/report.js";
import { contractsOfOracle, findingsOfWords, oracleOf } from "../../randomness/checks.js";
import { type Document, checkEntries } from "./entries.js";
import { ALWAYS_THERE, type EventReport, noticesOfEvent, summaryOf } from "./report.js";
import type { BookEvidence } from "./schema.js";

/** What a format made of an event's documents. */
export interface Replayed {
  /** Fields for the event's report. */
  event: Partial<EventReport>;
  findings?: Findings;
}

/** A version of a format whose rounds are committed in a RoundBook. */
export interface BookFormat extends Versioned {
  /** Checks of the whole go on `list`. Each round has its own. */
  replay(evidence: BookEvidence, documents: readonly Document[], options: CheckOptions, list: Checklist): Replayed;
  /** Why an event of this format cannot be verified by itself, if it cannot. */
  refusal?: Missing;
}

export const BOOK_CLAIMS = claims({ entries: "The record is complete", format: "The format is known" });

/** The checks that every event has. Returns its documents, if they are whole and of a `known` format. */
export function checkBook(
  evidence: BookEvidence,
  known: readonly Omit<BookFormat, "replay">[],
  list: Checklist,
): Document[] | undefined {
  const { format: name, formatVersion: version, rounds, registeredIn } = summaryOf(evidence.event);
  list.run(CODE, () => checkContract("RoundBook", evidence.code, oracleOf(evidence)));
  const documents = list.run(BOOK_CLAIMS.entries, () => checkEntries(evidence));
  return list.run(BOOK_CLAIMS.format, () => {
    const refusal = known.find((format) => format.name === name)?.refusal;
    if (refusal) throw refusal;
    if (findVersion(known, { name, version }) === undefined) throw unknownFormat({ name, version });
    if (rounds === 0) throw new Missing("No round has been committed yet.", UNDER_WAY);
    return {
      detail: `It was registered in block ${registeredIn} for version ${version} of the format ${name}.`,
      value: documents,
    };
  });
}

export function contractsOfBook(evidence: BookEvidence): Contract[] {
  const { book, code, event, logs } = evidence;
  const near = event.registeredIn;
  return [
    ...contractOf({ name: "RoundBook", address: book, code, near }, findContract("RoundBook", code), logs),
    ...contractsOfOracle(evidence, near, logs),
  ];
}

/** What a file says of finality, and of other events, is its author's word. The chain's takes its place. */
function eventReportOf(file: BookEvidence, replayed: Partial<EventReport>, chain?: BookEvidence | null): EventReport {
  const { otherEvents, otherEventCount } = chain ?? file;
  const roundReports = (replayed.roundReports ?? []).map((round, index) =>
    chain ? { ...round, final: isFinal(at(chain.words, index).answeredIn, chain.finalizedBlock) } : round,
  );
  return {
    ...summaryOf(file.event),
    ...({ organiser: file.event.organiser, ...ALWAYS_THERE, ...replayed, roundReports } as EventReport),
    otherEvents: otherEvents.map(summaryOf),
    otherEventCount,
  };
}

/** What every event gives to a report. `unit` is what its format calls a round. */
export function findingsOfBook(
  evidence: BookEvidence,
  replayed: Partial<EventReport>,
  unit: string,
  examination: Examination<SeenOnChain<BookEvidence>>,
): { place: Place; event: EventReport; findings: Findings[] } {
  const { list, seen } = examination;
  const place = placeOf(evidence, evidence.book, examination);
  const event = eventReportOf(evidence, replayed, seen?.state);
  const sections = event.roundReports.map(({ round, takenBack, checks }) => {
    const title = `${unit.replace(/^./, (letter) => letter.toUpperCase())} ${round}${takenBack ? " (taken back)" : ""}`;
    return { title, shortTitle: title, where: title, unit, checks };
  });
  const findings = [
    limitsOfSource(
      place,
      "that this address and event are the official ones: compare them with what was published before round 1",
    ),
    findingsOfWords(event.roundReports, scopeOfCode(list.checks)),
    checkCreations(list, contractsOfBook(evidence), seen?.creations ?? evidence.creations),
    finalityOf(`The latest ${unit}`, seen?.state === null ? [{ final: false }] : event.roundReports, place),
    { event, sections, groundwork: [CODE.name, BOOK_CLAIMS.entries.name], notices: noticesOfEvent(event) },
  ];
  return { place, event, findings };
}
