import { getBlock } from "../../src/chain/rpc.js";

/** A node that has the state of only its last blocks, and answers for older ones with `old`. */
export function withStateOfLast(rpc, blocks, old = () => Promise.reject(new Error("missing trie node"))) {
  return {
    async request(call) {
      const tag = ["eth_getCode", "eth_getTransactionCount"].includes(call.method) ? call.params[1] : "latest";
      return Number(tag) <= (await getBlock(rpc)).number - blocks ? old(call) : rpc.request(call);
    },
  };
}

/** A node with no old state, no block's transactions and by their hash only those that it `keeps`. It lists what it `refused`. */
export function withoutHistory(rpc, keeps = () => false) {
  const refused = [];
  const stateless = withStateOfLast(rpc, 1, (call) => {
    refused.push(call);
    return Promise.reject(new Error("missing trie node"));
  });
  return {
    refused,
    async request(call) {
      const answer = call.params?.[1] === true ? undefined : await stateless.request(call);
      if (answer !== undefined && (call.method !== "eth_getTransactionByHash" || !answer || keeps(answer)))
        return answer;
      refused.push(call);
      return null;
    },
  };
}
