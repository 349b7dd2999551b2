// The contracts' long lists, read a part at a time.
import { AbiCoder, type BaseContract, type ContractTransaction, getBytes, makeError } from "ethers";
import { reader } from "../chain/reader.js";
import { ranOutOfGas } from "../chain/reverts.js";
import { type Problem, UnavailableError } from "../core/errors.js";
import { packIntegers, unpackIntegers } from "../core/packed.js";
import { readWords } from "../core/words.js";
import { checkVenueSize, type Deployment, isSecondBuild, MAX_VENUE_SIZE, stadiumAbi } from "./contracts.js";
import { PLAYERS_A_CALL, readBoundNames, readByCursor, readParts } from "./parts.js";
import { pairUp } from "./rules/draw.js";
import { battleIdsOf, HANDLE_BYTES, SMALL_ID_LIMIT } from "./rules/ids.js";

/** One match of a draw, with the id by which a game knows it. */
export interface Matchup {
  playerOne: bigint;
  playerTwo: bigint;
  battleId: string;
}

/** Up to here a replay costs too little to ask how the order is kept. */
const MATCHES_OF_A_CHEAP_REPLAY = 50;

const BELOW_A_REPLAY =
  "This draw's order is recomputed whenever it is read, and the node allows a call too little gas for that.";
export const LOW_GAS_CAP: Problem = {
  code: "gas-cap",
  advice: "Use a node that allows a call 16,777,216 gas, or ask the studio for an evidence file.",
  hint: "Use a node that allows a call 16,777,216 gas.",
};

/** A view that returns one list of items of `width` fields, each in hex. ethers' decoder is quadratic in its length. */
export async function readList(
  { runner }: BaseContract,
  call: ContractTransaction,
  width: number,
): Promise<string[][]> {
  const [offset, length, ...fields] = (await runner?.call?.(call))?.slice(2).match(/.{64}/g) ?? [];
  if (BigInt(`0x${offset ?? 0}`) !== 32n || BigInt(`0x${length ?? 0}`) * BigInt(width) !== BigInt(fields.length))
    throw makeError("The answer is no list.", "BAD_DATA");
  return Array.from({ length: fields.length / width }, (_, item) =>
    fields.slice(item * width, (item + 1) * width).map((field) => `0x${field.toLowerCase()}`),
  );
}

/** Who stands in a venue now. */
export function readPlayersIn({ stadium }: Deployment, venue: number): Promise<bigint[]> {
  return readByCursor((cursor, count) => stadium.playersIn(venue, cursor, count));
}

/** A day's locked list, in the order that the draw starts from. */
export async function readLockedPlayers(deployment: Deployment, day: bigint, venue: number): Promise<bigint[]> {
  const { stadium } = deployment;
  const { frozen, shape } = await stadium.lockedRoster(day, venue);
  // A roster that is not frozen belongs to the day that is locked now, so the venue still holds it.
  if (!frozen) return readPlayersIn(deployment, venue);
  checkVenueSize(shape.size);
  return readParts(Number(shape.size), PLAYERS_A_CALL, async (start, count) =>
    (await readList(stadium, await stadium.lockedPlayers.populateTransaction(day, venue, start, count), 1)).map(
      ([id = ""]) => BigInt(id),
    ),
  );
}

/** Whether each read of a complete draw's matches replays it. That depends on how it was drawn, and not only on the setting. */
async function isRecomputed(deployment: Deployment, day: bigint, venue: number): Promise<boolean> {
  if (!isSecondBuild(deployment)) return false;
  const { size, rolled, pageCount } = await deployment.matchmaker.progressOf(day, venue);
  return pageCount === 0n && rolled !== size;
}

export async function idsOfHandles({ stadium }: Deployment, handles: readonly number[]): Promise<bigint[]> {
  if (handles.every((handle) => handle < SMALL_ID_LIMIT)) return handles.map(BigInt);
  return readParts(handles.length, PLAYERS_A_CALL, async (start, count) =>
    readWords(
      await stadium.idsOf(`0x${packIntegers(handles.slice(start, start + count), HANDLE_BYTES)}`, HANDLE_BYTES),
    ),
  );
}

/** The ids in their drawn order, for one replay. Asking for fewer would cost the same, so there are no smaller parts. */
async function readSeats(deployment: Deployment, day: bigint, venue: number): Promise<bigint[]> {
  const seats = await deployment.matchmaker.seatsFrom(day, venue, 0, MAX_VENUE_SIZE).catch((error: unknown) => {
    throw ranOutOfGas(error) ? new UnavailableError(BELOW_A_REPLAY, LOW_GAS_CAP) : error;
  });
  const width = seats.width === 2n ? 2 : HANDLE_BYTES;
  const handles = unpackIntegers(seats.handles.slice(2), width).map(Number);
  if (2 + 2 * Number(seats.width) * handles.length !== seats.handles.length)
    throw makeError("The answer is no list of seats.", "BAD_DATA");
  checkVenueSize(handles.length);
  return idsOfHandles(deployment, handles);
}

/** A complete draw's result, as the Matchmaker gives it to other contracts. */
export async function readResult(
  deployment: Deployment,
  day: bigint,
  venue: number,
  players = Infinity,
): Promise<{ matchups: Matchup[]; bye: bigint | null }> {
  const { matchmaker } = deployment;
  const count = Number(await matchmaker.matchCount(day, venue));
  checkVenueSize(2 * count);
  if (count > MATCHES_OF_A_CHEAP_REPLAY && (await isRecomputed(deployment, day, venue))) {
    const { matches, bye } = pairUp(await readSeats(deployment, day, venue));
    if (matches.length !== count) throw makeError("The answer has other matches than were counted.", "BAD_DATA");
    const battleIdOf = battleIdsOf(day, venue);
    return {
      matchups: matches.map((match) => ({ playerOne: match[0], playerTwo: match[1], battleId: battleIdOf(match) })),
      bye,
    };
  }
  const matchups = await readParts(count, PLAYERS_A_CALL / 2, async (start, size) => {
    const part = await readList(
      matchmaker,
      await matchmaker.matchesFrom.populateTransaction(day, venue, start, size),
      3,
    );
    return part.map(([one = "", two = "", battleId = ""]) => ({
      playerOne: BigInt(one),
      playerTwo: BigInt(two),
      battleId,
    }));
  });
  // A list that is too short for the players is a result to hold against the replay. A whole one would hide the count.
  if (matchups.length < count && 2 * matchups.length + 1 >= players)
    throw makeError("The answer has fewer matches than were counted.", "BAD_DATA");
  const { hasBye, player } = await matchmaker.byeOf(day, venue);
  return { matchups, bye: hasBye ? player : null };
}

/** The names that are bound to any of these ids. */
export function readNames({ rpc, addresses }: Deployment, ids: readonly bigint[]): Promise<Map<bigint, string>> {
  return readBoundNames(ids, async (hashes) => {
    const data = stadiumAbi.encodeFunctionData("namesOf", [hashes]);
    // Decoded as bytes, since ethers throws on a string that is not UTF-8.
    const [part] = AbiCoder.defaultAbiCoder().decode(
      ["bytes[]"],
      await reader(rpc).call({ to: addresses.stadium, data }),
    );
    return [...(part as string[])].map((hex) => getBytes(hex));
  });
}
