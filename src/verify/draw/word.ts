import { inChainOrder } from "../../chain/logs.js";
import type { DrawState } from "../evidence.js";
import { Mismatch, Missing } from "../findings.js";
import { decodeEvent, type DrawLogs } from "./events.js";
import type { LockedRoster } from "./roster.js";

/** Follows the word from its request, which must come after the roster, to the Matchmaker's state. */
export function checkWord(
  logs: DrawLogs,
  state: DrawState,
  roster: LockedRoster | undefined,
): { detail: string; value: bigint } {
  const { word } = state;
  if (word === null) {
    if (state.roster !== null && state.roster.size < 2)
      return { detail: "Fewer than two players need no word.", value: 0n };
    throw new Missing("The word has not arrived yet.");
  }

  const requests = logs.find("WordRequested");
  const [request] = requests;
  if (request === undefined) throw new Missing(`The request's log of block ${word.requestedIn} is missing.`);
  if (requests.length > 1) throw new Mismatch(`The word was requested ${requests.length} times.`);
  if (roster !== undefined && inChainOrder(roster.lastLog, request) > 0) {
    throw new Mismatch(`The word was requested in block ${request.blockNumber}, before the roster was whole.`);
  }
  const requestId = decodeEvent("WordRequested", request).requestId as bigint;
  if (BigInt.asUintN(160, requestId) !== BigInt(word.requestTag) || request.blockNumber !== word.requestedIn) {
    throw new Mismatch("The contract's word is for another request than the one in the logs.");
  }

  const answer = logs
    .find("RequestFulfilled")
    .find((log) => decodeEvent("RequestFulfilled", log).requestId === requestId);
  if (answer === undefined) throw new Missing(`The answer's log of block ${word.answeredIn} is missing.`);
  if (inChainOrder(request, answer) > 0) throw new Mismatch("The word came before its request.");
  const delivered = [...(decodeEvent("RequestFulfilled", answer).randomWords as bigint[])].join(", ");
  if (delivered !== word.value) {
    throw new Mismatch(`The oracle's word is ${delivered} by the logs, and the contract holds ${word.value}.`);
  }
  const detail = `Requested in block ${request.blockNumber}, after the lock, and answered in block ${answer.blockNumber}.`;
  return { detail, value: BigInt(word.value) };
}
