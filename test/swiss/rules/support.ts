import { NoLegalRoundError } from "../../../src/swiss/rules/obstacle.js";
import { pairSwiss } from "../../../src/swiss/rules/pair.js";
import { roundOf } from "../support.js";

/** Players are numbered from 1 here, as `eventOf` names them. Home comes first. */
export const spelt = ({ matches }) => matches.map(([home, away]) => `${home + 1}v${away + 1}`).join(" ");

export const after = (event, ...rounds) => ({ ...event, rounds: rounds.map(roundOf) });

const amended = (event, change) => ({ ...event, amendments: [...event.amendments, { ...change, reason: "" }] });

export const granted = (event, id, round, grant) => amended(event, { kind: "bye", player: id - 1, round, grant });

export const apart = (event, ids, until) => amended(event, { kind: "apart", players: ids.map((id) => id - 1), until });

export const shuffled = (items, random) =>
  [...items]
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** The pairing, or why there is none. */
export function attempt(event, word = 1n) {
  try {
    return pairSwiss(event, word);
  } catch (error) {
    if (error instanceof NoLegalRoundError) return error;
    throw error;
  }
}
