// From a commitment to its result. Nothing in the file can show that it came before its beacon: only a fingerprint can.
import {
  BeyondScope,
  Blocked,
  type Checklist,
  claims,
  expectSame,
  type Finding,
  Mismatch,
  Missing,
  REPLAY,
  UNDER_WAY,
} from "../../core/checks.js";
import { decodeExactly, findVersion, type Format, unknownFormat } from "../../core/format.js";
import type { CheckOptions } from "../../core/protocol.js";
import { show, showInput, type Shown } from "../../core/shown.js";
import { formatTime } from "../../core/time.js";
import { WORD_CLAIMS } from "../../randomness/checks/source.js";
import { BEACON_CLAIMS } from "../../randomness/drand/checks/claims.js";
import { expectValidBeacon } from "../../randomness/drand/checks/curve.js";
import { type DrandNetwork, timeOfRound } from "../../randomness/drand/rules/networks.js";
import { digestOf, wordOf } from "../rules/commitment.js";
import { fingerprintOf } from "../rules/fingerprint.js";
import type { CommitmentEvidence } from "../schema.js";

/** A draw with no chain, as the verifier found it. */
export interface CommitmentReport {
  format: string;
  formatVersion: number;
  /** As the verifier worked them out. */
  digest: string;
  fingerprint: string;
  /** Whether it is the fingerprint that the user had seen. Null if they gave none. */
  seen: boolean | null;
  network: DrandNetwork;
  round: number;
  /** When the round is published. A fingerprint counts only if it was seen before. */
  time: string;
  /** Null without a valid beacon. */
  word: bigint | null;
  /** The format's own fields for the replay's result. Null without one. */
  result: object | null;
}

const COMMITMENT_CLAIMS = claims({
  commitment: "The input is the one that was committed",
  fingerprint: "It was committed before its random word",
});

const OTHER_FINGERPRINT = {
  code: "other-fingerprint",
  advice: "See that this is the file of the draw whose fingerprint you saw. If it is, the draw was changed afterwards.",
};

function checkInput(file: CommitmentEvidence, format: Format | undefined, fingerprint: string): Finding<unknown> {
  expectSame("The fingerprint", [file.fingerprint, "the file's word"], [fingerprint, "its contents"]);
  if (format === undefined) throw unknownFormat(file.draw);
  const input = decodeExactly(format.input, file.input);
  if (input === undefined) throw new Mismatch("What was committed is no valid input of this format.");
  return { detail: `The input, the title and the round have the fingerprint ${fingerprint}.`, value: input };
}

/** `seen` is the fingerprint that the user saw, as `fingerprintOf` spells it. */
export function checkCommitment(
  file: CommitmentEvidence,
  formats: readonly Format[],
  { seen, ...asked }: { seen?: string } & CheckOptions,
  list: Checklist,
): { report: CommitmentReport; shown?: Shown } {
  const { draw, network, round, signature } = file;
  const [digest, format, time] = [digestOf(file), findVersion(formats, draw), formatTime(timeOfRound(round))];
  const fingerprint = fingerprintOf(digest);

  const input = list.run(COMMITMENT_CLAIMS.commitment, () => checkInput(file, format, fingerprint)) as
    { value: unknown } | undefined;
  list.run(COMMITMENT_CLAIMS.fingerprint, () => {
    if (seen === undefined) throw new BeyondScope("No fingerprint was given, and nothing else can show it.");
    if (seen !== fingerprint)
      throw new Mismatch(`You saw the fingerprint ${seen}, and this commitment has ${fingerprint}.`, OTHER_FINGERPRINT);
    return { detail: `It has the fingerprint that you gave. That counts if you saw it before ${time}.` };
  });
  list.run(BEACON_CLAIMS.oracle, () => {
    if (network === "local") throw new BeyondScope("It is the local beacon, whose key is public.");
    return { detail: `It names round ${round} of drand's quicknet, which is published at ${time}.` };
  });
  const word = list.run(WORD_CLAIMS.proof, () => {
    if (signature === null)
      throw new Missing(`The draw is not finished. It needs round ${round}, of ${time}.`, {
        ...UNDER_WAY,
        hint: "From then on, anybody can finish it with `drawproof finish FILE`.",
      });
    expectValidBeacon({ round, signature }, network);
    return { detail: `The signature is valid for round ${round}.`, value: wordOf(digest, round, signature) };
  });
  const replayed = list.run(REPLAY, () => {
    if (!format || !input || word === undefined)
      throw new Blocked("There is no replay without the input and the word.");
    const result = format.compute(input.value, word);
    if (format.result.encode(result) !== file.result)
      throw new Mismatch("The result in the file is not the one that the input and the word give.");
    const value = {
      shown: show(format, input.value, result, asked),
      fields: format.json?.(input.value, result) ?? {},
    };
    return { detail: "The result in the file equals the replay.", value };
  });

  const report = {
    ...{
      format: draw.name,
      formatVersion: draw.version,
      digest,
      fingerprint,
      seen: seen === undefined ? null : seen === fingerprint,
    },
    ...{ network, round, time, word: word ?? null, result: replayed?.fields ?? null },
  };
  const waiting = format && input && signature === null ? showInput(format, input.value, asked) : undefined;
  return { report, shown: replayed?.shown ?? waiting };
}
