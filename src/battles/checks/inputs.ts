import { expectLinked } from "../../chain/evidence/events.js";
import { inChainOrder } from "../../chain/logs.js";
import { expectSame, type Finding, Mismatch, Missing, MISSING_LOGS, UNDER_WAY } from "../../core/checks.js";
import { formatTime } from "../../core/time.js";
import type { LoggedTerms, OracleAddress } from "../../randomness/checks.js";
import { FIRST_CHOICE, SEALED } from "../rules/rules.js";
import { type ArenaDay, inputsIn, vrfIn, wordLogsOfBattles } from "./logs.js";
import type { BattlesEvidence } from "./schema.js";

/** Each move was committed once, revealed after all commitments, and fixed before the word was requested. */
export function checkInputs(
  { state, word, logs }: BattlesEvidence,
  subject: ArenaDay,
  oracle: OracleAddress,
  moveBytes: number,
): Finding<LoggedTerms & { moves: Map<number, bigint> }> {
  if (word.requestedIn === 0)
    throw new Missing(
      `The battles have not been fought yet. Moves are committed until ${formatTime(state.commitUntil)}, and revealed until ${formatTime(state.revealUntil)}.`,
      UNDER_WAY,
    );
  const inputs = inputsIn(logs, subject, moveBytes);
  const wordLogs = wordLogsOfBattles(logs, subject, oracle);
  const [request] = wordLogs.requests;
  if (request === undefined) throw new Missing(`The request's log is missing from block ${word.requestedIn}.`);
  if (inputs.length < state.inputLogs)
    throw new Missing(
      `${state.inputLogs - inputs.length} of the ${state.inputLogs} logs of the players' moves are missing.`,
      MISSING_LOGS,
    );
  expectSame("The number of logs of moves", [state.inputLogs, "the contract"], [inputs.length, "its logs"]);

  const moves = new Map<number, bigint>();
  let [batches, revealed] = [0, 0];
  for (const { batch, entries, log } of inputs) {
    const breach = (what: string): Mismatch => new Mismatch(`Transaction ${log.transactionHash} ${what}.`);
    if (inChainOrder(log, request.log) > 0) throw breach("has moves that came after the word was requested");
    if (batch !== null && revealed > 0) throw breach("has commitments that came after a move was revealed");
    for (const [handle, value] of entries) {
      if (batch !== null && moves.has(handle)) throw breach("has a player's second commitment");
      if (batch === null && (moves.get(handle) !== SEALED || value < FIRST_CHOICE))
        throw breach("reveals a move that was not sealed");
      moves.set(handle, batch === null ? value : SEALED);
    }
    if (batch === null) revealed += entries.length;
    else expectSame("A batch's number", [batch, "its log"], [++batches, "the order of the logs"]);
  }
  expectLinked(inputs);
  return {
    detail: `Moves committed: ${moves.size}; revealed after all of them: ${revealed}. Only then was the word requested.`,
    value: { moves, logs: wordLogs, vrf: vrfIn(request.log) },
  };
}
