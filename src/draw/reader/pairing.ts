// A complete draw's result, from the contracts' state. So it is the same at every event level, and needs no old logs.
import { ranOutOfGas } from "../../chain/failed-calls.js";
import { UnavailableError, UPGRADE } from "../../core/errors.js";
import { packIntegers, unpackIntegers } from "../../core/packed.js";
import { readWords } from "../../core/words.js";
import { PLAYERS_A_CALL, readParts } from "../parts.js";
import { drawApart } from "../rules/apart.js";
import { type Pairing, pairUp } from "../rules/draw.js";
import { SMALL_ID_LIMIT } from "../rules/ids.js";
import { RULES } from "../rules/rolls.js";
import type { VenueState } from "./day.js";
import { readFrozenOwners } from "./frozen-owners.js";
import { readFrozenRoster, readLock } from "./roster.js";
import type { Snapshot } from "./stadium.js";
import { expectLength, view, type Views } from "./views.js";

/** A seat takes 3 bytes at most. */
const SEATS_A_CALL = 20_000;

/** From the locked list, the frozen owners and the word, for a node that allows a call too little gas for a replay. */
export async function computePairing(views: Views, day: bigint, venue: number): Promise<Pairing<bigint>> {
  const players = await readFrozenRoster(views, day, venue);
  const owners = await readFrozenOwners(views, day, venue);
  const word = (await view(views, views.matchmaker, "wordOf(uint256,uint8)", [day, venue])).field(1);
  const { settingsVersion } = await readLock(views, day);
  const rule = RULES[(await view(views, views.matchmaker, "settings(uint32)", [settingsVersion])).number(0)];
  if (rule === undefined) throw new UnavailableError("This day has a rule that this release does not know.", UPGRADE);
  const groups = players.map((_, position) => owners[position]);
  return drawApart(players, groups, word, rule);
}

async function readHandles(views: Views, day: bigint, venue: number, start: number, count: number): Promise<bigint[]> {
  const signature = "seatsFrom(uint256,uint8,uint256,uint256)";
  const seats = await view(views, views.matchmaker, signature, [day, venue, start, count]);
  return expectLength(unpackIntegers(seats.bytes(0), seats.number(1) === 2 ? 2 : 3), count);
}

function idsOfHandles(views: Views, handles: bigint[]): Promise<bigint[]> | bigint[] {
  if (handles.every((handle) => handle < SMALL_ID_LIMIT)) return handles;
  return readParts(handles.length, PLAYERS_A_CALL, async (start, count) => {
    const packed = readWords(`0x${packIntegers(handles.slice(start, start + count), 3)}${"0".repeat(63)}`);
    const ids = await view(views, views.stadium, "idsOf(bytes,uint8)", [64, 3, 3 * count, ...packed]);
    return expectLength(readWords(`0x${ids.bytes(0)}`), count);
  });
}

/** The first build gives no handles. */
async function readMatchList(views: Views, day: bigint, { venue, players }: VenueState): Promise<Pairing<bigint>> {
  const matches = await readParts(Math.floor(players / 2), PLAYERS_A_CALL / 2, async (start, count) => {
    const signature = "matchesFrom(uint256,uint8,uint256,uint256)";
    const fields = (await view(views, views.matchmaker, signature, [day, venue, start, count])).list(0, 3);
    return pairUp(expectLength(fields, 3 * count).filter((_, index) => index % 3 !== 2)).matches;
  });
  if (players % 2 === 0) return { matches, bye: null };
  return { matches, bye: (await view(views, views.matchmaker, "byeOf(uint256,uint8)", [day, venue])).field(1) };
}

export async function readPairing(now: Snapshot, day: bigint, state: VenueState): Promise<Pairing<bigint>> {
  if (!now.isSecondBuild) return readMatchList(now, day, state);
  const { venue, players } = state;
  const read = (start: number, count: number): Promise<bigint[]> => readHandles(now, day, venue, start, count);
  const progress = await view(now, now.matchmaker, "progressOf(uint256,uint8)", [day, venue]);
  const [rolled, pageCount] = [progress.number(4), progress.number(6)];
  if (pageCount !== 0 || rolled === players)
    return pairUp(await idsOfHandles(now, await readParts(players, SEATS_A_CALL, read)));
  // Each call replays this draw whole, so a smaller part would cost the same.
  try {
    return pairUp(await idsOfHandles(now, await read(0, players)));
  } catch (error) {
    if (!ranOutOfGas(error)) throw error;
    return computePairing(now, day, venue);
  }
}
