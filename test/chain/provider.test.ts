import { expect } from "chai";
import { BrowserProvider, JsonRpcProvider } from "ethers";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createClient, custom, http } from "viem";
import { toRpc } from "../../src/chain/provider.js";
import { askOnce, RateLimitError } from "../../src/chain/request.js";
import { isDown } from "../../src/chain/retry.js";

const KEY = "a-secret-api-key";

describe("the providers of other libraries", () => {
  let server, url, reply;

  before(async () => {
    server = createServer(async (request, response) => {
      const { id } = await json(request);
      const { status = 200, ...answer } = reply;
      const body = status === 200 ? JSON.stringify({ jsonrpc: "2.0", id, ...answer }) : "No.";
      response.writeHead(status, { "content-type": status === 200 ? "application/json" : "text/plain" }).end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}/${KEY}`;
  });
  after(() => server.close().closeAllConnections());

  /** As MetaMask does, it puts the node's error inside one of its own. */
  const wallet = {
    async request() {
      if (reply.error) throw { code: -32603, message: "Internal JSON-RPC error.", data: reply.error };
      return reply.result;
    },
  };
  const overHttp = {
    viem: () => createClient({ transport: http(url, { retryCount: 0 }) }),
    ethers: () => new JsonRpcProvider(url, 1, { staticNetwork: true }),
  };
  const overWallet = {
    "a wallet": () => wallet,
    "viem on a wallet": () => createClient({ transport: custom(wallet, { retryCount: 0 }) }),
    "ethers on a wallet": () => new BrowserProvider(wallet, 1, { staticNetwork: true }),
  };
  const call = (provider) =>
    askOnce(toRpc(provider), "eth_call", [{ to: `0x${"1".repeat(40)}`, data: "0x" }, "latest"]).catch((error) => error);

  for (const [name, make] of Object.entries({ ...overHttp, ...overWallet }))
    it(`${name} gives the node's result, its revert data and its own words`, async () => {
      const provider = make();
      expect(toRpc(provider)).to.equal(toRpc(provider));
      reply = { result: "0x01" };
      expect(await call(provider)).to.equal("0x01");
      reply = { error: { code: 3, message: "execution reverted", data: "0x12345678" } };
      expect(await call(provider)).to.include({ reason: "execution reverted", revertData: "0x12345678" });
      for (const [code, message] of [
        [-32000, "header not found"],
        [-32005, "rate limit exceeded"],
      ]) {
        reply = { error: { code, message } };
        expect(await call(provider)).to.include({ reason: message, revertData: undefined });
      }
    });

  for (const [name, make] of Object.entries(overHttp))
    it(`${name} tells a gateway that is down from a refusal, and shows no key`, async () => {
      for (const status of [503, 401]) {
        reply = { status };
        const error = await call(make());
        expect(isDown(error)).to.equal(status === 503);
        expect(error.message).to.include(String(status)).and.not.to.include(KEY);
      }
    });

  it("viem's HTTP 429 is a rate limit", async () => {
    reply = { status: 429 };
    expect(await call(overHttp.viem())).to.be.instanceOf(RateLimitError);
  });
});
