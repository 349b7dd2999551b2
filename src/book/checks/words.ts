import { toTopic } from "../../chain/evidence/events.js";
import { isFinal } from "../../chain/evidence/origin.js";
import type { Log } from "../../chain/logs.js";
import { Checklist, type Claim, Mismatch, Missing } from "../../core/checks.js";
import type { VrfSettingsStructOutput } from "../../generated/contracts/RoundBook.js";
import { WordLogs } from "../../randomness/checks/logs.js";
import type { TrustedOracle } from "../../randomness/checks/schema.js";
import { type CheckedWord, checkLoggedWord, type LoggedWord, type OracleAddress } from "../../randomness/checks.js";
import type { Document } from "./entries.js";
import { decodeEvent, logsAbout } from "./events.js";
import type { BookEvidence } from "./schema.js";

export const COMMITMENT: Claim = { name: "commitment", claim: "The input was published first" };

type Parties = OracleAddress & { book: string; event: { id: number } };

export function wordLogsOfRound(parties: Parties, round: number, logs: readonly Log[]): WordLogs {
  const { book, event } = parties;
  const requests = logsAbout(logs, book, event.id, "RoundCommitted")
    .filter(({ topics }) => topics[2] === toTopic(round))
    .map((log) => ({ id: decodeEvent("RoundCommitted", log).requestId as bigint, log }));
  return new WordLogs(book, parties, logs, requests);
}

/** The checks from a round's input to its word. `round` counts the book's inputs from 1. */
export function checkRoundWord(
  evidence: BookEvidence,
  round: number,
  input: Document,
  hasResult: boolean,
  trusted: TrustedOracle | undefined,
): CheckedWord {
  const state = evidence.words[round - 1 - (evidence.skipped?.rounds ?? 0)] as LoggedWord;
  const list = new Checklist();
  const found = list.run(COMMITMENT, () => {
    const logs = wordLogsOfRound(evidence, round, evidence.logs);
    const [request] = logs.requests;
    if (request === undefined) throw new Missing(`The request's log is missing from block ${state.requestedIn}.`);
    if (request.log.transactionHash !== input.log.transactionHash || request.log.logIndex < input.log.logIndex)
      throw new Mismatch("The word was not requested by the transaction that published the input.");
    const vrf = decodeEvent("RoundCommitted", request.log).vrf as VrfSettingsStructOutput;
    return {
      detail: `The input was published in transaction ${input.log.transactionHash}, which then requested the word.`,
      value: { logs, vrf },
    };
  });
  const checked = checkLoggedWord(list, state, found, { origin: evidence, hasResult, trusted });
  return { ...checked, final: isFinal(state.answeredIn, evidence.finalizedBlock), checks: list.checks };
}
