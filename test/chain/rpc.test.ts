import { expect } from "chai";
import { once } from "node:events";
import { createServer } from "node:http";
import { getChainId } from "../../src/chain/rpc.js";
import { httpRpc, InputError, UnavailableError } from "../../src/index.js";
import { failureOf } from "../support/process.js";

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

  it("refuses what is not an HTTP URL, without repeating it", () => {
    for (const url of [`wss://127.0.0.1/${KEY}`, KEY])
      expect(() => httpRpc(url)).to.throw(InputError, /^The RPC URL must start with [^3]*$/);
  });
});
