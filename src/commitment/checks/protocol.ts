// A draw with no chain, of whatever format.
import { InputError } from "../../core/errors.js";
import type { Format } from "../../core/format.js";
import type { Protocol } from "../../core/protocol.js";
import { parseFingerprint } from "../rules/fingerprint.js";
import { commitmentEnvelope, type CommitmentEvidence } from "../schema.js";
import { checkCommitment, type CommitmentReport } from "./check.js";
import { findingsOfCommitments, NO_CHAIN } from "./findings.js";

declare module "../../core/protocol.js" {
  interface CheckOptions {
    /** For a draw with no chain: the fingerprint that the user saw before its round. */
    fingerprint?: string;
  }
}

declare module "../../core/report.js" {
  interface Report {
    /** Only for a draw with no chain. */
    commitment?: CommitmentReport;
  }
}

/** `formats` is asked each time, since more can be registered. */
export function commitmentProtocol(formats: () => readonly Format[]): Protocol<CommitmentEvidence> {
  return {
    ...commitmentEnvelope,
    hasNoChain: true,
    detect: () => false,
    verify: () => Promise.reject(new InputError("A commitment is on no chain. Verify its file.")),
    compare: () => Promise.resolve(undefined),
    subjectOf: () => ({ contract: "commitment", addresses: ["with no chain"], subject: "a draw with no chain" }),

    check(file, { options: { fingerprint, player, entrants }, list }) {
      const seen = fingerprint === undefined ? undefined : parseFingerprint(fingerprint);
      const { report: commitment, shown = {} } = checkCommitment(file, formats(), { seen, player, entrants }, list);
      const heading = `The commitment${file.title === "" ? "" : ` ${JSON.stringify(file.title)}`}, of the format ${file.draw.name}`;
      const whole = {
        ...{ commitment, title: file.title || "A draw" },
        conclusion: "the result follows from the committed input and the beacon.",
        sections: [{ title: heading, shortTitle: "The draw", checks: list.checks }],
        groundwork: ["fingerprint", "commitment"],
      };
      return { place: NO_CHAIN, findings: [whole, findingsOfCommitments([commitment]), shown] };
    },
  };
}
