// Static game data: the reference implementation of contracts/libraries/Banks.sol.
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { packIntegers } from "../../core/packed.js";
import { hashHex, hexWords } from "../../core/words.js";

/** One table of a game's data, each row packed into an integer of `rowBytes` bytes. */
export interface Bank {
  rowBytes: number;
  rows: bigint[];
}

/** A whole number, unless it is `text`, or the index of a name in a list or a bank, or a bit for each of some names. */
export interface Column {
  name: string;
  bytes: number;
  text?: boolean;
  oneOf?: string | readonly string[];
  setOf?: string | readonly string[];
}

/** The first column takes a row's highest bytes. */
export interface BankLayout {
  name: string;
  columns: readonly Column[];
}

export const MAX_BANKS = 32;
export const MAX_BANK_BYTES = 2 ** 19;

const PAGE_BYTES = 24_575;

export function rowBytesOf({ columns }: BankLayout): number {
  return columns.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Undefined if it does not fit. */
export function textToField(text: string, bytes: number): bigint | undefined {
  const hex = bytesToHex(utf8ToBytes(text));
  return hex.length > 2 * bytes ? undefined : BigInt(`0x${hex.padEnd(2 * bytes, "0")}`);
}

export function fieldToText(field: bigint, bytes: number): string {
  return new TextDecoder().decode(hexToBytes(packIntegers([field], bytes))).replace(/\0+$/, "");
}

export function packRow({ columns }: BankLayout, fields: readonly bigint[]): bigint {
  return columns.reduce((row, { bytes }, index) => (row << BigInt(8 * bytes)) | (fields[index] ?? 0n), 0n);
}

export function unpackRow(layout: BankLayout, row: bigint): bigint[] {
  let below = rowBytesOf(layout);
  return layout.columns.map(({ bytes }) => BigInt.asUintN(8 * bytes, row >> BigInt(8 * (below -= bytes))));
}

/** Each page's data, in hex without its 0x. */
export function pagesOf({ rowBytes, rows }: Bank): string[] {
  const full = Math.floor(PAGE_BYTES / rowBytes);
  return Array.from({ length: Math.ceil(rows.length / full) }, (_, page) =>
    packIntegers(rows.slice(page * full, (page + 1) * full), rowBytes),
  );
}

export function hashOfBanks(banks: readonly Bank[]): string {
  return banks.reduce(
    (digest, { rowBytes, rows }) =>
      hashHex(hexWords([BigInt(digest), rowBytes, BigInt(hashHex(packIntegers(rows, rowBytes)))])),
    `0x${hexWords([0])}`,
  );
}
