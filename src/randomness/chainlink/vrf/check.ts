import { remembering } from "../../../core/remembering.js";
import { hashWords } from "../../../core/words.js";
import {
  addressOf,
  challenge,
  type Coordinates,
  coordinates,
  type CurvePoint,
  field,
  firstWordOf,
  hashToCurve,
  keyHashOf,
  outputSeedOf,
  Point,
  requestIdOf,
  scalars,
  type VrfProof,
  zOfSum,
} from "./proof.js";

/** Whether a VRF proof holds, and what it says. */
export interface ProofVerdict {
  valid: boolean;
  /** Why it is not valid. */
  reason: string | null;
  /** The first word that it yields, if it is valid. */
  word: bigint | null;
  /** Whose proof it claims to be, and for which request. */
  keyHash: string;
  requestId: bigint;
}

function isOnCurve([x, y]: Coordinates): boolean {
  return field.isValid(x) && field.isValid(y) && field.sqr(y) === field.create(x ** 3n + 7n);
}

function toPoint([x, y]: Coordinates): CurvePoint {
  return Point.fromAffine({ x, y });
}

function findFlaw(proof: VrfProof, blockHash: string): string | null {
  const offCurve = (["pk", "gamma", "cGammaWitness", "sHashWitness"] as const).find((name) => !isOnCurve(proof[name]));
  if (offCurve !== undefined) return `${offCurve} is not a point of the curve`;

  const [c, s] = [scalars.create(proof.c), scalars.create(proof.s)];
  const u = toPoint(proof.pk).mulAddUnsafe(c, Point.BASE, s);
  if (u.is0() || addressOf(u) !== proof.uWitness.toLowerCase()) return "uWitness does not follow from the key, c and s";

  const gamma = toPoint(proof.gamma);
  const base = hashToCurve(proof.pk, hashWords(proof.seed, BigInt(blockHash)));
  const [cGamma, sHash] = [gamma.multiplyUnsafe(c), base.multiplyUnsafe(s)];
  if (!cGamma.equals(toPoint(proof.cGammaWitness))) return "cGammaWitness is not c times gamma";
  if (!sHash.equals(toPoint(proof.sHashWitness))) return "it was not made for this seed and block hash";
  // This also refuses two witnesses with the same x, as the contract does.
  if (field.mul(zOfSum(coordinates(cGamma), coordinates(sHash)), proof.zInv) !== 1n)
    return "zInv is not the inverse of z";
  return challenge(base, proof.pk, gamma, cGamma.add(sHash), proof.uWitness) === proof.c
    ? null
    : "c is not its challenge";
}

/** A proof is checked when it is found, and again with the rest of the evidence. */
const flawIn = remembering(findFlaw, (proof, blockHash) => `${Object.entries(proof).join(" ")} ${blockHash}`);

/** Accepts what Chainlink's coordinator accepts. `blockHash` is that of the request's block. */
export function checkProof(proof: VrfProof, blockHash: string): ProofVerdict {
  const flaw = flawIn(proof, blockHash);
  const keyHash = keyHashOf(proof.pk);
  return {
    valid: flaw === null,
    reason: flaw === null ? null : `The VRF proof is invalid: ${flaw}.`,
    word: flaw === null ? firstWordOf(outputSeedOf(proof)) : null,
    keyHash,
    requestId: requestIdOf(keyHash, proof.seed),
  };
}

/** Whether it is a valid proof for this request. A decoy under another key is told without any work on the curve. */
export function provesRequest(proof: VrfProof, blockHash: string, requestId: bigint): boolean {
  return requestIdOf(keyHashOf(proof.pk), proof.seed) === requestId && flawIn(proof, blockHash) === null;
}
