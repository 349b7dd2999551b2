// How long after its request a round has to be. docs/sources.md has the reasons.
import type { CHAINS } from "../../chain/networks.js";
import type { DrandNetwork } from "./rules/networks.js";

const [ETHEREUM, ROLLUP, FAST_FINALITY] = [1_200, 1_800, 60];

/** In seconds, by chain id. */
const MARGINS: Partial<Record<number, number>> = {
  ...{ 1: ETHEREUM, 11155111: ETHEREUM },
  ...{ 10: ROLLUP, 11155420: ROLLUP, 8453: ROLLUP, 84532: ROLLUP, 1868: ROLLUP, 1946: ROLLUP },
  ...{ 2020: ROLLUP, 202601: ROLLUP, 42161: ROLLUP, 421614: ROLLUP },
  ...{ 56: FAST_FINALITY, 97: FAST_FINALITY, 137: FAST_FINALITY, 80002: FAST_FINALITY },
  ...{ 43114: FAST_FINALITY, 43113: FAST_FINALITY },
} satisfies Record<keyof typeof CHAINS, number>;

/** The adapter's own limit. */
export const MAX_MARGIN = 2 * 86_400;

/** What `deploy` takes unless it is given more, and the least that the verifier accepts. */
export function presetMargin(chainId: number, network: DrandNetwork): number {
  // No margin hides a beacon whose key is public.
  return network === "local" ? 1 : (MARGINS[chainId] ?? FAST_FINALITY);
}
