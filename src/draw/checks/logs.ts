import { distinct, eventsOf, toTopic } from "../../chain/evidence/events.js";
import type { Log } from "../../chain/logs.js";
import { hexWords } from "../../core/words.js";
import { type OracleAddress, WordLogs } from "../../randomness/checks.js";
import { matchmakerAbi, stadiumAbi } from "../contracts.js";

export const ROSTER_CHANGES = ["PlayersEnrolled", "PlayersMoved", "PlayersLeft"] as const;
const OF_THE_STADIUM = ["Locked", "RosterFrozen", "LargeIdsFrozen", ...ROSTER_CHANGES] as const;
const OF_THE_MATCHMAKER = [
  ...(["WordRequested", "RequestSent", "RequestFulfilled", "Announcing", "NextRandomNumber"] as const),
  ...(["MatchupCreated", "OrderPacked", "ByeAwarded", "DrawCompleted", "Configured"] as const),
  ...(["OwnersFrozen", "KeptApart"] as const),
];
export type EventName = (typeof OF_THE_STADIUM | typeof OF_THE_MATCHMAKER)[number];

export const { decodeEvent, emittedBy, fragmentOf, topicOf } = eventsOf(
  [stadiumAbi, matchmakerAbi],
  [...OF_THE_STADIUM, ...OF_THE_MATCHMAKER],
);

type Parties = Record<"stadium" | "matchmaker", string>;

/** Logs, searched on behalf of one draw. A log counts only if the contract that should emit it did. */
export class DrawLogs {
  readonly all: readonly Log[];
  private readonly byTopic = new Map<string | undefined, Log[]>();

  constructor(
    readonly addresses: Parties,
    readonly day: bigint,
    readonly venue: number,
    logs: readonly Log[],
  ) {
    this.all = distinct(logs);
    for (const log of this.all) {
      const alike = this.byTopic.get(log.topics[0]);
      if (alike === undefined) this.byTopic.set(log.topics[0], [log]);
      else alike.push(log);
    }
  }

  is(name: EventName, log: Log): boolean {
    const emitter = (OF_THE_STADIUM as readonly string[]).includes(name) ? "stadium" : "matchmaker";
    return log.topics[0] === topicOf(name) && log.address === this.addresses[emitter];
  }

  /** Logs of this event that name this draw's day and venue, as far as the event has them. */
  find(name: EventName): Log[] {
    const wanted: Partial<Record<string, string>> = { day: toTopic(this.day), venue: toTopic(this.venue) };
    const topics = fragmentOf(name)
      .inputs.filter(({ indexed }) => indexed)
      .map((input) => wanted[input.name]);
    const dataStart = name === "MatchupCreated" ? `0x${hexWords([this.day, this.venue])}` : "";
    return (this.byTopic.get(topicOf(name)) ?? []).filter(
      (log) =>
        this.is(name, log) &&
        log.data.slice(0, dataStart.length) === dataStart &&
        topics.every((topic, i) => topic === undefined || log.topics[i + 1] === topic),
    );
  }

  wordFrom(oracle: OracleAddress): WordLogs {
    const requests = this.find("WordRequested").map((log) => ({
      id: decodeEvent("WordRequested", log).requestId as bigint,
      log,
    }));
    return new WordLogs(this.addresses.matchmaker, oracle, this.all, requests);
  }

  /** The known logs after `head` in its transaction, each at the index of its distance from it. */
  following(head: Log): (Log | undefined)[] {
    const logs: Log[] = [];
    for (let index = this.all.indexOf(head) + 1; ; index++) {
      const log = this.all[index];
      if (log?.blockNumber !== head.blockNumber || log.transactionHash !== head.transactionHash) return logs;
      logs[log.logIndex - head.logIndex] = log;
    }
  }
}
