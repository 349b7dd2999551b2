import { AbiCoder, type BytesLike, getAddress, getBytes, hexlify, toUtf8Bytes, zeroPadBytes } from "ethers";
import { InputError, UnavailableError, UPGRADE } from "../core/errors.js";
import { hashBytes, hashHex, hexWords } from "../core/words.js";
import type { IRoundBook, RoundBook } from "../generated/contracts/RoundBook.js";
import { RoundBook__factory } from "../generated/factories/contracts/RoundBook__factory.js";
import { abiOf, contractAt } from "../chain/factories.js";
import { expectContract, ifSupported, reader } from "../chain/reader.js";
import { type Provider, toRpc } from "../chain/provider.js";
import type { Rpc } from "../chain/rpc.js";
import "./reverts.js";

/** The RoundBook's `BOOK_VERSION` that this release reads and writes. */
export const BOOK_VERSION = 1;

/** For a plain format's input, and for its result. */
export const MAX_DOCUMENT_BYTES = 4 * 2 ** 20;

/** In the order of the contract's enum. */
export const ENTRY_KINDS = ["part", "input", "result", "amendment"] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export const bookAbi = abiOf(RoundBook__factory);

/** A RoundBook, for reading. */
export interface Book {
  rpc: Rpc;
  address: string;
  contract: RoundBook;
  runner: ReturnType<typeof reader>;
}

/** Undefined if the contract there is something else. */
export async function findBook(rpc: Rpc, address: string, block?: number): Promise<Book | undefined> {
  await expectContract(rpc, address, block);
  const runner = reader(rpc, block);
  const contract = contractAt(RoundBook__factory, address, runner);
  const version = await ifSupported(contract.BOOK_VERSION());
  if (version === undefined) return undefined;
  if (version !== BigInt(BOOK_VERSION)) throw new UnavailableError(`This RoundBook is of version ${version}.`, UPGRADE);
  return { rpc, address: getAddress(address), contract, runner };
}

/** The RoundBook at an address. Throws an InputError if the contract there is something else. */
export async function attachBook(rpc: Provider, address: string, block?: number): Promise<Book> {
  const book = await findBook(toRpc(rpc), address, block);
  if (book === undefined) throw new InputError(`The contract at ${address} is no drawproof RoundBook.`);
  return book;
}

/** The title and the format are hex, since they need not be UTF-8, on which ethers' decoder would throw. */
export interface EventState {
  id: number;
  organiser: string;
  title: string;
  format: string;
  formatVersion: number;
  entries: number;
  rounds: number;
  posted: boolean;
  registeredIn: number;
  writtenIn: number;
}

const EVENT_STATE =
  "(address organiser, uint32 entryCount, uint32 roundCount, uint16 looseParts, bool posted, bytes16 format, " +
  "uint16 version, uint48 registeredIn, uint48 writtenIn, bytes title)";

export async function readEventState({ address, runner }: Book, id: number): Promise<EventState> {
  const answer = await runner.call({ to: address, data: bookAbi.encodeFunctionData("eventOf", [id]) });
  const state = AbiCoder.defaultAbiCoder().decode([EVENT_STATE], answer)[0] as IRoundBook.EventStateStructOutput;
  return {
    id,
    organiser: state.organiser.toLowerCase(),
    title: state.title,
    format: state.format,
    formatVersion: Number(state.version),
    entries: Number(state.entryCount),
    rounds: Number(state.roundCount),
    posted: state.posted,
    registeredIn: Number(state.registeredIn),
    writtenIn: Number(state.writtenIn),
  };
}

/** The digest before an event's first entry. */
export function firstDigest(chainId: number, book: string, state: EventState): string {
  const types = ["uint256", "address", "uint256", "address", "bytes16", "uint16", "bytes"];
  const values = [chainId, book, state.id, state.organiser, state.format, state.formatVersion, state.title];
  return hashHex(AbiCoder.defaultAbiCoder().encode(types, values).slice(2));
}

export function nextDigest(previous: string, kind: EntryKind, parts: number, data: Uint8Array): string {
  return hashHex(hexWords([BigInt(previous), ENTRY_KINDS.indexOf(kind), parts, BigInt(hashBytes(data))]));
}

/** What an entry must name, to show that its sender has seen the latest digest and word. */
export function headOf(digest: string, word: bigint): string {
  return hashHex(hexWords([BigInt(digest), word]));
}

/** A format's name as the contract takes it. */
export function formatTag(name: string): string {
  return zeroPadBytes(hexlify(toUtf8Bytes(name)), 16);
}

export function formatName(tag: string): string {
  return textOf(tag).replace(/\0+$/, "");
}

/** Anybody can put anything into a book, so bytes that are no UTF-8 are shown as U+FFFD. */
export function textOf(bytes: BytesLike): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(getBytes(bytes));
}
