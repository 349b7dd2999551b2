// All that can be verified, and the functions that find the protocol for a query or a piece of evidence.
import { battleChecks, dayWithBattles } from "../battles/checks/day.js";
import type { EventQuery } from "../book/checks/protocol.js";
import type { EventEvidence } from "../book/checks/schema.js";
import { type Provider, toRpc } from "../chain/provider.js";
import type { Rpc } from "../chain/request.js";
import type { RetryOptions } from "../chain/retry.js";
import { finishWith } from "../commitment/finish.js";
import type { CommitmentEvidence } from "../commitment/schema.js";
import { InputError } from "../core/errors.js";
import { checksumOf as checksumIn, type Sealed } from "../core/evidence/envelope.js";
import { findKind, formatEvidenceOf, readEvidenceOf } from "../core/evidence/file.js";
import { type CheckOptions, type Protocol, type Query, expectSubjectOf, reportOn } from "../core/protocol.js";
import type { Report } from "../core/report.js";
import { auditDays } from "../draw/checks/audit.js";
import type { AuditQuery } from "../draw/checks/game.js";
import type { DrawQuery, Verification } from "../draw/checks/protocol.js";
import type { Evidence } from "../draw/checks/schema.js";
import type { TapeEvidence } from "../queue/checks/schema.js";
import { tapeProtocol } from "../queue/checks/verify.js";
import type { AwaitOptions } from "../randomness/drand/await.js";
import { anyCommitment } from "./commitments.js";
import { committedFormats } from "./committed-formats.js";
import { anyEvent } from "./events.js";

const day = dayWithBattles;

export { committedFormats };

/** A query is of the first that detects it. */
export const PROTOCOLS: readonly Protocol[] = [tapeProtocol, anyEvent, day, anyCommitment];

/** What an evidence file can hold: a day, an event, a stretch of tape, or a draw with no chain. */
export type AnyEvidence = Evidence | EventEvidence | TapeEvidence | CommitmentEvidence;

function protocolOf(evidence: Sealed): Protocol {
  return findKind(PROTOCOLS, evidence);
}

export function kindOf(evidence: AnyEvidence): string {
  return protocolOf(evidence).kind;
}

function isOfDay(evidence: AnyEvidence): evidence is Evidence {
  return protocolOf(evidence) === day;
}

/** Reads an evidence file of any kind and version, or throws an InputError that says what is wrong with it. */
export function readEvidence(json: string): AnyEvidence {
  return readEvidenceOf(PROTOCOLS, json) as AnyEvidence;
}

/** As `readEvidence`, for the evidence of a day. */
export function parseEvidence(json: string): Evidence {
  const evidence = readEvidence(json);
  if (isOfDay(evidence)) return evidence;
  throw new InputError("This is the evidence of an event or a tape, not of a day. Use readEvidence.");
}

/** The text of an evidence file. */
export function formatEvidence(evidence: AnyEvidence): string {
  return formatEvidenceOf(protocolOf(evidence), evidence);
}

export function inFileForm(evidence: AnyEvidence): object {
  return protocolOf(evidence).inFileForm(evidence);
}

export function checksumOf(evidence: AnyEvidence): string {
  return checksumIn(evidence, protocolOf(evidence));
}

/** Evidence in, verdict out. `source` says whether the caller read it from a node just now, or from a file. */
export function checkEvidence(
  evidence: AnyEvidence,
  source: "chain" | "file" = "file",
  options: CheckOptions = {},
): Report {
  return reportOn(protocolOf(evidence), evidence, source, options);
}

/** Asks a node about a file once. The function that it returns gives the report, for any options. */
async function holdAgainstChain(
  node: Rpc,
  file: AnyEvidence,
  query: CheckOptions & RetryOptions,
): Promise<(options: CheckOptions) => Report> {
  const comparison = await protocolOf(file).compare(node, file, query);
  return (options) => reportOn(protocolOf(file), file, comparison ?? "file", options);
}

/** Verifies an evidence file, and holds it against the chain. It needs no logs from the node. */
export async function verifyAgainstChain(
  node: Provider,
  file: AnyEvidence,
  options: CheckOptions & RetryOptions = {},
): Promise<Report> {
  return (await holdAgainstChain(toRpc(node), file, options))(options);
}

/** Refuses a file that is not of the contract, and the day or the event, that the user asked about. */
export function expectSubject(evidence: AnyEvidence, asked: Pick<Query, "address" | "day" | "event">): void {
  expectSubjectOf(protocolOf(evidence), evidence, asked.address, { day: asked.day, event: asked.event });
}

/** Verifies whatever the query names: a tape by its `service`, an `event`, or else a `day`, by default the latest. */
export function verifySubject(node: Rpc | undefined, query: Query): Promise<Verification<AnyEvidence>> {
  const protocol = PROTOCOLS.find((each) => each.detect(query));
  if (protocol === undefined) throw new InputError("Give the contract's address.");
  return protocol.verify(node, query) as Promise<Verification<AnyEvidence>>;
}

/** Verifies a day on chain: each venue's draw, and the battles if it has any. A node that fails gives `incomplete`. */
export function verify(node: Provider, query: DrawQuery): Promise<Verification> {
  return day.verify(toRpc(node), query);
}

/** Verifies every day that a deployment has locked, one at a time, and keeps only their reports. */
export function audit(node: Provider, query: AuditQuery): Promise<Report> {
  return auditDays(toRpc(node), battleChecks, query);
}

/** Verifies every round of an event in a RoundBook. A node that fails gives `incomplete`. */
export function verifyEvent(node: Provider, query: EventQuery): Promise<Verification<EventEvidence>> {
  return anyEvent.verify(toRpc(node), query);
}

/** Waits for a commitment's beacon, and gives its file with that and the result. Anybody may. Its format must be registered. */
export function finishDraw(commitment: CommitmentEvidence, options: AwaitOptions = {}): Promise<CommitmentEvidence> {
  return finishWith(committedFormats(), commitment, options);
}
