import type { Rpc } from "../../src/chain/rpc.js";

/** A node that refuses more than 10 blocks a query, as Alchemy's free plan does, and notes each request's method. */
export function cappedNode(node: Rpc): Rpc & { requests: string[] } {
  const requests: string[] = [];
  return {
    requests,
    request(call) {
      requests.push(call.method);
      const { fromBlock, toBlock } = (call.params?.[0] ?? {}) as { fromBlock?: string; toBlock?: string };
      if (call.method !== "eth_getLogs" || Number(toBlock) - Number(fromBlock) < 10) return node.request(call);
      return Promise.reject(new Error("You can make eth_getLogs requests with up to a 10 block range."));
    },
  };
}
