// What is fixed before the beacon. docs/commitments.md describes it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Versioned } from "../../core/format.js";
import { wordOfBeacon } from "../../randomness/drand/rules/beacon.js";
import { type DrandNetwork, KEYS } from "../../randomness/drand/rules/networks.js";

export interface Commitment {
  /** The format that turns the input and the word into the result. */
  draw: Versioned;
  title: string;
  network: DrandNetwork;
  round: number;
  /** In the format's one spelling. */
  input: string;
}

const TAG = "drawproof commitment 1";

function hashOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The SHA-256 of seven lines, with its 0x. Users' text is hashed first, so that no line can run into the next. */
export function digestOf({ draw, title, network, round, input }: Commitment): string {
  const lines = [TAG, KEYS[network].publicKey, round, draw.name, draw.version, hashOf(title), hashOf(input)];
  return `0x${hashOf(lines.join("\n"))}`;
}

export function wordOf(digest: string, round: number, signature: string): bigint {
  return wordOfBeacon({ round, signature }, BigInt(digest));
}
