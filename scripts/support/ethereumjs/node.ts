// A JSON-RPC node on EthereumJS, on loopback: a second EVM, and one that has Amsterdam's prices.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { parseEther } from "ethers";
import type { EmbeddedChain } from "../../../src/chain/anvil.js";
import { loopbackRpc } from "../../../src/chain/loopback.js";
import { ask, toQuantity } from "../../../src/chain/rpc.js";
import { Chain, type Rules } from "./chain.js";
import type { Hardfork } from "./machine.js";
import { ACCOUNT, type Methods, methodsOf } from "./methods.js";
import { asRefusal, Refusal } from "./refusal.js";

export interface EthereumJsNode extends EmbeddedChain {
  forkToAmsterdam(): Promise<void>;
}

interface Request {
  id: unknown;
  method: string;
  params?: never[];
}

/** Ethereum's blocks under Osaka, and geth's default cap on a simulation. */
const USUAL_RULES = { blockGasLimit: 60_000_000, rpcGasCap: 50_000_000, cap: "enforced" } as const;

/** The EVM runs in this process, and lets no timer or socket have a turn meanwhile. */
const PATIENCE_MS = 600_000;

async function answer(methods: Methods, { id, method, params = [] }: Request): Promise<object> {
  try {
    const serve = methods[method];
    if (serve === undefined) throw new Refusal(`the method ${method} does not exist/is not available`, -32601);
    return { jsonrpc: "2.0", id, result: (await serve(...params)) ?? null };
  } catch (error) {
    const { code, message, data } = asRefusal(error);
    return { jsonrpc: "2.0", id, error: { code, message, data } };
  }
}

export async function startEthereumJs(
  hardfork: Hardfork,
  rules: Partial<Omit<Rules, "hardfork">> = {},
): Promise<EthereumJsNode> {
  const methods = methodsOf(await Chain.start({ ...USUAL_RULES, ...rules, hardfork }));
  // One request at a time, since all of them work on the one state.
  let turn = Promise.resolve({});
  const inTurn = (request: Request): Promise<object> => (turn = turn.then(() => answer(methods, request)));
  const server = createServer({ keepAliveTimeout: PATIENCE_MS }, (request, response) => {
    (json(request) as Promise<Request | Request[]>)
      .then((body): Promise<object> => (Array.isArray(body) ? Promise.all(body.map(inTurn)) : inTurn(body)))
      .then(
        (reply) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply)),
        () => response.writeHead(400).end(),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const rpc = loopbackRpc(url, { timeoutMs: PATIENCE_MS });
  await ask(rpc, "hardhat_setBalance", ACCOUNT, toQuantity(parseEther("10000")));
  return {
    url,
    rpc,
    forkToAmsterdam: () => ask(rpc, "dev_forkToAmsterdam"),
    stop() {
      server.close().closeAllConnections();
    },
  };
}
