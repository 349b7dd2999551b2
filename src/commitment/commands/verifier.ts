import type { Args } from "../../command/flags.js";
import { refuse } from "../../command/parse.js";
import type { Verifier } from "../../command/verifier.js";
import { InputError } from "../../core/errors.js";
import { parseFingerprint } from "../rules/fingerprint.js";
import { commitmentEnvelope } from "../schema.js";

const ON_A_CHAIN = "Only the file of a draw with no chain has a fingerprint.";

export function parseSeen({ fingerprint }: Args): string | undefined {
  if (fingerprint?.includes(",")) throw new InputError("This file is of one draw. Give its one fingerprint.");
  return fingerprint === undefined ? undefined : parseFingerprint(fingerprint);
}

export const commitmentVerifier: Verifier = {
  verify({ args }) {
    refuse(args, ["fingerprint"], ON_A_CHAIN);
    return Promise.resolve(undefined);
  },

  fileOptions(args, _, kind) {
    if (kind === commitmentEnvelope.kind) refuse(args, ["rpc", "trustOracle"], "This draw is on no chain.");
    else refuse(args, ["fingerprint"], ON_A_CHAIN);
    return { fingerprint: parseSeen(args) };
  },
};
