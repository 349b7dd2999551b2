// What evidence holds of Chainlink's part. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { address, count, hash, uint256 } from "../../../core/evidence/fields.js";
import type { VrfSettingsStructOutput } from "../../../generated/contracts/Matchmaker.js";
import type { Coordinates, VrfProof } from "../vrf/proof.js";

export const termsFields = {
  keyHash: hash,
  subscriptionId: uint256,
  callbackGas: count,
  confirmations: count,
  payInNative: z.boolean(),
};

const point = z.tuple([uint256, uint256]);

const proofSchema = z.object({
  pk: point,
  gamma: point,
  c: uint256,
  s: uint256,
  seed: uint256,
  uWitness: address,
  cGammaWitness: point,
  sHashWitness: point,
  zInv: uint256,
});

export const answerSchema = z.nullable(
  z.object({
    blockHash: hash,
    proof: z.nullable(proofSchema),
    /** Only with a false proof: it was the argument of the call to the coordinator, and so is no stranger's decoy. */
    taken: z.optional(z.literal(true)),
  }),
);

export const loggedWordSchema = z.object({
  requestTag: uint256,
  word: z.nullable(uint256),
  requestedIn: count,
  answeredIn: count,
  pending: z.nullable(z.boolean()),
  answer: answerSchema,
});

export type RequestTerms = z.infer<z.ZodMiniObject<typeof termsFields>>;
export type ProofJson = z.infer<typeof proofSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type LoggedWord = z.infer<typeof loggedWordSchema>;
export type WordState = Omit<LoggedWord, "answer">;

export const TERMS = ["keyHash", "subscriptionId", "confirmations", "callbackGas", "payInNative"] as const;

export function termsOf(vrf: VrfSettingsStructOutput): RequestTerms {
  return {
    keyHash: vrf.keyHash,
    subscriptionId: String(vrf.subscriptionId),
    callbackGas: Number(vrf.callbackGas),
    confirmations: Number(vrf.confirmations),
    payInNative: vrf.payInNative,
  };
}

export function proofFromJson(json: ProofJson): VrfProof {
  const point = ([x, y]: [string, string]): Coordinates => [BigInt(x), BigInt(y)];
  return {
    pk: point(json.pk),
    gamma: point(json.gamma),
    c: BigInt(json.c),
    s: BigInt(json.s),
    seed: BigInt(json.seed),
    uWitness: json.uWitness,
    cGammaWitness: point(json.cGammaWitness),
    sHashWitness: point(json.sHashWitness),
    zInv: BigInt(json.zInv),
  };
}
