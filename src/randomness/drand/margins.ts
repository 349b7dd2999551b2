// How long after its request a round has to be. docs/sources.md has the reasons.
import type { CHAINS } from "../../chain/networks.js";
import { type DrandNetwork, PERIOD } from "./rules/networks.js";

const [ETHEREUM, ROLLUP, FAST_FINALITY] = [1_200, 1_800, 60];

/** In seconds, by chain id. */
const MARGINS: Partial<Record<number, number>> = {
  ...{ 1: ETHEREUM, 11155111: ETHEREUM },
  ...{ 10: ROLLUP, 11155420: ROLLUP, 8453: ROLLUP, 84532: ROLLUP, 1868: ROLLUP, 1946: ROLLUP },
  ...{ 2020: ROLLUP, 202601: ROLLUP, 42161: ROLLUP, 421614: ROLLUP },
  ...{ 56: FAST_FINALITY, 97: FAST_FINALITY, 137: FAST_FINALITY, 80002: FAST_FINALITY },
  ...{ 43114: FAST_FINALITY, 43113: FAST_FINALITY },
} satisfies Record<keyof typeof CHAINS, number>;

// The adapter's own limits.
export const MAX_MARGIN = 2 * 86_400;
const MAX_SHARING = 300;

/** The least that `deploy` and the verifier accept. */
export function leastMargin(chainId: number, network: DrandNetwork): number {
  // No margin hides a beacon whose key is public.
  return network === "local" ? 1 : (MARGINS[chainId] ?? FAST_FINALITY);
}

/** A chain with no preset may well be a rollup. */
export function usualMargin(chainId: number, network: DrandNetwork): number {
  return network === "local" || chainId in MARGINS ? leastMargin(chainId, network) : ROLLUP;
}

/** From a request to its round. */
export function longestWait(margin: number): number {
  return margin + Math.min(margin, MAX_SHARING) + PERIOD;
}
