// What evidence and reports hold of any source. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { address, bytes } from "../../core/evidence/fields.js";

export const oracleFields = {
  coordinator: address,
  /** Only where a DrandAdapter of a known build stands at that address. */
  adapterCode: z.optional(bytes),
};

export type OracleAddress = z.infer<z.ZodMiniObject<typeof oracleFields>>;

/** A coordinator that the user vouches for: under one key or, if none is given, under any. */
export interface TrustedOracle {
  coordinator: string;
  keyHash?: string;
}

/** Who gave a word. */
export interface OracleReport {
  /** `chainlink` if Chainlink publishes both the coordinator and the key for this chain, and `drand` for quicknet. */
  kind: "chainlink" | "drand" | "local" | "unknown";
  /** Whether the user named it as trusted. */
  trusted: boolean;
  coordinator: string;
  keyHash: string;
  /** Only for a DrandAdapter: its margin in seconds, the round that the request fixed, and whether the chain has a preset. */
  beacon?: { margin: number; round: number | null; isChainKnown: boolean };
}

export function isTrusted(named: TrustedOracle | undefined, coordinator: string, keyHash: string): boolean {
  return named?.coordinator.toLowerCase() === coordinator && (named.keyHash?.toLowerCase() ?? keyHash) === keyHash;
}
