import { expectSame, type Finding } from "../../../core/checks.js";
import { hexWords } from "../../../core/words.js";
import { findRequest } from "../../checks/consumer.js";
import { decodeEvent, type VrfRequest, type WordLogs } from "../../checks/logs.js";
import { requestIdOf } from "../vrf/proof.js";
import type { RequestTerms, WordState } from "./schema.js";

/** What Chainlink's encoding of `payInNative` starts with. */
const EXTRA_ARGS_TAG = "0x92fd1338";

/** There is one request, and the coordinator took it from the consumer on the terms that were fixed with the input. */
export function checkRequest(
  logs: WordLogs,
  state: WordState,
  settings: RequestTerms,
  hasResult: boolean,
): Finding<VrfRequest> {
  const { request, taken } = findRequest(logs, state, hasResult, "RandomWordsRequested");
  const { id, log } = request;
  const terms = decodeEvent("RandomWordsRequested", taken);
  const locked = {
    sender: logs.consumer,
    keyHash: settings.keyHash,
    subId: settings.subscriptionId,
    minimumRequestConfirmations: settings.confirmations,
    callbackGasLimit: settings.callbackGas,
    numWords: 1,
    extraArgs: EXTRA_ARGS_TAG + hexWords([Number(settings.payInNative)]),
  };
  for (const [term, value] of Object.entries(locked))
    expectSame(
      `The request's ${term === "extraArgs" ? "payInNative, as its extraArgs," : term}`,
      [String(terms[term]).toLowerCase(), "the coordinator"],
      [value, "the fixed settings"],
    );
  expectSame(
    "The request's id",
    [id, "the logs"],
    [requestIdOf(settings.keyHash, terms.preSeed as bigint), "its key and seed"],
  );
  return {
    detail: `One request, in block ${log.blockNumber}, on the terms that were fixed with the input.`,
    value: request,
  };
}
