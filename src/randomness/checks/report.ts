import type { Caution, Findings } from "../../core/report.js";
import type { OracleReport, TrustedOracle } from "./schema.js";

declare module "../../core/report.js" {
  interface Report {
    /** The least trustworthy oracle among those that gave a word. */
    oracle: OracleReport["kind"] | null;
  }
}

declare module "../../core/protocol.js" {
  interface CheckOptions {
    trustedOracle?: TrustedOracle;
  }
}

const NAMES = {
  chainlink: "Chainlink's oracle",
  drand: "drand's quicknet",
  local: "the LOCAL oracle",
  unknown: "an UNKNOWN oracle",
};

export const DRAND_THRESHOLD = "that fewer than drand's threshold of its operators colluded";

export const ORACLE_CAUTIONS: Partial<Record<OracleReport["kind"], Caution[]>> = {
  local: [
    {
      code: "local-oracle",
      title: "LOCAL ORACLE",
      detail: "its key is public, so this shows the mechanism and not a fair draw.",
    },
  ],
  unknown: [
    {
      code: "unknown-oracle",
      title: "UNKNOWN ORACLE",
      detail: "it is not Chainlink's or drand's, and whoever runs it can foresee the words.",
    },
  ],
};

const UNKNOWN_CLOCK: Caution = {
  code: "unknown-clock",
  title: "UNKNOWN CHAIN",
  detail: "whoever runs it can set its clock back, to a round of drand that is public, and so choose the word.",
};

function scopeOf({ kind, trusted, beacon }: OracleReport): string {
  if (kind === "drand")
    return (
      `with ${NAMES.drand}, assuming ${DRAND_THRESHOLD}, and that the chain's clock and its finality ` +
      `together lagged by less than ${beacon?.margin ?? ""} s`
    );
  const name = kind === "local" && beacon ? "the LOCAL beacon" : NAMES[kind];
  return `with ${name}${trusted && kind !== "chainlink" ? ", which you named as trusted" : ""}`;
}

/** `units` are the draws or rounds that each had a word. `code` is what the scope says of the contracts' code. */
export function findingsOfWords(
  units: readonly { oracle: OracleReport | null; proofHidden: boolean }[],
  code: readonly string[],
): Findings {
  const oracles = units.flatMap(({ oracle }) => oracle ?? []);
  const oracle = (["local", "unknown", "drand", "chainlink"] as const).find((worst) =>
    oracles.some(({ kind }) => kind === worst),
  );
  const hasUnknownClock = oracle === "drand" && oracles.some(({ beacon }) => beacon?.isChainKnown === false);
  const hidden = units.some(({ proofHidden }) => proofHidden);
  return {
    oracle: oracle ?? null,
    scope: [
      ...new Set(oracles.map(scopeOf)),
      ...code,
      ...(hidden ? ["with the coordinator's log in place of a hidden proof"] : []),
    ],
    cautions: hasUnknownClock ? [UNKNOWN_CLOCK] : ORACLE_CAUTIONS[oracle ?? "chainlink"],
  };
}
