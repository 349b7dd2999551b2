// How public providers refuse eth_getLogs. The larger caps are scaled down, so that a small chain reaches them.
import { toQuantity } from "../../src/chain/rpc.js";
import { on, refusal } from "./provider-proxy.js";

const MOST_LOGS = 8;
const MOST_BLOCKS = 40;

function rangeCap(most, refuse) {
  return on("eth_getLogs", (call, forward) => {
    const [from, to] = [Number(call.params[0].fromBlock), Number(call.params[0].toBlock)];
    if (to - from < most) return forward(call);
    return refuse(`[${toQuantity(from)}, ${toQuantity(from + most - 1)}]`, to - from + 1);
  });
}

function resultCap(refuse) {
  return on("eth_getLogs", async (call, forward) => {
    const reply = await forward(call);
    if (!(reply.result?.length > MOST_LOGS)) return reply;
    return refuse(`[${call.params[0].fromBlock}, ${reply.result[MOST_LOGS - 1].blockNumber}]`);
  });
}

export const alchemyFree = rangeCap(10, (range) =>
  refusal(
    -32600,
    "Under the Free tier plan, you can make eth_getLogs requests with up to a 10 block range. Based on your " +
      `parameters, this block range should work: ${range}. Upgrade to PAYG for expanded block range.`,
    400,
  ),
);

export const quickNode = rangeCap(5, () =>
  refusal(-32615, "eth_getLogs is limited to a 5 range, upgrade from discover plan to increase the limit", 413),
);

export const infuraResults = resultCap((range) =>
  refusal(-32005, `query returned more than 10000 results. Try with this block range ${range}.`),
);

export const CAPPED_PROVIDERS = {
  "Alchemy's free plan": alchemyFree,
  "Alchemy's cap on a response's size": resultCap((range) =>
    refusal(
      -32602,
      "Log response size exceeded. You can make eth_getLogs requests with up to a 2K block range and no limit on " +
        "the response size, or you can request any block range with a cap of 10K logs in the response. Based on " +
        `your parameters and the response size limit, this block range should work: ${range}`,
      400,
    ),
  ),
  "Infura's cap on results": infuraResults,
  "Infura's cap on the range": rangeCap(MOST_BLOCKS, (_, blocks) =>
    refusal(-32602, `range ${blocks} exceeds limit of ${MOST_BLOCKS}`),
  ),
  QuickNode: quickNode,
  "a cap on the range that is not stated": rangeCap(MOST_BLOCKS, () => refusal(-32000, "block range too large")),
  "a cap on matched logs": resultCap(() => refusal(-32000, `logs matched by query exceeds limit of ${MOST_LOGS}`)),
  "a cap that says to try again": resultCap(() => refusal(-32008, "Response is too big, try again with fewer blocks")),
  "a gateway that times out on wide ranges": rangeCap(MOST_BLOCKS, () => ({ status: 504, body: "Gateway Timeout" })),
};

/** geth or reth, without the logs and receipts before block `oldest`. */
export function prunedBefore(oldest) {
  return (call, forward) => {
    const block = { eth_getLogs: call.params[0]?.fromBlock, eth_getBlockReceipts: call.params[0] }[call.method];
    return Number(block) < oldest ? refusal(4444, "pruned history unavailable") : forward(call);
  };
}

/** Not every development node has this method. */
export const withBlockReceipts = on("eth_getBlockReceipts", async ({ params: [block] }, forward) => {
  const { transactions } = (await forward({ method: "eth_getBlockByNumber", params: [block, false] })).result;
  const receiptOf = async (hash) => (await forward({ method: "eth_getTransactionReceipt", params: [hash] })).result;
  return { result: await Promise.all(transactions.map(receiptOf)) };
});
