import { openMatches } from "./amend.js";
import type { Round, Tournament } from "./tournament.js";
import { undone } from "./undo.js";

/** What has to be noted at a pairing, so that its input can be rebuilt from the event as it is later. */
export interface Bookmark {
  /** The round that was paired, from 1. */
  round: number;
  /** How many amendments there were. */
  amendments: number;
  /** The round and the number of each match that had no result. */
  open: [number, number][];
}

export function bookmarkOf(input: Tournament): Bookmark {
  return {
    round: input.rounds.length + 1,
    amendments: input.amendments.length,
    open: openMatches(input).map(({ round, match }) => [round, match]),
  };
}

/** The event as it was just before that pairing, and the round as that pairing gave it, unless the event lacks it. */
export function rewoundWithRound(
  tournament: Tournament,
  { round, amendments, open }: Bookmark,
): [Tournament, Round | undefined] {
  const { state } = undone(tournament, amendments);
  const [paired] = state.rounds.splice(round - 1);
  for (const [earlier, match] of open)
    Object.assign(state.rounds[earlier - 1]?.matches[match - 1] ?? {}, { result: null });
  return [state, paired && { ...paired, matches: paired.matches.map((match) => ({ ...match, result: null })) }];
}

export function rewound(tournament: Tournament, bookmark: Bookmark): Tournament {
  return rewoundWithRound(tournament, bookmark)[0];
}
