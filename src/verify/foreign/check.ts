// A contract that is not ours has only the four published events. They do not say which word is which draw's, so a
// difference counts as proof only where the logs themselves tie the word to the matches.
import { inChainOrder, type Log } from "../../chain/logs.js";
import { draw } from "../../formats/draw/draw.js";
import { keyOf } from "../../formats/draw/ids.js";
import { MODULUS, MULTIPLIER, statesOf } from "../../formats/draw/rolls.js";
import { hexWords, readWords } from "../../formats/words.js";
import { decodeEvent, type DrawLogs } from "../events.js";
import { type Finding, Mismatch, Missing } from "../findings.js";

/** How many of the words before the matches are tried. */
const MAX_WORDS = 64;

/** By chance a wrong word gives about half a match of the right ones, in a field of any size. */
const MATCHES_THAT_TIE = 12;

interface LoggedMatch {
  one: bigint;
  two: bigint;
  log: Log;
}

export interface ForeignWord {
  value: bigint;
  requestId: bigint;
  log: Log;
  /** Whether the logs show that these matches were made from this word. */
  tied: boolean;
}

function loggedMatches(logs: DrawLogs): LoggedMatch[] {
  return logs.find("MatchupCreated").map((log) => {
    const [, , one, two] = readWords(log.data);
    if (one === undefined || two === undefined)
      throw new Mismatch("A MatchupCreated log does not have the fields of that event.");
    return { one, two, log };
  });
}

/** Each player one's opponent, by the replay. */
function opponentsBy(roster: readonly bigint[], word: bigint): Map<string, bigint> {
  return new Map(draw(roster, word, "classic").matches.map(([one, two]) => [keyOf(one), two]));
}

const currentOf = ({ data }: Log): string => data.slice(66, 130);

/** The word whose rolls stand next to the matches in one transaction, else the one that gives most of the matches. */
export function findWord(logs: DrawLogs, roster: readonly bigint[]): ForeignWord {
  const matches = loggedMatches(logs);
  const [first] = matches;
  if (first === undefined)
    throw new Missing(`There is no MatchupCreated log of day ${logs.day}, venue ${logs.venue} in these blocks.`);
  const place = logs.all.indexOf(first.log);
  const before = logs.all[place - 1];
  const isNeighbour =
    before?.transactionHash === first.log.transactionHash && before.logIndex === first.log.logIndex - 1;
  const neighbour = isNeighbour && logs.is("NextRandomNumber", before) ? currentOf(before) : undefined;

  let best: (ForeignWord & { agreeing: number }) | undefined;
  const answers = logs.find("RequestFulfilled").filter((log) => inChainOrder(log, first.log) < 0);
  for (const log of answers.slice(-MAX_WORDS).reverse()) {
    const { requestId, randomWords } = decodeEvent("RequestFulfilled", log).toObject(false) as {
      requestId: bigint;
      randomWords: bigint[];
    };
    for (const value of [...randomWords].slice(0, MAX_WORDS)) {
      if (neighbour !== undefined && statesOf(value, roster.length).includes(BigInt(`0x${neighbour}`)))
        return { value, requestId, log, tied: true };
      const opponents = opponentsBy(roster, value);
      const agreeing = matches.filter(({ one, two }) => opponents.get(keyOf(one)) === two).length;
      if (agreeing > (best?.agreeing ?? -1))
        best = { value, requestId, log, tied: agreeing >= MATCHES_THAT_TIE, agreeing };
    }
  }
  if (best === undefined) throw new Missing("There is no RequestFulfilled log before the matches in these blocks.");
  return best;
}

export function checkForeignRequest(logs: DrawLogs, { requestId, log }: ForeignWord): Finding {
  const [sent] = logs.findFor(requestId, "RequestSent");
  if (sent === undefined) throw new Missing(`The RequestSent log of request ${requestId} is not in these blocks.`);
  if (inChainOrder(log, sent) < 0) throw new Mismatch("The word came before its request.");
  return {
    detail: `The word answers the request in block ${sent.blockNumber}. These events cannot show that it was the only one.`,
  };
}

function firstDifference(logs: DrawLogs, roster: readonly bigint[], word: bigint): Mismatch | Missing | undefined {
  let gap: Missing | undefined;
  const rolls = new Map(logs.find("NextRandomNumber").map((log) => [currentOf(log), log]));
  const states = statesOf(word, roster.length - 1).map((x) => hexWords([x]));
  for (const [roll, next] of states.slice(1).entries()) {
    const current = states[roll] ?? "";
    const log = rolls.get(current);
    if (log === undefined) gap ??= new Missing(`The log of roll ${roll} is missing.`);
    else if (log.data !== `0x${next}${current}${hexWords([MODULUS, MULTIPLIER])}`)
      return new Mismatch(`Roll ${roll} is not the generator's next, in transaction ${log.transactionHash}.`);
  }

  const unlogged = opponentsBy(roster, word);
  for (const { one, two, log } of loggedMatches(logs)) {
    if (unlogged.get(keyOf(one)) !== two)
      return new Mismatch(
        `Transaction ${log.transactionHash} matches ${one} with ${two}, which the replay of your roster does not, or not again.`,
      );
    unlogged.delete(keyOf(one));
  }
  const [lost] = unlogged;
  return gap ?? (lost && new Missing(`The log of the match of ${lost[0]} with ${lost[1]} is missing.`));
}

export function checkForeignReplay(logs: DrawLogs, roster: readonly bigint[], { value, tied }: ForeignWord): Finding {
  const difference = firstDifference(logs, roster, value);
  if (difference instanceof Mismatch && !tied) {
    throw new Missing(
      "No word in these blocks gives these matches from your roster. Check the roster's order, and the blocks.",
    );
  }
  if (difference) throw difference;
  return {
    detail: `All ${roster.length - 1} rolls and ${Math.floor(roster.length / 2)} matches equal the replay. Battle ids are ignored.`,
  };
}
