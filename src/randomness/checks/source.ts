// What a verifier asks of a source of randomness.
import { type Check, type Checklist, claims } from "../../core/checks.js";
import type { LoggedWord, RequestTerms } from "../chainlink/checks/schema.js";
import type { WordLogs } from "./logs.js";
import type { OracleAddress, OracleReport, TrustedOracle } from "./schema.js";

export const WORD_CLAIMS = claims({
  request: "Randomness was asked for only once",
  oracle: "It came from Chainlink",
  proof: "The random word has a valid proof",
});

/** For a word whose source is not known yet. */
export const UNREAD_WORD_CLAIMS = [
  WORD_CLAIMS.request,
  { ...WORD_CLAIMS.oracle, claim: "It came from Chainlink or drand" },
  WORD_CLAIMS.proof,
];

/** What a draw, a round and a day's battles each have of their word. */
export interface CheckedWord {
  word: bigint | null;
  /** Whether its result is in a block that the node calls final. Null if the node does not say. */
  final: boolean | null;
  oracle: OracleReport | null;
  /** Whether the coordinator's log stood in for a proof that a wrapper hid. */
  proofHidden: boolean;
  checks: Check[];
}

export interface Circumstances {
  origin: OracleAddress & { chainId: number };
  trusted: TrustedOracle | undefined;
  /** Whether the contract has gone on to something that needs the word. */
  hasResult: boolean;
  /** Why the result does not depend on a word, if it has none and needs none. */
  needless?: string;
}

/** Runs the checks from a commitment to its word. */
export type SourceChecks = (
  list: Checklist,
  state: LoggedWord,
  found: { logs: WordLogs; terms: RequestTerms },
  circumstances: Circumstances,
) => Pick<CheckedWord, "oracle" | "proofHidden">;
