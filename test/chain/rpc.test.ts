import { expect } from "chai";
import { once } from "node:events";
import { createServer } from "node:http";
import { withRetries } from "../../src/chain/retry.js";
import { getChainId, NoAnswerError } from "../../src/chain/rpc.js";
import { httpRpc, InputError, UnavailableError } from "../../src/index.js";
import { failureOf } from "../support/process.js";
import { refusal, withProxy } from "../support/provider-proxy.js";

const KEY = "s3cr3t-api-key";

describe("JSON-RPC over HTTP", () => {
  const replies = {
    "quotes the key": [
      (request) => JSON.stringify({ error: { code: -32000, message: `bad key in ${request.url}` } }),
      /bad key in/,
    ],
    "is a web page": [() => "<html>Sign in</html>", /did not answer as a JSON-RPC node/],
    "has gone": [undefined, /cannot be reached/],
  };
  for (const [behaviour, [reply, message]] of Object.entries(replies)) {
    it(`names the cause and never the key when the server ${behaviour}`, async () => {
      const server = createServer((request, response) => response.end(reply(request))).listen(0, "127.0.0.1");
      await once(server, "listening");
      const url = `http://user:${KEY}@127.0.0.1:${server.address().port}/v2/${KEY}?apikey=${KEY}`;
      if (reply === undefined) server.close();
      const error = await failureOf(getChainId(httpRpc(url)));
      server.close().closeAllConnections();
      expect(error).to.be.instanceOf(UnavailableError);
      expect(error.message).to.match(message).and.not.contain(KEY);
    });
  }

  for (const [form, userinfo, path, quoted] of [
    ["in another case", "", "/AbCdEf123", "abcdef123"],
    ["decoded", "", "/?key=ab%2Bcd%2Fef", "ab+cd/ef"],
    ["encoded", "", "/?key=ab+cd/ef=", "ab%2Bcd%2Fef%3D"],
    ["as the header that carried it", "me:pass-word@", "/", btoa("me:pass-word")],
    ["though it is short", "me:pw1@", "/", "pw1"],
    ["though its parameter is short", "", "/?key=k1", "k1"],
  ]) {
    it(`hides a key that the server quotes ${form}`, () =>
      withProxy(
        null,
        () => refusal(-32000, `the key ${quoted} has expired`),
        async ({ url }) => {
          const { message } = await failureOf(getChainId(httpRpc(url.replace("//", `//${userinfo}`) + path)));
          expect(message).to.match(/: the key … has expired$/);
        },
      ));
  }

  it("hides the URL in the errors of a provider that the caller brings", async () => {
    const provider = {
      request: () => Promise.reject(new Error(`HTTP request failed. URL: http://127.0.0.1/v2/${KEY}`)),
    };
    expect((await failureOf(getChainId(provider))).message)
      .to.contain("request failed")
      .and.not.contain(KEY);
  });

  it("doubles its pauses, waits longer where the node says so, and shows the long waits", async () => {
    const told = [0, 0, 5_000, 0];
    const node = {
      request: async () => (told.length > 0 ? Promise.reject(new NoAnswerError("busy", "Busy.", told.shift())) : "0x1"),
    };
    const [pauses, shown, { setTimeout }] = [[], [], globalThis];
    globalThis.setTimeout = (wake, pause) => (pauses.push(pause), wake());
    try {
      await getChainId(withRetries(node, { onProgress: ({ stage, done }) => shown.push(`${stage} ${done}`) }));
    } finally {
      globalThis.setTimeout = setTimeout;
    }
    expect(pauses).to.deep.equal([250, 500, 5_000, 2_000]);
    expect(shown).to.deep.equal(["Waiting for the node 2", "Waiting for the node 3"]);
  });

  it("refuses what is not an HTTP URL, without repeating it", () => {
    for (const url of [`wss://127.0.0.1/${KEY}`, KEY])
      expect(() => httpRpc(url)).to.throw(InputError, /^The RPC URL must start with [^3]*$/);
  });
});
