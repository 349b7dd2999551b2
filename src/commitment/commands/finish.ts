import type { Context } from "../../command/context.js";
import { deliverer, SHEET_FORMATS } from "../../command/deliver.js";
import { parseDuration } from "../../command/parse.js";
import { reportOutput } from "../../command/report.js";
import { resultForms } from "../../command/result-forms.js";
import type { Output } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { EVIDENCE_FORMAT, type Sealed } from "../../core/evidence/envelope.js";
import { MAX_EVIDENCE_BYTES } from "../../core/evidence/file.js";
import { findVersion, type Format } from "../../core/format.js";
import { reportOn } from "../../core/protocol.js";
import { readText } from "../../files/text.js";
import type { AwaitOptions } from "../../randomness/drand/await.js";
import "../../randomness/drand/checks/with-curve.js";
import { slowClockBy } from "../../randomness/drand/clock.js";
import { parseBeaconOptions } from "../../randomness/drand/commands/options.js";
import { commitmentProtocol } from "../checks/protocol.js";
import { finishWith } from "../finish.js";
import { provenanceOf } from "../provenance.js";
import { commitmentEnvelope, type CommitmentEvidence } from "../schema.js";
import { writeCommitment } from "./commit.js";
import { parseSeen } from "./verifier.js";

/** All the formats that can be committed, and a reader of any evidence. */
export interface Known {
  formats: () => readonly Format[];
  readEvidence: (json: string) => Sealed;
}

export async function parseAwaitOptions({ args, onProgress }: Context): Promise<AwaitOptions> {
  return { ...(await parseBeaconOptions(args)), waitSeconds: parseDuration(args, "wait"), onProgress };
}

/** Only a real beacon proves its time. */
export function noteOnClock({ network, round }: CommitmentEvidence, fromRelay: boolean): string | undefined {
  return network === "quicknet" || fromRelay ? slowClockBy(round) : undefined;
}

export async function finishAction(context: Context, path: string, { formats, readEvidence }: Known): Promise<Output> {
  const [fingerprint, options] = [parseSeen(context.args), await parseAwaitOptions(context)];
  const deliver = await deliverer(context.args, path, SHEET_FORMATS, "the commitment");
  const text = await readText(path, MAX_EVIDENCE_BYTES);
  if (/"drawproof-\w+-event"/.test(text.slice(0, 100)))
    throw new InputError(
      "That is an event's own file, which its `pair` command goes on with. Give the round's commitment.",
    );
  if (!text.includes(`"${EVIDENCE_FORMAT}"`))
    throw new InputError(`${path} is no commitment. Give the file that --commit wrote, such as draw.json.`);
  const read = readEvidence(text);
  if (read.kind !== commitmentEnvelope.kind)
    throw new InputError(`${path} is evidence from a chain, and no commitment. \`drawproof verify\` checks it.`);
  const file = await finishWith(formats(), read as CommitmentEvidence, options);
  if (file !== read) await writeCommitment(path, file);
  const report = reportOn(commitmentProtocol(formats), file, "file", { fingerprint, player: context.args.player });
  const output = {
    ...reportOutput(report),
    json: () => ({ ...report.commitment?.result, ...report }),
    note: file === read ? undefined : noteOnClock(file, options.beacon === undefined),
  };
  const [format, word] = [findVersion(formats(), file.draw), report.commitment?.word];
  // Only a result that holds is printed for a wall.
  if (
    (context.args.out ?? context.args.format) === undefined ||
    report.verdict !== "verified" ||
    !format ||
    word == null
  )
    return output;
  const input = format.input.decode(file.input);
  const forms = resultForms(
    { format, input, result: format.compute(input, word) },
    file.title || (format.label ?? format.name),
    provenanceOf(file),
  );
  return deliver({ ...output, ...forms });
}
