import { inChainOrder, type Log } from "../../../chain/logs.js";
import { Blocked, expectSame, type Finding, Mismatch, Missing, UNDER_WAY } from "../../../core/checks.js";
import { expectAnsweredWithWord, findDeliveries } from "../../checks/consumer.js";
import { decodeEvent, type VrfRequest, type WordLogs } from "../../checks/logs.js";
import type { OracleReport } from "../../checks/schema.js";
import { checkProof } from "../vrf/check.js";
import { firstWordOf } from "../vrf/proof.js";
import { type Answer, proofFromJson, type RequestTerms, type WordState } from "./schema.js";

export const FAILED_CALLBACK = "The coordinator has used the request up, but the callback failed: no word can come.";

/** Chainlink answers within its confirmations, which are 200 at most. After this the EVM has forgotten the block. */
export const LATE_AFTER_BLOCKS = 256;

/** The word that the proof yields. Null if there is no proof, or a false one that anybody could have written. */
function provenWord(logs: WordLogs, request: VrfRequest, answer: Answer): bigint | null {
  if (!answer?.proof) return null;
  const { reason, word, requestId } = checkProof(proofFromJson(answer.proof), answer.blockHash);
  if (reason === null && requestId === request.id) return word;
  // Release 0.2.0 put into its files any bytes around the request's pre-seed in a transaction to the coordinator.
  const mayBeDecoy = logs
    .findFor(request.id, "RandomWordsRequested")
    .every((log) => String(decodeEvent("RandomWordsRequested", log).preSeed) === answer.proof?.seed);
  if (mayBeDecoy && !answer.taken) return null;
  throw new Mismatch(reason ?? "The VRF proof is for another request, or under another key.");
}

/** The coordinator's log says that it delivered this word, there and then, on the request's terms. */
function checkFulfilment(fulfilled: Log, deliveries: readonly Log[], terms: RequestTerms): void {
  const { subId, nativePayment, success } = decodeEvent("RandomWordsFulfilled", fulfilled).toObject();
  expectSame("The answer's subId", [subId, "the coordinator"], [terms.subscriptionId, "the fixed settings"]);
  expectSame("The answer's payInNative", [nativePayment, "the coordinator"], [terms.payInNative, "the fixed settings"]);
  if (success !== true)
    throw new Mismatch("The contract has a word, but by the coordinator's log its callback failed.");
  if (deliveries.some((log) => log.transactionHash !== fulfilled.transactionHash || inChainOrder(log, fulfilled) > 0))
    throw new Mismatch("The contract logged its word elsewhere than in the coordinator's callback.");
}

/** Follows the word from the proof, through the coordinator's log and the consumer's, to the consumer's state. */
export function checkAnswer(
  logs: WordLogs,
  state: WordState,
  request: VrfRequest | undefined,
  terms: RequestTerms,
  answer: Answer,
  oracle: OracleReport,
): Finding<boolean> {
  expectAnsweredWithWord(state);
  if (state.word === null)
    throw state.pending === false
      ? new Missing(FAILED_CALLBACK, {
          code: "failed-callback",
          advice: "Ask whoever runs the contract why its callback failed.",
        })
      : new Missing("The word has not arrived yet.", UNDER_WAY);
  if (request === undefined) throw new Blocked("There is no request to hold the proof against.");
  if (state.pending === true)
    throw new Mismatch("The contract has a word, but the coordinator has not answered its request.");
  const holds: [string, string] = [state.word, "the contract"];

  const [fulfilled] = logs.findFor(request.id, "RandomWordsFulfilled");
  const deliveries = findDeliveries(logs, state, request);
  if (fulfilled !== undefined) {
    const outputSeed = decodeEvent("RandomWordsFulfilled", fulfilled).outputSeed as bigint;
    expectSame("The word", holds, [firstWordOf(outputSeed), "the coordinator's log"]);
    checkFulfilment(fulfilled, deliveries, terms);
  }
  const proven = provenWord(logs, request, answer);
  if (proven !== null) expectSame("The word", holds, [proven, "the VRF proof"]);

  if (fulfilled === undefined || deliveries.length === 0)
    throw new Missing(`A log of the answer is missing from block ${state.answeredIn}.`);
  const transaction = `transaction ${fulfilled.transactionHash}`;
  if (answer === null)
    throw new Missing(`The node does not have the answering ${transaction}, or the request's block.`);
  if (proven !== null)
    return { detail: `The VRF proof in ${transaction} is valid for the request and yields the word.` };

  const hidden = answer.proof
    ? `What was kept of ${transaction} is no valid VRF proof, but anybody could have written it there`
    : `A wrapper hid the VRF proof in ${transaction}`;
  if (oracle.kind !== "chainlink" && !oracle.trusted)
    throw new Missing(`${hidden}, and only a published or trusted coordinator's log can stand in for it.`, {
      code: "hidden-proof",
      advice: "Ask who runs this oracle, and why its proof is hidden.",
      hint: `If you know who runs the oracle, add --trust-oracle ${oracle.coordinator}:${oracle.keyHash}.`,
    });
  return { detail: `${hidden}. This relies on the coordinator's own log, which yields the word.`, value: true };
}
