import { Interface } from "ethers";
import { type Emitters, eventsOf, toTopic } from "../../chain/evidence/events.js";
import type { Log, LogFilter } from "../../chain/logs.js";
import { coordinatorAbi } from "../chainlink/coordinator.js";
import { adapterAbi } from "../drand/adapter.js";
import type { OracleAddress } from "./schema.js";

const OF_A_CONSUMER = ["RequestSent", "RequestFulfilled"] as const;
const OF_A_COORDINATOR = ["RandomWordsRequested", "RandomWordsFulfilled"] as const;
const OF_AN_ADAPTER = ["RoundFixed", "BeaconDelivered"] as const;
const WORD_EVENTS = [...OF_A_CONSUMER, ...OF_A_COORDINATOR, ...OF_AN_ADAPTER];

/** Every contract that asks for words has these, from WordConsumer. */
const consumerAbi = new Interface([
  "event RequestSent(uint256 requestId)",
  "event RequestFulfilled(uint256 requestId, uint256[] randomWords)",
]);

export const { decodeEvent, emittedBy, fragmentOf, topicOf } = eventsOf(
  [consumerAbi, coordinatorAbi, adapterAbi],
  WORD_EVENTS,
);

/** What to add to a consumer's own filter for the logs about its words. */
export function wordEmitters({ coordinator, adapterCode }: OracleAddress): Emitters {
  return emittedBy([coordinator], [...OF_A_CONSUMER, ...(adapterCode ? OF_AN_ADAPTER : OF_A_COORDINATOR)]);
}

export interface VrfRequest {
  id: bigint;
  log: Log;
}

/** The logs about one subject's word, whichever contract asked for it. */
export class WordLogs {
  readonly coordinator: string;
  private readonly answer: "RandomWordsFulfilled" | "BeaconDelivered";

  constructor(
    readonly consumer: string,
    oracle: OracleAddress,
    private readonly logs: readonly Log[],
    /** Each log in which the consumer ties a request to the subject. There should be one. */
    readonly requests: readonly VrfRequest[],
  ) {
    this.coordinator = oracle.coordinator;
    this.answer = oracle.adapterCode ? "BeaconDelivered" : "RandomWordsFulfilled";
  }

  /** The logs of other requests, which anybody can cause, are not even decoded. */
  findFor(requestId: bigint, name: (typeof WORD_EVENTS)[number]): Log[] {
    const [topic, emitter] = [topicOf(name), name.startsWith("Request") ? this.consumer : this.coordinator];
    const [id, isIndexed] = [
      toTopic(requestId),
      fragmentOf(name).inputs.find((input) => input.name === "requestId")?.indexed,
    ];
    const namesIt = ({ topics, data }: Log): boolean => (isIndexed ? topics[1] === id : data.startsWith(id));
    return this.logs.filter((log) => log.topics[0] === topic && log.address === emitter && namesIt(log));
  }

  /** Where else an answer may be. Undefined if it has been found, or nothing was requested. */
  get missingAnswer(): LogFilter | undefined {
    const [first] = this.requests;
    if (first === undefined || this.findFor(first.id, this.answer).length > 0) return undefined;
    const ids = this.requests.map(({ id }) => toTopic(id));
    return { addresses: [this.coordinator], topics: [[topicOf(this.answer)], ids] };
  }

  /** The requests, and all that followed from them. */
  all(): Log[] {
    return this.requests.flatMap(({ id, log }) => [log, ...WORD_EVENTS.flatMap((name) => this.findFor(id, name))]);
  }
}
