// An Arena's logs about one day, decoded.
import { eventsOf } from "../../chain/evidence/events.js";
import type { Log } from "../../chain/logs.js";
import { Mismatch } from "../../core/checks.js";
import { HANDLE_BYTES } from "../../draw/rules/ids.js";
import { WordLogs } from "../../randomness/checks/logs.js";
import type { LoggedTerms, OracleAddress } from "../../randomness/checks.js";
import { arenaAbi } from "../contract.js";
import { type ArenaTerms, type Chunk, unpackTape } from "../rules/chunk.js";
import { unpackEntries } from "../rules/entries.js";

export const { decodeEvent, emittedBy, logsAbout, topicOf } = eventsOf(
  [arenaAbi],
  ["Committed", "Revealed", "InputsClosed", "Settled"],
);

export interface ArenaDay {
  arena: string;
  day: bigint;
}

export interface InputLog {
  /** Null for a reveal. */
  batch: number | null;
  previousIn: number;
  /** A commitment or a move for each handle. */
  entries: [handle: number, value: bigint][];
  log: Log;
}

export interface LoggedChunk extends Chunk {
  stateHash: string;
  log: Log;
}

export function inputsIn(logs: readonly Log[], { arena, day }: ArenaDay, moveBytes: number): InputLog[] {
  return logsAbout(logs, arena, day, "Committed", "Revealed").map((log) => {
    const isCommit = log.topics[0] === topicOf("Committed");
    const fields = decodeEvent(isCommit ? "Committed" : "Revealed", log);
    const [hex, width] = [(fields.getValue("entries") as string).slice(2), isCommit ? 32 : moveBytes];
    if (hex.length % (2 * (HANDLE_BYTES + width)) !== 0)
      throw new Mismatch(`A log of moves in transaction ${log.transactionHash} holds no whole entries.`);
    return {
      batch: isCommit ? Number(fields.batch) : null,
      previousIn: Number(fields.previousIn),
      entries: unpackEntries(hex, width),
      log,
    };
  });
}

export function chunksIn(logs: readonly Log[], { arena, day }: ArenaDay, terms: ArenaTerms): LoggedChunk[] {
  return logsAbout(logs, arena, day, "Settled").map((log) => {
    const { venue, number, seed, stateHash, tape } = decodeEvent("Settled", log).toObject() as Record<
      "venue" | "number" | "seed",
      bigint
    > &
      Record<"stateHash" | "tape", string>;
    const seats = unpackTape(tape.slice(2), terms);
    if (seats === undefined) throw new Mismatch(`The tape of chunk ${number} in venue ${venue} holds no whole seats.`);
    return { day, venue: Number(venue), number: Number(number), seed, seats, stateHash, log };
  });
}

/** The terms in a log of `InputsClosed`. */
export function vrfIn(request: Log): LoggedTerms["vrf"] {
  return decodeEvent("InputsClosed", request).vrf as LoggedTerms["vrf"];
}

export function wordLogsOfBattles(logs: readonly Log[], { arena, day }: ArenaDay, oracle: OracleAddress): WordLogs {
  const requests = logsAbout(logs, arena, day, "InputsClosed").map((log) => ({
    id: decodeEvent("InputsClosed", log).requestId as bigint,
    log,
  }));
  return new WordLogs(arena, oracle, logs, requests);
}
