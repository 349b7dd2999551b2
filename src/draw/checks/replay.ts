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
  /** If groups are kept apart: each seat's place in the shuffle before the repair, and the matches inside a group. */
  apart?: { places: Uint32Array; inside: number };
}

export function replayDraw(
  day: bigint,
  venue: number,
  roster: LockedRoster,
  word: bigint,
  rule: Rule,
  groups?: Uint32Array,
): Replay {
  const shuffled = drawOrder(roster.ids.length, word, rule);
  const places = shuffled.map((_, place) => place);
  const apart = groups && {
    places,
    inside: keepApart(
      places,
      shuffled.map((position) => groups[position] as number),
      word,
    ),
  };
  const positions = Array.from(places, (place) => shuffled[place] as number);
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
