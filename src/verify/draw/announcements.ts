// Writes out the logs that the replay calls for, and compares them with the real ones as text.
import type { EventLevel } from "../../chain/contracts.js";
import type { Log } from "../../chain/logs.js";
import { MODULUS, MULTIPLIER, nextRoll } from "../../formats/draw/rolls.js";
import { hexWords } from "../../formats/words.js";
import type { DrawState } from "../evidence.js";
import { Mismatch, Missing } from "../findings.js";
import { decodeEvent, type DrawLogs, type EventName, topicOf } from "./events.js";
import type { Replay } from "./replay.js";

interface ExpectedLog {
  event: EventName;
  /** What to call it in a message. */
  subject: string;
  topics: string[];
  data: string;
}

/** The generator's states: the word, then one for each roll. */
function statesOf({ word, roster }: Replay): bigint[] {
  const states = [word];
  for (let x = word; states.length < roster.length;) states.push((x = nextRoll(x)));
  return states;
}

function* expectedBatch(
  { day, venue }: DrawLogs,
  replay: Replay,
  level: EventLevel,
  states: readonly bigint[],
  [start, end]: [number, number],
): Generator<ExpectedLog> {
  const size = replay.roster.length;
  const expected = (
    event: EventName,
    subject: string,
    fields: string,
    indexed: (bigint | number)[] = [],
  ): ExpectedLog => {
    const topics = [topicOf(event), ...indexed.map((value) => `0x${hexWords([value])}`)];
    return { event, subject, topics, data: `0x${fields}` };
  };

  const constants = hexWords([MODULUS, MULTIPLIER]);
  for (let roll = size - end; level === "trace" && roll < size - Math.max(start, 1); roll++) {
    yield expected("NextRandomNumber", `roll ${roll}`, hexWords(states.slice(roll, roll + 2).reverse()) + constants);
  }
  if (end === size && replay.bye !== null)
    yield expected("ByeAwarded", "the bye", hexWords([replay.bye]), [day, venue]);

  if (level !== "compact") {
    for (let match = Math.floor(end / 2) - 1; match >= start / 2; match--) {
      const fields =
        hexWords([day, venue, ...(replay.matches[match] ?? [])]) + (replay.battleIds[match] ?? "").slice(2);
      yield expected("MatchupCreated", `match ${match}`, fields);
    }
  } else if (start < end) {
    const lanes = replay.handles
      .slice(start, end)
      .map((handle) => handle.toString(16).padStart(2 * replay.width, "0"))
      .join("");
    const fields =
      hexWords([replay.width, 64, lanes.length / 2]) + lanes.padEnd(Math.ceil(lanes.length / 64) * 64, "0");
    yield expected("OrderPacked", `positions ${start} to ${end - 1}`, fields, [day, venue]);
  }
}

function firstDifferentLane(wanted: string, found: string, width: number): number {
  let digit = 2;
  while (digit < wanted.length && wanted[digit] === found[digit]) digit++;
  return Math.floor((digit - 2) / (2 * width));
}

function describeDifference(logs: DrawLogs, expected: ExpectedLog, log: Log, replay: Replay, start: number): string {
  const where = `transaction ${log.transactionHash}`;
  if (!logs.is(expected.event, log))
    return `Another event stands where the log of ${expected.subject} should, in ${where}.`;

  const wanted = decodeEvent(expected.event, expected).toObject() as Record<string, bigint | string>;
  const found = decodeEvent(expected.event, log).toObject() as Record<string, bigint | string>;
  const field = Object.keys(wanted).find((name) => wanted[name] !== found[name]);
  if (field === undefined) return `The log of ${expected.subject} is not encoded as it should be, in ${where}.`;
  if (field === "handles") {
    const position = start + firstDifferentLane(String(wanted.handles), String(found.handles), replay.width);
    return `The packed order leaves the replay at position ${position} (match ${Math.floor(position / 2)}), in ${where}.`;
  }
  return `In ${expected.subject}, ${field} is ${String(found[field])} by the logs and ${String(wanted[field])} by the replay, in ${where}.`;
}

/** Goes on past a gap, since a difference further on is still proof. */
export function checkAnnouncements(logs: DrawLogs, state: DrawState, replay: Replay): { detail: string } {
  const size = replay.roster.length;
  const states = state.events === "trace" ? statesOf(replay) : [];
  const heads = logs.find("Announcing");
  const accountedFor = new Set<Log>();
  let gap: string | undefined;
  let unannounced = size;

  for (const head of heads) {
    const fields = decodeEvent("Announcing", head);
    const [start, end] = [Number(fields.start), Number(fields.end)];
    if (end > unannounced || start > end || start % 2 === 1) {
      throw new Mismatch(
        `Positions ${start} to ${end - 1} are announced out of turn, in transaction ${head.transactionHash}.`,
      );
    }
    if (end < unannounced) gap ??= `The logs of positions ${end} to ${unannounced - 1} are missing.`;
    unannounced = start;

    let distance = 0;
    for (const expected of expectedBatch(logs, replay, state.events, states, [start, end])) {
      const log = logs.after(head, ++distance);
      if (log === undefined) gap ??= `The log of ${expected.subject} is missing from block ${head.blockNumber}.`;
      else if (
        log.address === head.address &&
        log.data === expected.data &&
        log.topics.join() === expected.topics.join()
      ) {
        accountedFor.add(log);
      } else throw new Mismatch(describeDifference(logs, expected, log, replay, start));
    }
  }

  if (state.result === null) throw new Missing("The draw is not complete yet.");
  if (heads.length === 0 || unannounced > 0) gap ??= "The logs of the draw's last transaction are missing.";
  if (gap !== undefined) throw new Missing(gap);

  const extra = (["MatchupCreated", "ByeAwarded", "OrderPacked"] as const)
    .flatMap((event) => logs.find(event))
    .find((log) => !accountedFor.has(log));
  if (extra) throw new Mismatch(`Transaction ${extra.transactionHash} logs a result that the replay does not have.`);
  const compared = { trace: "roll, match and battle id", matches: "match and battle id", compact: "position" };
  return { detail: `Every ${compared[state.events]} in the ${accountedFor.size} logs equals the replay.` };
}
