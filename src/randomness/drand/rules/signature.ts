// All that needs the curve. The page loads it only when it meets a beacon: see checks/curve.ts.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { hashText } from "../../../core/words.js";
import type { Beacon } from "./beacon.js";
import { type DrandNetwork, KEYS, labelOf, MAX_ROUND } from "./networks.js";

const { G1, G2, fields, shortSignatures } = bls12_381;
type Signature = typeof G1.Point.BASE;

/** No secret at all: whoever reads this can foresee every local beacon. */
const LOCAL_SECRET_KEY = hashText("drawproof local beacon") % fields.Fr.ORDER;

/** A pairing takes some 30 ms, and a day's venues share a beacon. */
let lastValid: string | undefined;

export function messageOf(round: number): Uint8Array {
  return sha256(hexToBytes(round.toString(16).padStart(16, "0")));
}

/** Only the one spelling counts, or a round would have two random values. */
function pointOf(signature: string): Signature | undefined {
  try {
    const point = G1.Point.fromHex(signature);
    return !point.is0() && point.toHex() === signature ? point : undefined;
  } catch {
    return undefined;
  }
}

/** Why this is not the network's beacon of its round, as a sentence. Null if it is. */
export function faultOfBeacon({ round, signature }: Beacon, network: DrandNetwork = "quicknet"): string | null {
  const name = `${network} ${round} ${signature}`;
  if (name === lastValid) return null;
  if (!Number.isInteger(round) || round < 1 || round > MAX_ROUND) return `drand has no round ${round}.`;
  const point = pointOf(signature);
  if (point === undefined) return "The signature is no point of the curve's group in its one spelling.";
  if (!shortSignatures.verify(point, shortSignatures.hash(messageOf(round)), G2.Point.fromHex(KEYS[network].publicKey)))
    return `The signature is not that of round ${round} of ${labelOf(network)}.`;
  lastValid = name;
  return null;
}

export function localBeacon(round: number): Beacon {
  return { round, signature: shortSignatures.hash(messageOf(round)).multiply(LOCAL_SECRET_KEY).toHex() };
}

/** As EIP-2537 encodes elements of the field. */
function inWords(...elements: bigint[]): bigint[] {
  return elements.flatMap((element) => [element >> 256n, BigInt.asUintN(256, element)]);
}

export function keyInWords(network: DrandNetwork): bigint[] {
  const { x, y } = G2.Point.fromHex(KEYS[network].publicKey).toAffine();
  return inWords(x.c0, x.c1, y.c0, y.c1);
}

/** Of a valid beacon. */
export function signatureInWords({ signature }: Beacon): [bigint, bigint, bigint, bigint] {
  const { x, y } = G1.Point.fromHex(signature).toAffine();
  return inWords(x, y) as [bigint, bigint, bigint, bigint];
}
