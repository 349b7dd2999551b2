// A word as its consumer has it, whichever source stands at the coordinator's address.
import { inChainOrder, type Log } from "../../chain/logs.js";
import { expectSame, Mismatch, Missing, UNDER_WAY } from "../../core/checks.js";
import type { WordState } from "../chainlink/checks/schema.js";
import { decodeEvent, type VrfRequest, type WordLogs } from "./logs.js";

/** The one request that the consumer made for its subject, and the log `event` in which the source took it. */
export function findRequest(
  logs: WordLogs,
  state: WordState,
  hasResult: boolean,
  event: "RandomWordsRequested" | "RoundFixed",
): { request: VrfRequest; taken: Log } {
  // A later step without an earlier one. All are read at one block, so no lagging node can cause that.
  if (state.word !== null && state.requestedIn === 0)
    throw new Mismatch("The contract has a word, but by its own record never requested one.");
  if (hasResult && state.word === null) throw new Mismatch("The contract has a result, but by its own record no word.");
  const [request, second] = logs.requests;
  if (request === undefined) {
    if (state.requestedIn === 0) throw new Missing("The word has not been requested yet.", UNDER_WAY);
    throw new Missing(`The request's log is missing from block ${state.requestedIn}.`);
  }
  const { id, log } = request;
  if (second) {
    throw new Mismatch(
      `The word was requested in transaction ${log.transactionHash} and again in ${second.log.transactionHash}.`,
    );
  }
  if (BigInt.asUintN(160, id) !== BigInt(state.requestTag) || log.blockNumber !== state.requestedIn) {
    throw new Mismatch("The contract's word is for another request than the one in the logs.");
  }

  const beside = ({ transactionHash, blockNumber }: Log): boolean =>
    transactionHash === log.transactionHash && blockNumber === log.blockNumber;
  const [taken, sent] = [logs.findFor(id, event).find(beside), logs.findFor(id, "RequestSent").find(beside)];
  if (taken === undefined || sent === undefined)
    throw new Missing(`A log of the request is missing from block ${log.blockNumber}.`);
  expectSame("The request's id", [id, "its log"], [decodeEvent("RequestSent", sent).requestId, "the consumer's"]);
  return { request, taken };
}

export function expectAnsweredWithWord({ answeredIn, word }: WordState): void {
  expectSame("Whether the word has come", [answeredIn !== 0, "its block"], [word !== null, "its value"]);
}

/** The logs in which the consumer took its word. They agree with its state. */
export function findDeliveries(logs: WordLogs, state: WordState, request: VrfRequest): Log[] {
  const deliveries = logs.findFor(request.id, "RequestFulfilled");
  for (const delivery of deliveries) {
    if (inChainOrder(request.log, delivery) > 0) throw new Mismatch("The word came before its request.");
    const { randomWords } = decodeEvent("RequestFulfilled", delivery);
    expectSame("The word", [state.word, "the contract"], [randomWords, "its log"]);
    expectSame("The word's block", [state.answeredIn, "the contract"], [delivery.blockNumber, "its log"]);
  }
  return deliveries;
}
