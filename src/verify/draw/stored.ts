import type { DrawState } from "../evidence.js";
import { Mismatch, Missing } from "../findings.js";
import type { Replay } from "./replay.js";

/** Compares the replay with what the Matchmaker tells other contracts, which is what a game acts on. */
export function checkStoredResult({ result }: DrawState, replay: Replay): { detail: string } {
  if (result === null) throw new Missing("The draw is not complete yet.");
  const differ = (subject: string, stored: string | number, replayed: string | number): void => {
    if (stored !== replayed)
      throw new Mismatch(`${subject} is ${stored} by the contract and ${replayed} by the replay.`);
  };

  differ("The number of matches", result.matches.length, replay.matches.length);
  for (const [match, [playerOne, playerTwo, battleId]] of result.matches.entries()) {
    differ(`In match ${match}, playerOne`, playerOne, String(replay.matches[match]?.[0]));
    differ(`In match ${match}, playerTwo`, playerTwo, String(replay.matches[match]?.[1]));
    differ(`In match ${match}, battleId`, battleId, String(replay.battleIds[match]));
  }
  differ("The bye", result.bye ?? "nobody's", replay.bye?.toString() ?? "nobody's");
  return {
    detail: `The contract's ${result.matches.length} matches${result.bye === null ? "" : " and its bye"} equal the replay.`,
  };
}
