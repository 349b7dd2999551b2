import { getAddress, ZeroAddress } from "ethers";
import { UnavailableError } from "../core/errors.js";
import { range } from "../core/list.js";
import { packIntegers, unpackIntegers } from "../core/packed.js";
import { readParts } from "../draw/parts.js";
import { type Bank, MAX_BANK_BYTES, MAX_BANKS } from "./rules/banks.js";
import type { ArenaTerms } from "./rules/chunk.js";
import { HANDLE_BYTES, SMALL_ID_LIMIT } from "../draw/rules/ids.js";
import type { Arena as ArenaContract } from "../generated/contracts/Arena.js";
import { Arena__factory } from "../generated/factories/contracts/Arena__factory.js";
import { type Deployment, deploymentNamedBy, ForeignContractError, isOfTheDraw } from "../draw/contracts.js";
import { readList } from "../draw/lists.js";
import { abiOf, contractAt } from "../chain/factories.js";
import { ifSupported, ofVersion, reader } from "../chain/reader.js";
import { type Provider, toRpc } from "../chain/provider.js";
import { getCode, type Rpc } from "../chain/rpc.js";
import "./reverts.js";

/** In the order of the contract's enum. Each names what the Arena's day waits for. */
export const BATTLE_STAGES = ["draws", "commitments", "reveals", "request", "word", "tapes"] as const;
export type BattleStage = (typeof BATTLE_STAGES)[number];

export const arenaAbi = abiOf(Arena__factory);

/** How to talk to an Arena, by its `ARENA_VERSION`. */
const ARENAS = { 1: Arena__factory };

declare module "../draw/contracts.js" {
  interface Deployment {
    /** The one that was asked for, or else the Stadium's game if that is an Arena. */
    arena?: ArenaContract;
  }
  interface Addresses {
    arena?: string;
  }
}

/** A deployment that has battles. */
export type WithArena = Deployment & { arena: ArenaContract; addresses: { arena: string } };

export function hasArena(deployment: Deployment): deployment is WithArena {
  return deployment.arena !== undefined;
}

/** Whether it keeps to a lock's terms, can keep seats, and takes handles with a reveal. Its `ARENA_VERSION` does not say. */
export async function isOfSecondBuild(arena: ArenaContract): Promise<boolean> {
  return (await ifSupported(arena.deployedIn())) !== undefined;
}

/** Undefined unless `address` is an Arena of this Stadium. */
async function addArena(deployment: Deployment, address: string, block?: number): Promise<WithArena | undefined> {
  if (address === ZeroAddress) return undefined;
  const { rpc, addresses } = deployment;
  const runner = reader(rpc, block);
  const unknown = contractAt(Arena__factory, address, runner);
  const version = await ifSupported(unknown.ARENA_VERSION());
  if (version === undefined || (await ifSupported(unknown.stadium())) !== addresses.stadium) return undefined;
  const arena = contractAt(ofVersion(ARENAS, version, "This Arena is of"), address, runner);
  return { ...deployment, arena, addresses: { ...addresses, arena: address } };
}

/** Finds a deployment from the address of its Stadium, its Matchmaker or its Arena, as of `block` or the latest. */
export async function attachWithArena(rpc: Provider, address: string, block?: number): Promise<Deployment> {
  const deployment = await deploymentNamedBy(toRpc(rpc), address, block);
  if (isOfTheDraw(deployment, address)) {
    const game = (await ifSupported(deployment.stadium.game())) ?? ZeroAddress;
    return (await addArena(deployment, game, block)) ?? deployment;
  }
  const withArena = await addArena(deployment, getAddress(address), block);
  if (withArena === undefined) throw new ForeignContractError(address);
  return withArena;
}

/** A settled chunk, as the Arena lists it. */
export interface StoredChunk {
  venue: number;
  number: number;
  page: string;
  seats: number;
  dayOffset: number;
  settledIn: number;
  spent: bigint;
}

const CHUNKS_A_CALL = 1_000;
const HANDLES_A_CALL = 4_000;

export async function readArenaTerms(arena: ArenaContract): Promise<ArenaTerms> {
  return {
    rulesHash: await arena.rulesHash(),
    banksHash: await arena.banksHash(),
    stateBytes: Number(await arena.stateBytes()),
    moveBytes: Number(await arena.moveBytes()),
    chunkSeats: Number(await arena.chunkSeats()),
  };
}

/** A page's data, in hex without the 0x and the STOP byte. */
async function readPage(rpc: Rpc, page: string): Promise<string> {
  const code = await getCode(rpc, page);
  if (code === "0x") throw new UnavailableError(`The node does not have the Arena's page ${page}. It may be lagging.`);
  return code.slice(4);
}

export async function readBanksOf({ rpc, arena }: WithArena): Promise<Bank[]> {
  // Spread, since ethers' `some` would hand over an entry that it could not decode.
  const listed = [...(await arena.banks())];
  const isTooLarge = ({ pages, rows, rowBytes }: (typeof listed)[number]): boolean =>
    rowBytes === 0n || rows * rowBytes > MAX_BANK_BYTES || pages.length > rows;
  if (listed.length > MAX_BANKS || listed.some(isTooLarge))
    throw new UnavailableError("The Arena has more or larger banks than drawproof reads.");
  const banks: Bank[] = [];
  for (const { pages, rowBytes } of listed) {
    let hex = "";
    for (const page of pages) hex += await readPage(rpc, page);
    banks.push({ rowBytes: Number(rowBytes), rows: unpackIntegers(hex, Number(rowBytes)) });
  }
  return banks;
}

export function readChunks(arena: ArenaContract, venue: number, first: number, count: number): Promise<StoredChunk[]> {
  return readParts(count, CHUNKS_A_CALL, async (start, size) =>
    (await readList(arena, await arena.chunksFrom.populateTransaction(venue, first + start, size), 5)).map(
      ([page = "", seats, dayOffset, settledIn, spent = ""], index) => ({
        venue,
        number: first + start + index,
        page: `0x${page.slice(-40)}`,
        seats: Number(seats),
        dayOffset: Number(dayOffset),
        settledIn: Number(settledIn),
        spent: BigInt(spent),
      }),
    ),
  );
}

/** What a chunk has left on its page. */
export async function readCells(
  rpc: Rpc,
  { page, seats }: StoredChunk,
): Promise<{ stateHash: string; handles: number[]; states: bigint[] }> {
  const hex = await readPage(rpc, page);
  const statesAt = 128 + 2 * seats * HANDLE_BYTES;
  return {
    stateHash: `0x${hex.slice(0, 64)}`,
    handles: unpackIntegers(hex.slice(128, statesAt), HANDLE_BYTES).map(Number),
    states:
      hex.length > statesAt && seats > 0
        ? unpackIntegers(hex.slice(statesAt), (hex.length - statesAt) / (2 * seats))
        : [],
  };
}

export function readMoves({ arena }: WithArena, day: bigint, handles: readonly number[]): Promise<bigint[]> {
  return readParts(handles.length, HANDLES_A_CALL, async (start, count) => {
    const moves = await arena.movesOf(day, `0x${packIntegers(handles.slice(start, start + count), HANDLE_BYTES)}`);
    return unpackIntegers(moves.slice(2), (moves.length - 2) / (2 * count));
  });
}

/** Undefined for a large id that has never been enrolled. */
export async function handleOfId({ stadium }: Deployment, id: bigint): Promise<number | undefined> {
  if (id < SMALL_ID_LIMIT) return Number(id);
  const { known, handle } = await stadium.handleOf(id);
  return known ? Number(handle) : undefined;
}

/** The venues whose bit is set. */
export function venuesIn(bits: bigint): number[] {
  return range(64).filter((venue) => ((bits >> BigInt(venue)) & 1n) === 1n);
}
