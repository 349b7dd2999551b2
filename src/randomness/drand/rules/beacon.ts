import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { hashWords } from "../../../core/words.js";

/** One round of drand, as its relays give it. */
export interface Beacon {
  round: number;
  /** A compressed point of G1: 96 hex digits, without 0x. */
  signature: string;
}

/** drand's own random value of a round, in hex without the 0x. */
export function randomnessOf({ signature }: Beacon): string {
  return bytesToHex(sha256(hexToBytes(signature)));
}

/** Every draw of a round shares its beacon, so each hashes it with what it is known by: a request's id, or a commitment. */
export function wordOfBeacon(beacon: Beacon, identity: bigint): bigint {
  return hashWords(BigInt(`0x${randomnessOf(beacon)}`), identity);
}
