// `verify` and `export`. What the flags mean, and what a report shows beyond its checks, is each feature's to say.
import type { Context } from "../command/context.js";
import { saveEvidence } from "../command/evidence.js";
import { parseAddress, refuse } from "../command/parse.js";
import { type Detail, reportOutput } from "../command/report.js";
import type { Output } from "../command/run.js";
import { parseQuery, type Request } from "../command/verifier.js";
import { InputError, UnknownVersionError } from "../core/errors.js";
import { MAX_EVIDENCE_BYTES } from "../core/evidence/file.js";
import type { Verified } from "../core/protocol.js";
import { type Report, unreadReport } from "../core/report.js";
import { readText } from "../files/text.js";
import "../randomness/drand/checks/with-curve.js";
import {
  type AnyEvidence,
  checkEvidence,
  expectSubject,
  formatEvidence,
  inFileForm,
  kindOf,
  readEvidence,
  verifyAgainstChain,
} from "../registry/protocols.js";
import { VERIFIERS } from "../registry/verifiers.js";

type Outcome = Verified<AnyEvidence> & { detail?: Detail };

async function verifySubject(context: Context, purpose: Request["purpose"]): Promise<Outcome> {
  const request: Request = { ...context, purpose, options: (asksNode) => parseQuery(context, VERIFIERS, asksNode) };
  for (const verifier of VERIFIERS) {
    const outcome = await verifier.verify?.(request);
    if (outcome) return outcome as Outcome;
  }
  throw new InputError("Say what to verify.");
}

async function verifyFile(context: Context, file: string): Promise<Report> {
  const { rpc, namesNode, args } = context;
  const stray = VERIFIERS.flatMap(({ notWithFile = [] }) => notWithFile);
  refuse(args, ["evidence", ...stray], "An evidence file is verified whole.");
  const query = { ...(await parseQuery(context, VERIFIERS, namesNode)), address: parseAddress(args, "address") };
  const text = await readText(file, MAX_EVIDENCE_BYTES);
  for (const verifier of VERIFIERS) verifier.refuseFile?.(text);
  const evidence = readEvidence(text);
  for (const verifier of VERIFIERS)
    Object.assign(query, await verifier.fileOptions?.(args, evidence, kindOf(evidence)));
  expectSubject(evidence, query);
  return namesNode ? verifyAgainstChain(rpc, evidence, query) : checkEvidence(evidence, "file", query);
}

/** A file of a later release is not at fault, so it gets a verdict. */
function asIncomplete(error: unknown): Report {
  if (!(error instanceof UnknownVersionError)) throw error;
  return unreadReport({ source: "file", chainId: null, address: "", block: null }, error);
}

export async function verifyAction(context: Context, file?: string): Promise<Output> {
  if (file !== undefined) return reportOutput(await verifyFile(context, file).catch(asIncomplete), VERIFIERS);
  const outcome = await verifySubject(context, "verify");
  const note = await saveEvidence(context.args.evidence, outcome, formatEvidence);
  return { ...reportOutput(outcome.report, VERIFIERS, outcome.detail), note };
}

export async function exportAction(context: Context, file = context.args.out): Promise<Output> {
  const outcome = await verifySubject(context, "export");
  const { report, evidence } = outcome;
  const output = reportOutput(report, VERIFIERS, "summary");
  if (file !== undefined) return { ...output, note: await saveEvidence(file, outcome, formatEvidence) };
  const note = `${report.verdict.toUpperCase()}: ${report.reason ?? report.scope}`;
  if (evidence === null) return { ...output, raw: "", note };
  return { ...output, json: () => inFileForm(evidence), raw: formatEvidence(evidence), note };
}
