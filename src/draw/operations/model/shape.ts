// What the gas of a day depends on.
import type { EventLevel, Order } from "../../contracts.js";
import { SMALL_ID_LIMIT } from "../../rules/ids.js";

/** What a roster's cost depends on. */
export interface Shape {
  players: number;
  largeIds: number;
  groups: number;
  /** The bytes that a player takes when packed. */
  width: 2 | 3;
  /** The slots that hold the moves of the small ids, 32 neighbours in each. Left out, the ids are taken to be close. */
  moveSlots?: readonly number[];
}

export interface FrozenShape extends Shape {
  pages: number;
}

/** The settings that a day's cost depends on. */
export interface DayTerms {
  level: EventLevel;
  /** Left out, it is stored. */
  order?: Order;
  /** Whether owners or groups are kept apart. Each `ownerOf` is taken to read one slot, as OpenZeppelin's does. */
  apart?: boolean;
  /** Whether the contracts are the first build's, which has neither of those choices. */
  firstBuild?: boolean;
}

export const MOVES_IN_A_SLOT = 32;

function moveSlotsOf(smallIds: readonly number[]): number[] {
  return [...new Set(smallIds.map((id) => Math.floor(id / MOVES_IN_A_SLOT)))];
}

/** For players who are spread evenly over the ids 1 to `greatestId`. */
export function shapeOfCount(players: number, greatestId = players): Shape {
  const share = Math.min(Number(SMALL_ID_LIMIT) / greatestId, 1);
  const largeIds = Math.round(players * (1 - share));
  const groups = Math.ceil((share * greatestId) / 256 + ((1 - share) * greatestId) / 96);
  const smallIds = Array.from({ length: players - largeIds }, (_, index) => ((index + 1) * greatestId) / players);
  const width = greatestId < 2 ** 16 ? 2 : 3;
  return { players, largeIds, groups: Math.min(groups, players), width, moveSlots: moveSlotsOf(smallIds) };
}

/** Large ids are taken to have enrolled one after another. */
export function shapeOfIds(ids: readonly bigint[]): Shape {
  const small = ids.filter((id) => id < SMALL_ID_LIMIT).map(Number);
  const largeIds = ids.length - small.length;
  return {
    players: ids.length,
    largeIds,
    groups: new Set(small.map((id) => id >> 8)).size + Math.ceil(largeIds / 96),
    width: largeIds === 0 && small.every((id) => id < 2 ** 16) ? 2 : 3,
    moveSlots: moveSlotsOf(small),
  };
}
