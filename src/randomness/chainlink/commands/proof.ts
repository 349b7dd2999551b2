import type { Output } from "../../../command/run.js";
import { table } from "../../../command/table.js";
import { ExitCode } from "../../../core/errors.js";
import type { ProofFile } from "../files/proof.js";
import { NETWORKS } from "../networks.js";
import { checkProof, type ProofVerdict } from "../vrf/check.js";

/** A true proof beside a false word must not pass for a proof of that word. */
function withClaims(verdict: ProofVerdict, { keyHash, word }: ProofFile): ProofVerdict {
  const refuted = (reason: string): ProofVerdict => ({ ...verdict, valid: false, word: null, reason });
  if (!verdict.valid) return verdict;
  if (word !== undefined && word !== verdict.word)
    return refuted(`The proof yields the word ${verdict.word ?? ""}, not the file's ${word}.`);
  if (keyHash !== undefined && keyHash.toLowerCase() !== verdict.keyHash)
    return refuted(`The proof is not under the file's key hash ${keyHash}.`);
  return verdict;
}

export function proofOutput(file: ProofFile): Output {
  const verdict = withClaims(checkProof(file.proof, file.blockHash), file);
  const { valid, reason, word, keyHash, requestId } = verdict;
  const network =
    Object.values(NETWORKS).find((each) => Object.values(each?.lanes ?? {}).includes(keyHash))?.name ?? null;
  return {
    exitCode: valid ? ExitCode.done : ExitCode.no,
    json: () => ({ ...verdict, network }),
    lines: () => [
      valid ? "VALID: the proof holds for its seed and this block hash." : `INVALID: ${reason ?? ""}`,
      ...table([
        ...(word === null ? [] : [["Word", String(word)]]),
        ["Request", String(requestId)],
        [
          "Key hash",
          `${keyHash} (${network === null ? "NOT one that Chainlink publishes" : `Chainlink's, on ${network}`})`,
        ],
      ]),
    ],
  };
}
