import { ask, type Rpc, toQuantity } from "./rpc.js";

/** A log as the node gave it, with all hex in lower case. */
export interface Log {
  address: string;
  blockNumber: number;
  logIndex: number;
  transactionHash: string;
  topics: string[];
  data: string;
}

type RpcLog = Omit<Log, "blockNumber" | "logIndex"> & { blockNumber: string; logIndex: string; removed?: boolean };

export function inChainOrder(a: Log, b: Log): number {
  return a.blockNumber - b.blockNumber || a.logIndex - b.logIndex;
}

/** One block's logs from these contracts, in order. The contracts record their blocks, so nothing is scanned. */
export async function getBlockLogs(rpc: Rpc, block: number, addresses: readonly string[]): Promise<Log[]> {
  const filter = { address: addresses, fromBlock: toQuantity(block), toBlock: toQuantity(block) };
  const logs = await ask<RpcLog[]>(rpc, "eth_getLogs", filter);
  return logs
    .filter(({ removed }) => removed !== true)
    .map((log) => ({
      address: log.address.toLowerCase(),
      blockNumber: Number(log.blockNumber),
      logIndex: Number(log.logIndex),
      transactionHash: log.transactionHash.toLowerCase(),
      topics: log.topics.map((topic) => topic.toLowerCase()),
      data: log.data.toLowerCase(),
    }))
    .sort(inChainOrder);
}
