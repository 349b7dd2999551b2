// What a verdict with no chain covers, and what it cannot.
import type { Caution, Findings, Place } from "../../core/report.js";
import { DRAND_THRESHOLD, ORACLE_CAUTIONS } from "../../randomness/checks/report.js";
import { labelOf } from "../../randomness/drand/rules/networks.js";
import type { CommitmentReport } from "./check.js";

export const NO_CHAIN: Place = { source: "file", chainId: null, address: "", block: null };

const NO_FINGERPRINT: Caution = {
  code: "no-fingerprint",
  title: "NO FINGERPRINT",
  detail:
    "an organiser can write such a file after the beacon, for any result. Only a fingerprint that you saw beforehand rules that out.",
};

/** Each commitment has the name under which the scope lists it, unless it is the only one. */
export function findingsOfCommitments(commitments: readonly (CommitmentReport & { name?: string })[]): Findings {
  const [seen, unseen] = [commitments.filter((each) => each.seen), commitments.filter((each) => each.seen === null)];
  const whose = (name: string | undefined): string => (name === undefined ? "" : ` for ${name}`);
  const isLocal = commitments.some(({ network }) => network === "local");
  const names = unseen.flatMap(({ name }) => name ?? []).join(", ") || undefined;
  return {
    oracle: isLocal ? "local" : "drand",
    scope: [
      `from a file, with no chain`,
      isLocal ? `with ${labelOf("local")}` : `with ${labelOf("quicknet")}, assuming ${DRAND_THRESHOLD}`,
      ...seen.map(({ name, time }) => `with the fingerprint that you gave${whose(name)}, if you saw it before ${time}`),
      ...(unseen.length > 0
        ? [`NO FINGERPRINT was given${whose(names)}, so nothing shows that the input came before the beacon`]
        : []),
    ],
    cautions: [...(isLocal ? (ORACLE_CAUTIONS.local ?? []) : []), ...(unseen.length > 0 ? [NO_FINGERPRINT] : [])],
    cannotProve: [
      ...(unseen.length > 0
        ? [
            ["that the input was fixed before the beacon", ": give --fingerprint the one that you saw"] as [
              string,
              string,
            ],
          ]
        : []),
      "that everybody was shown the same fingerprint, and no second one: compare yours with the others'",
    ],
  };
}
