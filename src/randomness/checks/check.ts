import type { Checklist } from "../../core/checks.js";
import type { VrfSettingsStructOutput } from "../../generated/contracts/Matchmaker.js";
import { checkChainlinkWord } from "../chainlink/checks/check.js";
import { type LoggedWord, termsOf, type WordState } from "../chainlink/checks/schema.js";
import { checkDrandWord } from "../drand/checks/check.js";
import { networkOfKey } from "../drand/rules/networks.js";
import type { WordLogs } from "./logs.js";
import type { CheckedWord, Circumstances, SourceChecks } from "./source.js";

function valueOf({ word }: WordState): bigint | null {
  return word === null ? null : BigInt(word);
}

/** The checks from a commitment to its word, for every format and source. */
export function checkWord(...given: Parameters<SourceChecks>): Omit<CheckedWord, "final" | "checks"> {
  const [, state, { terms }, { origin }] = given;
  const isDrand = origin.adapterCode !== undefined || networkOfKey(terms.keyHash) !== undefined;
  return { word: valueOf(state), ...(isDrand ? checkDrandWord : checkChainlinkWord)(...given) };
}

/** Of a contract that logs a request's terms with it. */
export interface LoggedTerms {
  logs: WordLogs;
  vrf: VrfSettingsStructOutput;
}

/** Without the request's log there is nothing to check, and the caller has said so. */
export function checkLoggedWord(
  list: Checklist,
  state: LoggedWord,
  found: LoggedTerms | undefined,
  circumstances: Circumstances,
): Omit<CheckedWord, "final" | "checks"> {
  if (found === undefined) return { word: valueOf(state), oracle: null, proofHidden: false };
  return checkWord(list, state, { logs: found.logs, terms: termsOf(found.vrf) }, circumstances);
}
