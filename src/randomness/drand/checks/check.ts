import { unknownCode } from "../../../chain/evidence/code.js";
import { chainOf } from "../../../chain/networks.js";
import { BeyondScope, Blocked, expectSame, type Finding, Mismatch, Missing, UNDER_WAY } from "../../../core/checks.js";
import { formatTime } from "../../../core/time.js";
import type { WordState } from "../../chainlink/checks/schema.js";
import { expectAnsweredWithWord, findDeliveries } from "../../checks/consumer.js";
import { decodeEvent, type WordLogs } from "../../checks/logs.js";
import { isTrusted, type OracleReport } from "../../checks/schema.js";
import { type SourceChecks, WORD_CLAIMS } from "../../checks/source.js";
import { type Adapter, adapterIn } from "../adapter.js";
import { wordOfBeacon } from "../rules/beacon.js";
import { type DrandNetwork, timeOfRound } from "../rules/networks.js";
import { BEACON_CLAIMS } from "./claims.js";
import { expectValidBeacon } from "./curve.js";
import { checkRequest, checkTiming, type RoundRequest } from "./request.js";

const KINDS = { quicknet: "drand", local: "local" } as const;

const OTHER_BEACON = {
  code: "other-oracle",
  advice: "Ask who runs this beacon. Whoever does can foresee every word.",
};

function checkAdapter(adapter: Adapter, { trusted, coordinator, keyHash }: OracleReport, chainId: number): Finding {
  expectSame("The key's hash", [keyHash, "the settings"], [adapter.keyHash, "the adapter's code"]);
  const what = `The code at ${coordinator} is the DrandAdapter of drawproof ${adapter.release}`;
  if (adapter.network === "quicknet") return { detail: `${what}, with the key of drand's quicknet.` };
  if (adapter.network === undefined) throw new Missing(`${what}, with a key that is not quicknet's.`, OTHER_BEACON);
  const local = `${what}, with the key of the local beacon, which is public.`;
  if (trusted) return { detail: `${local} You named it as trusted.` };
  throw chainOf(chainId) ? new Missing(local, OTHER_BEACON) : new BeyondScope(local);
}

/** Follows the word from the signature, through the adapter's log and the consumer's, to the consumer's state. */
function checkBeacon(
  logs: WordLogs,
  state: WordState,
  request: RoundRequest | undefined,
  network: DrandNetwork | undefined,
): Finding {
  expectAnsweredWithWord(state);
  if (state.word === null) {
    const when = request ? `: it needs round ${request.round}, of ${formatTime(timeOfRound(request.round))}` : "";
    throw new Missing(`The word has not arrived yet${when}.`, UNDER_WAY);
  }
  if (request === undefined) throw new Blocked("There is no request to hold the beacon against.");
  if (network === undefined) throw new Blocked("There is no known key to check the beacon with.");

  const deliveries = findDeliveries(logs, state, request);
  const [delivered] = logs.findFor(request.id, "BeaconDelivered");
  const missing = new Missing(`A log of the answer is missing from block ${state.answeredIn}.`);
  if (delivered === undefined) throw missing;
  const { transactionHash } = delivered;
  const signature = String(decodeEvent("BeaconDelivered", delivered).signature).slice(2);
  const beacon = { round: request.round, signature };
  expectValidBeacon(beacon, network);
  expectSame("The word", [state.word, "the contract"], [wordOfBeacon(beacon, request.id), "the beacon"]);
  if (deliveries.length === 0) throw missing;
  if (deliveries.some((log) => log.transactionHash !== transactionHash || log.logIndex !== delivered.logIndex + 1))
    throw new Mismatch("The contract logged its word elsewhere than in the adapter's callback.");
  return {
    detail: `The signature in transaction ${transactionHash} is valid for round ${request.round} and yields the word.`,
  };
}

export const checkDrandWord: SourceChecks = (list, state, { logs, terms: { keyHash } }, circumstances) => {
  const { origin, trusted, hasResult, needless } = circumstances;
  const { chainId, coordinator } = origin;
  const adapter = adapterIn(origin.adapterCode);
  const kind = adapter?.network ? KINDS[adapter.network] : "unknown";
  const oracle: OracleReport = { kind, trusted: isTrusted(trusted, coordinator, keyHash), coordinator, keyHash };
  // Other code may mean anything by its logs, so nothing is held against it.
  if (adapter === undefined) {
    list.run(BEACON_CLAIMS.oracle, () => {
      throw unknownCode();
    });
    return { oracle, proofHidden: false };
  }

  const unasked = needless !== undefined && state.requestedIn === 0 ? { detail: needless } : undefined;
  const request = list.run<RoundRequest>(
    WORD_CLAIMS.request,
    () => unasked ?? checkRequest(logs, state, hasResult, chainId),
  );
  list.run(BEACON_CLAIMS.oracle, () => checkAdapter(adapter, oracle, chainId));
  list.run(BEACON_CLAIMS.timing, () => unasked ?? checkTiming(logs, request, adapter, chainId));
  list.run(WORD_CLAIMS.proof, () =>
    needless === undefined ? checkBeacon(logs, state, request, adapter.network) : { detail: needless },
  );
  const beacon = {
    margin: adapter.margin,
    round: request?.round ?? null,
    isChainKnown: chainOf(chainId) !== undefined,
  };
  return { oracle: { ...oracle, beacon }, proofHidden: false };
};
