import { InputError, UnknownVersionError } from "../core/errors.js";
import { checksumOf, sealed } from "../core/evidence/envelope.js";
import { decodeExactly, findVersion, type Format } from "../core/format.js";
import { awaitBeacon, type AwaitOptions } from "../randomness/drand/await.js";
import { digestOf, wordOf } from "./rules/commitment.js";
import { fingerprintOf } from "./rules/fingerprint.js";
import { commitmentEnvelope, type CommitmentEvidence } from "./schema.js";

/** `result` is in the format's spelling. */
export function withResult(file: CommitmentEvidence, signature: string, result: string): CommitmentEvidence {
  return sealed<CommitmentEvidence>(commitmentEnvelope, { ...file, signature, result });
}

/** Adds the beacon and the result, unless the file has them. A new checksum must not cover up damage. */
export async function finishWith(
  formats: readonly Format[],
  file: CommitmentEvidence,
  options: AwaitOptions,
): Promise<CommitmentEvidence> {
  if (file.signature !== null) return file;
  const { draw, network, round } = file;
  const format = findVersion(formats, draw);
  if (format === undefined)
    throw new UnknownVersionError(`The commitment is of version ${draw.version} of the format "${draw.name}".`);
  const [digest, input] = [digestOf(file), decodeExactly(format.input, file.input)];
  const isWhole = checksumOf(file, commitmentEnvelope) === file.checksum && fingerprintOf(digest) === file.fingerprint;
  if (!isWhole || input === undefined)
    throw new InputError("The commitment was changed or damaged after it was written. Find another copy.");
  const { signature } = await awaitBeacon(network, round, options);
  return withResult(
    file,
    signature,
    format.result.encode(format.compute(input.value, wordOf(digest, round, signature))),
  );
}
