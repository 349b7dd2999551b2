import { at } from "../../core/list.js";
import { refuseWrongChecksum } from "../../core/wallets.js";
import { describeResult } from "../rules/amend.js";
import { byesOf } from "../rules/arrangements.js";
import { didYouMean, playerFinder } from "../rules/find.js";
import type { Standing } from "../rules/standings.js";
import { type ByeKind, nameOf, type Result, type Tournament } from "../rules/tournament.js";

/** One player's way through an event. */
export interface SwissPlayerReport {
  asked: string;
  /** The ids of all whom it may mean. */
  candidates: string[];
  /** A sentence to append, if it means nobody and some names are near it. */
  suggestion?: string;
  /** Null unless that is exactly one player. */
  standing: Standing | null;
  rounds: {
    round: number;
    bye: ByeKind | null;
    match: { number: number; side: "home" | "away"; opponent: string; result: Result | null; told: string } | null;
  }[];
}

export function playerOf(tournament: Tournament, standings: readonly Standing[], asked: string): SwissPlayerReport {
  const { players, rounds } = tournament;
  const found = playerFinder(players)(asked);
  const candidates = found.map((index) => at(players, index).id);
  const [player, namesake] = found;
  if (player === undefined) refuseWrongChecksum(asked);
  if (player === undefined || namesake !== undefined) {
    const suggestion = player === undefined ? didYouMean(players, asked) : "";
    return { asked, candidates, ...(suggestion === "" ? {} : { suggestion }), standing: null, rounds: [] };
  }
  return {
    asked,
    candidates,
    standing: standings.find((standing) => standing.player === player) ?? null,
    rounds: rounds.map(({ matches }, round) => {
      const index = matches.findIndex(({ home, away }) => home === player || away === player);
      const match = matches[index];
      const side = match?.home === player ? "home" : "away";
      const bye = byesOf(tournament, round + 1).find((each) => each.player === player)?.kind ?? null;
      return {
        round: round + 1,
        bye: bye === "zero" ? null : bye,
        match: match
          ? {
              number: index + 1,
              side,
              opponent: nameOf(at(players, side === "home" ? match.away : match.home)),
              result: match.result,
              told: describeResult(tournament, match),
            }
          : null,
      };
    }),
  };
}
