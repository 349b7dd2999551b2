import { type Finding, Mismatch } from "../../core/checks.js";
import type { SwissPairing } from "../rules/pair.js";
import { encodePairing, readPairing } from "../rules/record.js";
import { nameOf, type Tournament } from "../rules/tournament.js";

function firstDifference({ players }: Tournament, pairing: SwissPairing, text: string): Mismatch {
  const posted = readPairing(text);
  if (posted === undefined) return new Mismatch("What was posted is no pairing.");
  const name = (index: number | null): string => {
    const player = players[index ?? -1];
    return player === undefined ? "nobody" : nameOf(player);
  };
  const spelt = (match: [number, number] | undefined): string => match?.map(name).join(" v ") ?? "nothing";
  for (let index = 0; index < Math.max(posted.matches.length, pairing.matches.length); index++) {
    const [told, replayed] = [posted.matches[index], pairing.matches[index]];
    if (String(told) !== String(replayed))
      return new Mismatch(
        `Match ${index + 1} was posted as ${spelt(told)}, and by the replay is ${spelt(replayed)}.`,
      ).at({ match: index + 1, pair: spelt(told ?? replayed) });
  }
  if (posted.bye !== pairing.bye)
    return new Mismatch(`The bye was posted for ${name(posted.bye)}, and by the replay goes to ${name(pairing.bye)}.`);
  return new Mismatch(
    "What was posted has the right matches, but names another system or is spelt otherwise than the format allows.",
  );
}

export function checkPosted(input: Tournament, pairing: SwissPairing, posted: string | undefined): Finding {
  const { length } = pairing.matches;
  const what = `${length === 1 ? "one match" : `${length} matches`}${pairing.bye === null ? "" : " and the bye"}`;
  if (posted === undefined)
    return { detail: `The input and the word give ${what}. Nothing was posted, and they bind all the same.` };
  if (posted !== encodePairing(pairing)) throw firstDifference(input, pairing, posted);
  return { detail: `The pairing that was posted equals the replay: ${what}.` };
}
