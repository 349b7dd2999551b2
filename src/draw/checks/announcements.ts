// Writes out the logs that the replay calls for, and compares them with the real ones as text.
import { expectLinked, sameContent, toTopic } from "../../chain/evidence/events.js";
import type { Log } from "../../chain/logs.js";
import { expectSame, Mismatch, Missing, UNDER_WAY } from "../../core/checks.js";
import { packIntegers } from "../../core/packed.js";
import { hexWords } from "../../core/words.js";
import type { EventLevel } from "../contracts.js";
import { MODULUS, MULTIPLIER, statesOf } from "../rules/rolls.js";
import { decodeEvent, type DrawLogs, type EventName, topicOf } from "./logs.js";
import type { Replay } from "./replay.js";
import type { DrawState } from "./schema.js";

interface ExpectedLog {
  event: EventName;
  /** What to call it in a message. */
  subject: string;
  match?: number;
  address: string;
  topics: string[];
  data: string;
}

/** `states` are the generator's, as 32-byte fields in hex. */
function* expectedBatch(
  { day, venue, addresses }: DrawLogs,
  replay: Replay,
  level: EventLevel,
  states: readonly string[],
  [start, end]: [number, number],
): Generator<ExpectedLog> {
  const size = replay.roster.length;
  const expected = (event: EventName, subject: string, fields: string, indexed: string[] = []): ExpectedLog => {
    return { event, subject, address: addresses.matchmaker, topics: [topicOf(event), ...indexed], data: `0x${fields}` };
  };
  const ofDraw = [toTopic(day), toTopic(venue)];

  const constants = hexWords([MODULUS, MULTIPLIER]);
  for (let roll = size - end; level === "trace" && roll < size - Math.max(start, 1); roll++) {
    yield expected("NextRandomNumber", `roll ${roll}`, `${states[roll + 1] ?? ""}${states[roll] ?? ""}${constants}`);
  }
  if (end === size && replay.bye !== null) yield expected("ByeAwarded", "the bye", hexWords([replay.bye]), ofDraw);

  if (level !== "compact") {
    const dayAndVenue = hexWords([day, venue]);
    for (let match = Math.floor(end / 2) - 1; match >= start / 2; match--) {
      const fields = dayAndVenue + hexWords(replay.matches[match] ?? []) + (replay.battleIds[match] ?? "").slice(2);
      yield { ...expected("MatchupCreated", `match ${match}`, fields), match };
    }
  } else if (start < end) {
    const packed = packIntegers(replay.handles.slice(start, end), replay.width);
    const fields =
      hexWords([replay.width, 64, packed.length / 2]) + packed.padEnd(Math.ceil(packed.length / 64) * 64, "0");
    yield expected("OrderPacked", `positions ${start} to ${end - 1}`, fields, ofDraw);
  }
  if (start === 0 && replay.apart)
    yield expected("KeptApart", "the count of matches inside a group", hexWords([replay.apart.inside]), ofDraw);
  if (start === 0) yield expected("DrawCompleted", "the draw's end", hexWords([replay.matches.length]), ofDraw);
}

function firstDifferentHandle(wanted: string, found: string, width: number): number {
  let digit = 2;
  while (digit < wanted.length && wanted[digit] === found[digit]) digit++;
  return Math.floor((digit - 2) / (2 * width));
}

function differenceOf(logs: DrawLogs, expected: ExpectedLog, log: Log, replay: Replay, start: number): Mismatch {
  const where = `transaction ${log.transactionHash}`;
  if (!logs.is(expected.event, log))
    return new Mismatch(`Another event stands where the log of ${expected.subject} should, in ${where}.`);

  const wanted = decodeEvent(expected.event, expected).toObject() as Record<string, bigint | string>;
  const found = decodeEvent(expected.event, log).toObject() as Record<string, bigint | string>;
  const field = Object.keys(wanted).find((name) => wanted[name] !== found[name]);
  if (field === undefined)
    return new Mismatch(`The log of ${expected.subject} is not encoded as it should be, in ${where}.`);
  if (field === "handles") {
    const position = start + firstDifferentHandle(String(wanted.handles), String(found.handles), replay.width);
    const match = Math.floor(position / 2);
    return new Mismatch(`The packed order leaves the replay at position ${position} (match ${match}), in ${where}.`).at(
      { match },
    );
  }
  return new Mismatch(
    `In ${expected.subject}, ${field} is ${String(found[field])} by the logs and ${String(wanted[field])} by the replay, in ${where}.`,
  );
}

/** Goes on past a gap, since a difference further on is still proof. Returns how many logs it compared. */
export function checkAnnouncements(logs: DrawLogs, state: DrawState, level: EventLevel, replay: Replay): number {
  const size = replay.roster.length;
  const states = level === "trace" ? statesOf(replay.word, size - 1).map((x) => hexWords([x])) : [];
  const heads = logs.find("Announcing");
  const accountedFor = new Set<Log>();
  let gap: string | undefined;
  let unannounced = size;

  for (const head of heads) {
    const fields = decodeEvent("Announcing", head);
    const [start, end] = [Number(fields.start), Number(fields.end)];
    if (end > unannounced || (start >= end && size !== 0) || start % 2 === 1) {
      throw new Mismatch(
        `Positions ${start} to ${end - 1} are announced out of turn, in transaction ${head.transactionHash}.`,
      );
    }
    if (end < unannounced) gap ??= `The logs of positions ${end} to ${unannounced - 1} are missing.`;
    unannounced = start;

    const following = logs.following(head);
    let distance = 0;
    for (const expected of expectedBatch(logs, replay, level, states, [start, end])) {
      const log = following[++distance];
      if (log === undefined) gap ??= `The log of ${expected.subject} is missing from block ${head.blockNumber}.`;
      else if (sameContent(expected, log)) accountedFor.add(log);
      else throw differenceOf(logs, expected, log, replay, start).at({ match: expected.match });
    }
  }

  if (state.result === null) throw new Missing("The draw is not complete yet.", UNDER_WAY);
  const last = heads.at(-1);
  if (last === undefined || unannounced > 0)
    throw new Missing(gap ?? "The logs of the draw's last transaction are missing.");
  if (gap !== undefined) throw new Missing(gap);
  expectSame("The draw's last block", [last.blockNumber, "the logs"], [state.completedIn, "the contract"]);
  expectLinked(heads.map((log) => ({ log, previousIn: Number(decodeEvent("Announcing", log).previousIn) })));

  const extra = (["MatchupCreated", "ByeAwarded", "OrderPacked", "KeptApart", "DrawCompleted"] as const)
    .flatMap((event) => logs.find(event))
    .find((log) => !accountedFor.has(log));
  if (extra) throw new Mismatch(`Transaction ${extra.transactionHash} logs a result that the replay does not have.`);
  return accountedFor.size;
}
