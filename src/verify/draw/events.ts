import type { EventFragment, Interface, Result } from "ethers";
import { matchmakerAbi, stadiumAbi } from "../../chain/contracts.js";
import { inChainOrder, type Log } from "../../chain/logs.js";
import { hexWords } from "../../formats/words.js";
import { Mismatch } from "../findings.js";

const STADIUM_EVENTS = ["Locked", "RosterFrozen", "LargeIdsFrozen"] as const;
const MATCHMAKER_EVENTS = [
  ...(["WordRequested", "RequestSent", "RequestFulfilled", "Announcing"] as const),
  ...(["NextRandomNumber", "MatchupCreated", "OrderPacked", "ByeAwarded"] as const),
];
export type EventName = (typeof STADIUM_EVENTS)[number] | (typeof MATCHMAKER_EVENTS)[number];

type Emitter = "stadium" | "matchmaker";

function describeEvents(emitter: Emitter, abi: Interface, names: readonly EventName[]): [EventName, EventInfo][] {
  return names.map((name) => {
    const fragment = abi.getEvent(name) as EventFragment;
    return [name, { emitter, abi, fragment, topic: fragment.topicHash }];
  });
}

interface EventInfo {
  emitter: Emitter;
  abi: Interface;
  fragment: EventFragment;
  topic: string;
}

const events = Object.fromEntries([
  ...describeEvents("stadium", stadiumAbi, STADIUM_EVENTS),
  ...describeEvents("matchmaker", matchmakerAbi, MATCHMAKER_EVENTS),
]) as Record<EventName, EventInfo>;

export function topicOf(name: EventName): string {
  return events[name].topic;
}

/** A log's fields by name. This is the slow way, for the few logs that are not compared as plain text. */
export function decodeEvent(name: EventName, log: Pick<Log, "topics" | "data">): Result {
  const { abi, fragment } = events[name];
  try {
    const fields = abi.decodeEventLog(fragment, log.data, log.topics);
    // ethers keeps a field's error back until the field is read.
    fields.toArray(true);
    return fields;
  } catch {
    throw new Mismatch(`A ${name} log does not have the fields of that event.`);
  }
}

/** Logs, searched on behalf of one draw. A log counts only if the contract that should emit it did. */
export class DrawLogs {
  private readonly logs: Log[];
  private readonly byPosition = new Map<string, Log>();
  private readonly dayAndVenue: string[];

  constructor(
    private readonly addresses: Record<Emitter, string>,
    readonly day: bigint,
    readonly venue: number,
    logs: readonly Log[],
  ) {
    // Nodes repeat and reorder logs.
    for (const log of logs) this.byPosition.set(`${log.blockNumber}:${log.logIndex}`, log);
    this.logs = [...this.byPosition.values()].sort(inChainOrder);
    this.dayAndVenue = [`0x${hexWords([day])}`, `0x${hexWords([venue])}`];
  }

  is(name: EventName, log: Log): boolean {
    const { topic, emitter } = events[name];
    return log.topics[0] === topic && log.address === this.addresses[emitter];
  }

  /** Logs of this event that name this draw's day and venue, as far as the event has them. */
  find(name: EventName): Log[] {
    const indexed = events[name].fragment.inputs.filter((input) => input.indexed).length;
    const topics = this.dayAndVenue.slice(0, indexed);
    const dataStart = name === "MatchupCreated" ? `0x${hexWords([this.day, this.venue])}` : "";
    return this.logs.filter(
      (log) =>
        this.is(name, log) && log.data.startsWith(dataStart) && topics.every((topic, i) => log.topics[i + 1] === topic),
    );
  }

  /** The log `distance` places after `log`, if it is known and in the same transaction. */
  after(log: Log, distance: number): Log | undefined {
    const found = this.byPosition.get(`${log.blockNumber}:${log.logIndex + distance}`);
    return found?.transactionHash === log.transactionHash ? found : undefined;
  }

  /** Every log that the checks of this draw may look at. */
  relevant(): Log[] {
    const kept = new Set(
      [...STADIUM_EVENTS, ...MATCHMAKER_EVENTS].flatMap((name) => (name === "NextRandomNumber" ? [] : this.find(name))),
    );
    // A roll does not name its draw: it belongs to the Announcing log before it.
    const heads = new Set(this.find("Announcing"));
    let head: Log | undefined;
    return this.logs.filter((log) => {
      if (this.is("Announcing", log)) head = heads.has(log) ? log : undefined;
      return kept.has(log) || (log.transactionHash === head?.transactionHash && log.address === head.address);
    });
  }
}
