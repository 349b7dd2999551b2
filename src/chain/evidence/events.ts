import type { EventFragment, Interface, Result } from "ethers";
import { expectSame, Mismatch } from "../../core/checks.js";
import { remembering } from "../../core/remembering.js";
import { hexWords } from "../../core/words.js";
import { inChainOrder, type Log, type LogFilter } from "../logs.js";

/** Some events of some contracts. */
export interface Emitters {
  addresses: string[];
  topics: string[];
}

export interface Events<Name extends string> {
  fragmentOf: (name: Name) => EventFragment;
  topicOf: (name: Name) => string;
  /** A log's fields by name. This is the slow way, for the few logs that are not compared as plain text. */
  decodeEvent: (name: Name, log: Pick<Log, "topics" | "data">) => Result;
  /** The logs of these events that a contract emitted about one subject, which is their first topic, in chain order. */
  logsAbout: (logs: readonly Log[], emitter: string, subject: bigint | number, ...names: Name[]) => Log[];
  emittedBy: (addresses: string[], names?: readonly Name[]) => Emitters;
}

export function toTopic(value: bigint | number): string {
  return `0x${hexWords([value])}`;
}

/** One query for all of them. */
export function filterOf(...emitters: Emitters[]): LogFilter {
  return {
    addresses: emitters.flatMap(({ addresses }) => addresses),
    topics: [[...new Set(emitters.flatMap(({ topics }) => topics))]],
  };
}

function decode(abi: Interface, fragment: EventFragment, log: Pick<Log, "topics" | "data">): Result {
  try {
    const fields = abi.decodeEventLog(fragment, log.data, log.topics);
    // ethers keeps a field's error back until the field is read, and passes over bits and bytes that are too many.
    const { data, topics } = abi.encodeEventLog(fragment, fields.toArray(true));
    if (data === log.data && String(topics) === String(log.topics)) return fields;
  } catch {
    // Refused below, like any other log that the event cannot give.
  }
  throw new Mismatch(`A ${fragment.name} log does not have the fields of that event.`);
}

/** Each of `all` is taken from the first ABI that has it. */
export function eventsOf<const Name extends string>(abis: readonly Interface[], all: readonly Name[]): Events<Name> {
  const entries = all.map((name) => {
    const abi = abis.find((each) => each.getEvent(name) !== null) as Interface;
    const fragment = abi.getEvent(name) as EventFragment;
    // Collecting and several checks read the same few logs, and ethers' results are frozen.
    const fieldsOf = remembering(
      (log: Pick<Log, "topics" | "data">) => decode(abi, fragment, log),
      ({ topics, data }) => `${topics.join()} ${data}`,
    );
    return [name, { fieldsOf, fragment, topic: fragment.topicHash }] as const;
  });
  const events = Object.fromEntries(entries) as Record<Name, (typeof entries)[number][1]>;
  const topicOf = (name: Name): string => events[name].topic;
  return {
    topicOf,
    fragmentOf: (name) => events[name].fragment,
    decodeEvent: (name, log) => events[name].fieldsOf(log),
    emittedBy: (addresses, names = all) => ({ addresses, topics: names.map(topicOf) }),
    logsAbout(logs, emitter, subject, ...names) {
      const [from, wanted, about] = [emitter.toLowerCase(), names.map(topicOf), toTopic(subject)];
      const isAbout = ({ address, topics: [topic = "", first] }: Log): boolean =>
        address === from && wanted.includes(topic) && first === about;
      return distinct(logs.filter(isAbout));
    },
  };
}

/** In chain order, and each once: nodes repeat and reorder logs. Two that claim one place cancel each other. */
export function distinct(logs: readonly Log[]): Log[] {
  const kept: Log[] = [];
  const disputed = new Set<Log>();
  for (const log of logs.toSorted(inChainOrder)) {
    const last = kept.at(-1);
    if (last === undefined || inChainOrder(last, log) !== 0) kept.push(log);
    else if (!sameContent(last, log) || last.transactionHash !== log.transactionHash) disputed.add(last);
  }
  return disputed.size === 0 ? kept : kept.filter((log) => !disputed.has(log));
}

/** For a series of logs without a gap, of which each names the block of the one before. */
export function expectLinked(series: readonly { log: Log; previousIn: number }[], beforeFirst = 0): void {
  for (const [index, { log, previousIn }] of series.entries())
    expectSame(
      `The block of the log before that of transaction ${log.transactionHash}`,
      [previousIn, "this log"],
      [series[index - 1]?.log.blockNumber ?? beforeFirst, "the order of the logs"],
    );
}

export function sameContent(one: Omit<Log, "blockNumber" | "logIndex" | "transactionHash">, other: Log): boolean {
  return (
    one.address === other.address &&
    one.data === other.data &&
    one.topics.length === other.topics.length &&
    one.topics.every((topic, position) => topic === other.topics[position])
  );
}
