// A commitment that a reader has open, from its file to its result.
import { withResult } from "../../../src/commitment/finish.js";
import { provenanceOf } from "../../../src/commitment/provenance.js";
import { digestOf, wordOf } from "../../../src/commitment/rules/commitment.js";
import { fingerprintOf } from "../../../src/commitment/rules/fingerprint.js";
import { commitmentEnvelope, type CommitmentEvidence } from "../../../src/commitment/schema.js";
import { InputError } from "../../../src/core/errors.js";
import { checksumOf } from "../../../src/core/evidence/envelope.js";
import { formatEvidenceOf, MAX_EVIDENCE_BYTES, readEvidenceOf } from "../../../src/core/evidence/file.js";
import { decodeExactly, findVersion, type Format, type Reveal } from "../../../src/core/format.js";
import { committedFormats } from "../../../src/registry/committed-formats.js";

export interface Drawn {
  /** The finished commitment, for the verifier. */
  file: Blob;
  /** Null if the format has none, or a file came with a result that is not the beacon's. */
  reveal: Reveal | null;
  isSound: boolean;
}

export function asBlob(file: CommitmentEvidence): Blob {
  return new Blob([formatEvidenceOf(commitmentEnvelope, file)], { type: "application/json" });
}

export async function readCommitment(file: Blob): Promise<CommitmentEvidence> {
  if (file.size > MAX_EVIDENCE_BYTES) throw new InputError("The file is over the limit of 480 MiB.");
  const { decodeJson } = await import("../../../src/files/table/decode.js");
  const json = decodeJson(new Uint8Array(await file.arrayBuffer()), "The file");
  if (!/"kind"\s*:\s*"commitment"/.test(json))
    throw new InputError("This is not a draw's file. That is a .json file, which the organiser saved with the link.");
  return readEvidenceOf([commitmentEnvelope], json) as CommitmentEvidence;
}

export class Opened {
  readonly format: Format;
  readonly input: unknown;
  private readonly digest: string;
  private result: unknown;

  constructor(readonly file: CommitmentEvidence) {
    const { draw, checksum, fingerprint } = file;
    this.digest = digestOf(file);
    if (checksumOf(file, commitmentEnvelope) !== checksum || fingerprintOf(this.digest) !== fingerprint)
      throw new InputError("The file was changed or damaged after it was written. Find another copy.");
    const format = findVersion(committedFormats(), draw);
    if (format === undefined)
      throw new InputError(
        `This page does not know version ${draw.version} of the format "${draw.name}". Use a newer copy of it.`,
      );
    const input = decodeExactly(format.input, file.input);
    if (input === undefined)
      throw new InputError("What was committed is no valid input of its format. Ask the organiser for a new draw.");
    [this.format, this.input] = [format, input.value];
  }

  /** A finished file is handed on as it came, so that the verdict is on what it says. */
  async draw(signature: string): Promise<Drawn> {
    const { file, format, input } = this;
    const { faultOfBeacon } = await import("../../../src/randomness/drand/rules/signature.js");
    const unsound = (): Drawn => ({ file: asBlob(file), reveal: null, isSound: false });
    if (faultOfBeacon({ round: file.round, signature }, file.network) !== null) return unsound();
    this.result = format.compute(input, wordOf(this.digest, file.round, signature));
    const spelled = format.result.encode(this.result);
    if (file.result !== null && file.result !== spelled) return unsound();
    const reveal = format.reveal?.(input, this.result) ?? null;
    return { file: asBlob(withResult(file, signature, spelled)), reveal, isSound: true };
  }

  async sheet(kind: "csv" | "html"): Promise<Blob> {
    const [{ resultAsCsv, resultAsHtml }, { forExcel }] = await Promise.all([
      import("../../../src/files/results.js"),
      import("../../../src/files/csv.js"),
    ]);
    const outcome = { format: this.format, input: this.input, result: this.result };
    const text =
      kind === "csv"
        ? forExcel(resultAsCsv(outcome))
        : await resultAsHtml(outcome, this.file.title || "A draw", provenanceOf(this.file));
    return new Blob([text], { type: `text/${kind}` });
  }
}
