// The two checks that the four published events can show.
import { toTopic } from "../../../chain/evidence/events.js";
import { inChainOrder } from "../../../chain/logs.js";
import { type Finding, Mismatch, Missing } from "../../../core/checks.js";
import { shownId } from "../../../core/wallets.js";
import { hexWords } from "../../../core/words.js";
import { draw } from "../../rules/draw.js";
import { keyOf } from "../../rules/ids.js";
import { MODULUS, MULTIPLIER, statesOf } from "../../rules/rolls.js";
import type { DrawLogs } from "../logs.js";
import { loggedMatches } from "./matches.js";
import { currentOf, type ForeignWord, SMALL_FIELD } from "./word.js";

/** A difference accuses only if the word is known to be this draw's. */
function difference({ tied }: ForeignWord, message: string): Error {
  return tied ? new Mismatch(message) : new Missing(`${message} The logs do not show that this is the draw's word.`);
}

export function checkForeignRequest(logs: DrawLogs, word: ForeignWord): Finding {
  const sent = logs.find("RequestSent").find(({ data }) => data.startsWith(toTopic(word.requestId)));
  if (sent === undefined) throw new Missing(`The RequestSent log of request ${word.requestId} is not in these blocks.`);
  if (inChainOrder(word.log, sent) < 0) throw difference(word, "The word came before its request.");
  return {
    detail: `The word answers the request in block ${sent.blockNumber}. These events cannot show that it was the only one.`,
  };
}

/** Returns what is missing, since a difference in the matches would still be proof. */
function compareRolls(logs: DrawLogs, word: ForeignWord, size: number): string | undefined {
  const states = statesOf(word.value, size - 1).map((x) => hexWords([x]));
  const rollFrom = new Map(states.map((state, roll) => [state, roll]));
  const constants = hexWords([MODULUS, MULTIPLIER]);
  const logged = new Set<number>();
  for (const log of logs.find("NextRandomNumber")) {
    const roll = rollFrom.get(currentOf(log));
    if (roll === undefined) continue;
    logged.add(roll);
    const next = states[roll + 1];
    if (next !== undefined && log.data !== `0x${next}${currentOf(log)}${constants}`)
      throw difference(word, `Roll ${roll} is not the generator's next, in transaction ${log.transactionHash}.`);
  }
  // A larger venue may share the word, so further rolls matter only where the matches could agree by chance.
  if (size < SMALL_FIELD && logged.has(size - 1)) return `The word has more rolls than your ${size} players need.`;
  const lost = states.slice(1).findIndex((_, roll) => !logged.has(roll));
  return lost === -1 ? undefined : `The log of roll ${lost} is missing.`;
}

export function checkForeignReplay(logs: DrawLogs, roster: readonly bigint[], word: ForeignWord): Finding {
  const gap = compareRolls(logs, word, roster.length);
  const { matches, bye } = draw(roster, word.value, "classic");
  const unlogged = new Map(matches.map((match) => [keyOf(match[0]), match]));
  for (const { one, two, log } of loggedMatches(logs)) {
    if (unlogged.get(keyOf(one))?.[1] !== two) {
      throw difference(
        word,
        `Transaction ${log.transactionHash} matches ${shownId(one)} with ${shownId(two)}, which the replay of your roster does not. ` +
          "That holds against the contract only if your roster's order is the draw's.",
      );
    }
    unlogged.delete(keyOf(one));
  }
  if (gap !== undefined) throw new Missing(gap);
  const [lost] = unlogged.values();
  if (lost) throw new Missing(`The log of the match of ${lost[0]} with ${lost[1]} is missing.`);
  const ofBye = bye === null ? "" : ` By your roster ${shownId(bye)} has the bye, which no log shows.`;
  return {
    detail: `All ${roster.length - 1} rolls and ${matches.length} matches equal the replay. Battle ids are ignored.${ofBye}`,
  };
}
