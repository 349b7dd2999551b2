// Public nodes that the page offers, and asks only when its reader chooses one. docs/page.md names the sources.
import { hostOf } from "./hosts.js";
import { networkName } from "./link.js";

/** The second is run by somebody else than the first. `source` lists the first, if that is the network's own. */
type Listing = [first: string, second: string, source?: string];

/** By chain id, and without https://. */
const LISTINGS: Partial<Record<number, Listing>> = {
  1: ["ethereum-rpc.publicnode.com", "mainnet.gateway.tenderly.co"],
  10: ["mainnet.optimism.io", "optimism-rpc.publicnode.com", "docs.optimism.io"],
  56: ["bsc-dataseed.bnbchain.org", "bsc.nodereal.io", "docs.bnbchain.org"],
  97: ["bsc-testnet-dataseed.bnbchain.org", "bsc-testnet-rpc.publicnode.com", "docs.bnbchain.org"],
  137: ["polygon.drpc.org", "polygon-bor-rpc.publicnode.com"],
  1868: ["rpc.soneium.org", "soneium.drpc.org", "the Superchain registry"],
  1946: ["rpc.minato.soneium.org", "soneium-minato.drpc.org", "the Superchain registry"],
  2020: ["api.roninchain.com/rpc", "ronin.drpc.org", "docs.roninchain.com"],
  8453: ["mainnet.base.org", "base-rpc.publicnode.com", "docs.base.org"],
  42161: ["arb1.arbitrum.io/rpc", "arbitrum-one-rpc.publicnode.com", "docs.arbitrum.io"],
  43113: ["api.avax-test.network/ext/bc/C/rpc", "avalanche-fuji-c-chain-rpc.publicnode.com", "build.avax.network"],
  43114: ["api.avax.network/ext/bc/C/rpc", "avalanche-c-chain-rpc.publicnode.com", "build.avax.network"],
  80002: ["polygon-amoy.drpc.org", "polygon-amoy-bor-rpc.publicnode.com"],
  84532: ["sepolia.base.org", "base-sepolia-rpc.publicnode.com", "docs.base.org"],
  202601: ["saigon-testnet.roninchain.com/rpc", "ronin-saigon.drpc.org", "docs.roninchain.com"],
  421614: ["sepolia-rollup.arbitrum.io/rpc", "arbitrum-sepolia-rpc.publicnode.com", "docs.arbitrum.io"],
  11155111: ["ethereum-sepolia-rpc.publicnode.com", "sepolia.drpc.org"],
  11155420: ["sepolia.optimism.io", "optimism-sepolia.drpc.org", "docs.optimism.io"],
};

export interface PublicNode {
  url: string;
  /** Whose it is, and by whose word, as a sentence. */
  origin: string;
}

export function publicNodesOf(chainId: number | null | undefined): PublicNode[] {
  const [first, second, source] = LISTINGS[chainId ?? 0] ?? [];
  if (first === undefined || second === undefined) return [];
  const [name, own, other] = [networkName(chainId ?? 0), `https://${first}`, `https://${second}`];
  return [
    {
      url: own,
      origin: source
        ? `This is ${name}'s own public node, as ${source} lists it.`
        : `${name} has no public node of its own. This one is run by ${hostOf(own)}.`,
    },
    { url: other, origin: `This public node of ${name} is run by ${hostOf(other)}.` },
  ];
}

/** One that somebody else runs than who runs `rpc`. */
export function otherNodeThan(rpc: string | undefined, chainId: number | null | undefined): PublicNode | undefined {
  return publicNodesOf(chainId).find(({ url }) => hostOf(url) !== hostOf(rpc));
}
