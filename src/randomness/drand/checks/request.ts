// The round that a request fixed, and whether it was still to come.
import { chainOf } from "../../../chain/networks.js";
import { BeyondScope, Blocked, expectSame, type Finding, Mismatch, Missing } from "../../../core/checks.js";
import type { Problem } from "../../../core/errors.js";
import { formatTime } from "../../../core/time.js";
import { hashWords } from "../../../core/words.js";
import type { WordState } from "../../chainlink/checks/schema.js";
import { findRequest } from "../../checks/consumer.js";
import { decodeEvent, type VrfRequest, type WordLogs } from "../../checks/logs.js";
import type { Adapter } from "../adapter.js";
import { leastMargin } from "../margins.js";
import { timeOfRound } from "../rules/networks.js";

export interface RoundRequest extends VrfRequest {
  round: number;
  /** By the chain's clock. */
  time: number;
}

const SHORT_MARGIN: Problem = {
  code: "short-margin",
  advice: "Do not rely on this result. Ask for a deployment with the network's margin.",
};

const SLOW_CLOCK: Problem = {
  code: "slow-clock",
  advice: "Do not rely on this result. Ask whoever runs the chain why its clock was behind.",
};

/** The id is a hash of the round and the time, so the tag in the consumer's state vouches for both. */
export function checkRequest(
  logs: WordLogs,
  state: WordState,
  hasResult: boolean,
  chainId: number,
): Finding<RoundRequest> {
  const { request, taken } = findRequest(logs, state, hasResult, "RoundFixed");
  const fields = decodeEvent("RoundFixed", taken);
  const { nonce, round, time } = fields.toObject() as Record<"nonce" | "round" | "time", bigint>;
  expectSame("The request's consumer", [String(fields.consumer).toLowerCase(), "its log"], [logs.consumer, "the code"]);
  const hash = hashWords(chainId, BigInt(logs.coordinator), BigInt(logs.consumer), nonce, round, time);
  expectSame("The request's id", [request.id, "the logs"], [BigInt.asUintN(160, hash), "its round and time"]);
  return {
    detail: `One request, in block ${taken.blockNumber}, which fixed round ${round}.`,
    value: { ...request, round: Number(round), time: Number(time) },
  };
}

export function checkTiming(
  logs: WordLogs,
  request: RoundRequest | undefined,
  { margin, network = "quicknet" }: Adapter,
  chainId: number,
): Finding {
  if (request === undefined) throw new Blocked("There is no request to hold the round against.");
  const due = timeOfRound(request.round);
  const lead = due - request.time;
  if (lead < margin)
    throw new Mismatch(`Round ${request.round} is ${lead} s after its request, and the margin is ${margin} s.`);
  const least = leastMargin(chainId, network);
  if (margin < least)
    throw new Missing(
      `The adapter's margin is ${margin} s, where ${chainOf(chainId)?.name ?? "a chain"} needs ${least} s. ` +
        "The round may have been public before its request was final.",
      SHORT_MARGIN,
    );
  // A beacon is proof of its time, so one that came early shows how far the chain's clock was behind at least.
  const [delivered] = logs.findFor(request.id, "BeaconDelivered");
  const lag = delivered ? due - Number(decodeEvent("BeaconDelivered", delivered).time) : 0;
  if (lag >= margin)
    throw new Missing(
      `The beacon came ${lag} s before its time by the chain's clock, which was therefore behind by the whole margin. ` +
        "The round may have been public when it was requested.",
      SLOW_CLOCK,
    );
  const detail = `Round ${request.round} is of ${formatTime(due)}, ${lead} s after the request's block. The margin is ${margin} s.`;
  if (network === "local" || chainOf(chainId)) return { detail };
  throw new BeyondScope(`${detail} That is by the clock of chain ${chainId}, which this release does not know.`);
}
