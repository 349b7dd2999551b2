export interface Chain {
  name: string;
  currency: string;
  /** How many blocks an oracle should wait before it answers. docs/networks.md has the reasons. */
  confirmations: number;
  /** The chain's pools refuse a lower tip, though a node may suggest one. */
  leastTipGwei?: number;
}

/** By chain id. */
export const CHAINS = {
  1: { name: "Ethereum", currency: "ETH", confirmations: 12 },
  10: { name: "OP Mainnet", currency: "ETH", confirmations: 60 },
  56: { name: "BNB Chain", currency: "BNB", confirmations: 20 },
  97: { name: "BNB Chain Testnet", currency: "BNB", confirmations: 20 },
  137: { name: "Polygon", currency: "POL", confirmations: 32, leastTipGwei: 25 },
  1868: { name: "Soneium", currency: "ETH", confirmations: 60 },
  1946: { name: "Soneium Minato", currency: "ETH", confirmations: 60 },
  2020: { name: "Ronin", currency: "RON", confirmations: 60, leastTipGwei: 20 },
  8453: { name: "Base", currency: "ETH", confirmations: 60 },
  42161: { name: "Arbitrum One", currency: "ETH", confirmations: 20 },
  43113: { name: "Avalanche Fuji", currency: "AVAX", confirmations: 3 },
  43114: { name: "Avalanche", currency: "AVAX", confirmations: 3 },
  80002: { name: "Polygon Amoy", currency: "POL", confirmations: 32, leastTipGwei: 25 },
  84532: { name: "Base Sepolia", currency: "ETH", confirmations: 60 },
  202601: { name: "Ronin Saigon", currency: "RON", confirmations: 60, leastTipGwei: 20 },
  421614: { name: "Arbitrum Sepolia", currency: "ETH", confirmations: 20 },
  11155111: { name: "Sepolia", currency: "ETH", confirmations: 12 },
  11155420: { name: "OP Sepolia", currency: "ETH", confirmations: 60 },
} satisfies Record<number, Chain>;

export function chainOf(chainId: number): Chain | undefined {
  return (CHAINS as Partial<Record<number, Chain>>)[chainId];
}

/** As "Base (chain 8453)". */
export function nameOfChain(chainId: number): string {
  const name = chainOf(chainId)?.name;
  return name === undefined ? `chain ${chainId}` : `${name} (chain ${chainId})`;
}
