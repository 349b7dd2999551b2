import { expect } from "chai";
import { httpRpc } from "../../src/chain/http.js";
import { loopbackRpc } from "../../src/chain/loopback.js";
import { failureOf } from "../support/process.js";
import { CUT, CUT_MIDWAY, HANG, refusal, withProxy } from "../support/provider-proxy.js";

describe("loopbackRpc", () => {
  const call = { method: "eth_chainId" };
  const endless = { body: "{", headers: { "content-length": 2 } };

  for (const [does, reply, timeoutMs] of [
    ["refuses", refusal(-32_000, "no")],
    ["limits the rate", refusal(429, "slow down", 429, { "retry-after": "2" })],
    ["closes the connection", CUT],
    ["closes it in mid-answer", CUT_MIDWAY],
    ["hangs", HANG, 100],
    ["hangs in mid-answer", endless, 100],
  ]) {
    it(`fails as httpRpc does with a node that ${does}`, () =>
      withProxy(
        undefined,
        () => reply,
        async ({ url }) => {
          const failureBy = (rpcAt) => failureOf(rpcAt(url, { timeoutMs }).request(call));
          expect(await failureBy(loopbackRpc)).to.deep.equal(await failureBy(httpRpc));
        },
      ));
  }
});
