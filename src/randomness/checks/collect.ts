// Reads a word from a node.
import type { BlockLogs } from "../../chain/evidence/block-logs.js";
import type { Log } from "../../chain/logs.js";
import type { Rpc } from "../../chain/rpc.js";
import type { WordStructOutput } from "../../generated/contracts/Matchmaker.js";
import { collectAnswer } from "../chainlink/checks/answer.js";
import type { LoggedWord } from "../chainlink/checks/schema.js";
import { isPending } from "../chainlink/coordinator.js";
import type { WordLogs } from "./logs.js";

/** As far as the contract's state tells. */
export function storedWord({ requestTag, value, requestedIn, answeredIn }: WordStructOutput): LoggedWord {
  return {
    requestTag: String(requestTag),
    word: answeredIn === 0n ? null : String(value),
    requestedIn: Number(requestedIn),
    answeredIn: Number(answeredIn),
    pending: null,
    answer: null,
  };
}

/** Tells a word that is awaited from one that was lost or made up. Null without a request's log. */
export async function askIfPending(rpc: Rpc, logs: WordLogs, block: number): Promise<boolean | null> {
  const [request] = logs.requests;
  return request === undefined ? null : isPending(rpc, logs.coordinator, request.id, block);
}

/** Adds the proof to `word`, and returns the logs about it. */
export async function collectWord(
  rpc: Rpc,
  block: number,
  blockLogs: BlockLogs,
  word: LoggedWord,
  logsOfWord: (logs: readonly Log[]) => WordLogs,
): Promise<Log[]> {
  const found: Log[] = [];
  for (const number of new Set([word.requestedIn, word.answeredIn]))
    if (number !== 0) found.push(...(await blockLogs.of(number)));
  const logs = logsOfWord(found);
  if (word.word === null) word.pending = await askIfPending(rpc, logs, block);
  word.answer = await collectAnswer(rpc, blockLogs, logs);
  return logs.all();
}
