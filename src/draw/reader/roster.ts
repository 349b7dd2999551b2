// A venue's players on a day, and the terms that its lock fixed.
import { checkVenueSize } from "../limits.js";
import { PLAYERS_A_CALL, readByCursor, readParts } from "../parts.js";
import { hasLiveRoster } from "./day.js";
import type { Snapshot } from "./stadium.js";
import { expectLength, view, type Views } from "./views.js";

export async function readLock(views: Views, day: bigint): Promise<{ block: number; settingsVersion: bigint }> {
  const record = await view(views, views.stadium, "dayRecord(uint256)", [day]);
  return { block: record.number(2), settingsVersion: record.field(4) };
}

/** A frozen roster, in the order that the draw starts from. */
export async function readFrozenRoster(views: Views, day: bigint, venue: number): Promise<bigint[]> {
  const size = (await view(views, views.stadium, "lockedRoster(uint256,uint8)", [day, venue])).number(1);
  checkVenueSize(size);
  const signature = "lockedPlayers(uint256,uint8,uint256,uint256)";
  return readParts(size, PLAYERS_A_CALL, async (start, count) =>
    expectLength((await view(views, views.stadium, signature, [day, venue, start, count])).list(0), count),
  );
}

/** In the same order, whether it is frozen or not. */
export function readRoster(now: Snapshot, day: bigint, venue: number): Promise<bigint[]> {
  if (!hasLiveRoster(now, day)) return readFrozenRoster(now, day, venue);
  return readByCursor(async (cursor, count) => {
    const part = await view(now, now.stadium, "playersIn(uint8,uint256,uint256)", [venue, cursor, count]);
    return { ids: part.list(0), nextCursor: part.field(1) };
  });
}
