import { secp256k1 } from "@noble/curves/secp256k1.js";
import { hashHex, hashWords, hexWords } from "../formats/words.js";

const { Point } = secp256k1;
const { Fp: field, Fn: scalars } = Point;
type CurvePoint = typeof Point.BASE;
type Coordinates = [bigint, bigint];

/** The first argument of the coordinator's `fulfillRandomWords`. */
export interface VrfProof {
  pk: Coordinates;
  gamma: Coordinates;
  c: bigint;
  s: bigint;
  /** The request's pre-seed. What is proved is its hash with the hash of the request's block. */
  seed: bigint;
  uWitness: string;
  cGammaWitness: Coordinates;
  sHashWitness: Coordinates;
  zInv: bigint;
}

// The prefixes by which Chainlink's VRF.sol keeps its hashes apart.
const HASH_TO_CURVE = 1;
const CHALLENGE = 2;
const OUTPUT = 3;

function coordinates(point: CurvePoint): Coordinates {
  const { x, y } = point.toAffine();
  return [x, y];
}

/** Hashes until the result is the x of a point, and takes that point's even y. */
function hashToCurve(publicKey: Coordinates, seed: bigint): CurvePoint {
  for (let x = hashWords(HASH_TO_CURVE, ...publicKey, seed); ; x = hashWords(x)) {
    const ySquared = field.create(x ** 3n + 7n);
    const y = field.pow(ySquared, (field.ORDER + 1n) / 4n);
    if (x < field.ORDER && field.sqr(y) === ySquared) return Point.fromAffine({ x, y: y % 2n ? field.neg(y) : y });
  }
}

export function publicKeyOf(secretKey: bigint): Coordinates {
  return coordinates(Point.BASE.multiply(secretKey));
}

export function keyHashOf(publicKey: Coordinates): string {
  return hashHex(hexWords(publicKey));
}

/** The first word that the coordinator derives from a proof. This does not check the proof. */
export function wordOf(proof: Pick<VrfProof, "gamma">): bigint {
  return hashWords(hashWords(OUTPUT, ...proof.gamma), 0);
}

/** Makes the proof that Chainlink's coordinator demands. For test keys only: it is not constant-time. */
export function prove(secretKey: bigint, preSeed: bigint, blockHash: string): VrfProof {
  const pk = publicKeyOf(secretKey);
  const seed = hashWords(preSeed, BigInt(blockHash));
  const base = hashToCurve(pk, seed);
  const gamma = base.multiply(secretKey);

  // A Schnorr proof that gamma is to `base` what the public key is to the generator.
  const nonce = scalars.create(hashWords(secretKey, seed));
  const uAddress = hashHex(hexWords(coordinates(Point.BASE.multiply(nonce)))).slice(-40);
  const v = coordinates(base.multiply(nonce));
  const c = BigInt(hashHex(hexWords([CHALLENGE, ...coordinates(base), ...pk, ...coordinates(gamma), ...v]) + uAddress));
  const s = scalars.create(nonce - c * secretKey);

  // The contract is handed these products, and the inverse of the z that its projective sum of them has.
  const cGammaWitness = coordinates(gamma.multiply(scalars.create(c)));
  const sHashWitness = coordinates(base.multiply(s));
  const zInv = field.inv(field.pow(field.sub(sHashWitness[0], cGammaWitness[0]), 5n));

  const uWitness = `0x${uAddress}`;
  return { pk, gamma: coordinates(gamma), c, s, seed: preSeed, uWitness, cGammaWitness, sHashWitness, zInv };
}
