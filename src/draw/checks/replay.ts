import { keepApart } from "../rules/apart.js";
import { type Pairing, pairUp, drawOrder } from "../rules/draw.js";
import { battleIdsOf } from "../rules/ids.js";
import type { Rule } from "../rules/rolls.js";
import type { LockedRoster } from "./roster.js";

/** What an honest contract draws from a roster and a word. */
export interface Replay extends Pairing<bigint> {
  word: bigint;
  roster: bigint[];
  battleIds: string[];
  /** The handles in their shuffled order, and the bytes that the contract packs each into. */
  handles: number[];
  width: number;
  /** If groups are kept apart: a number for the group of each of the roster's players, and the matches inside one. */
  apart?: { groups: Uint32Array; inside: number };
}

export function replayDraw(
  day: bigint,
  venue: number,
  roster: LockedRoster,
  word: bigint,
  rule: Rule,
  groups?: Uint32Array,
): Replay {
  const order = drawOrder(roster.ids.length, word, rule);
  const apart = groups && { groups, inside: keepApart(order, groups, word) };
  const positions = [...order];
  const { matches, bye } = pairUp(positions.map((position) => roster.ids[position] as bigint));
  return {
    word,
    roster: roster.ids,
    matches,
    bye,
    battleIds: matches.map(battleIdsOf(day, venue)),
    handles: positions.map((position) => roster.handles[position] as number),
    width: (roster.handles.at(-1) ?? 0) < 2 ** 16 ? 2 : 3,
    ...(apart && { apart }),
  };
}
