// A JSON-RPC proxy on loopback, which stands for a provider with whatever habits a test gives it.
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { json } from "node:stream/consumers";

/** Never answers. */
export const HANG = Symbol("hang");
/** Closes the connection without an answer. */
export const CUT = Symbol("cut");
/** Closes the connection halfway through an answer. */
export const CUT_MIDWAY = Symbol("cut midway");

export const honest = (call, forward) => forward(call);

export function refusal(code, message, status = 200, headers = {}) {
  return { error: { code, message }, status, headers };
}

/** `behave` for the calls of one method, and honest for the rest. */
export function on(method, behave) {
  return (call, forward) => (call.method === method ? behave(call, forward) : forward(call));
}

/** Passes one method's results through `change(result, params)`. */
export function altering(method, change) {
  return on(method, async (call, forward) => {
    const reply = await forward(call);
    return "result" in reply ? { result: await change(reply.result, call.params) } : reply;
  });
}

/** One behaviour made of several. The first sees a call first, and forwards it to the second. */
export function layered(...behaviours) {
  return behaviours.reduceRight((inner, outer) => (call, forward) => outer(call, (next) => inner(next, forward)));
}

/** Asks the node only once for each call, which speeds up many runs over a chain that stands still. */
export function remembering() {
  const replies = new Map();
  return async (call, forward) => {
    const key = JSON.stringify([call.method, call.params]);
    if (!replies.has(key)) replies.set(key, await forward(call));
    return structuredClone(replies.get(key));
  };
}

function respond(response, id, reply) {
  if (reply === HANG) return;
  if (reply === CUT) return response.destroy();
  if (reply === CUT_MIDWAY) return response.write('{"jsonrpc":"2.0","result":"0x', () => response.destroy());
  const { status = 200, headers = {}, body, ...answer } = reply;
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(body ?? JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}

/**
 * `behave(call, forward)` sees each call as `{method, params, url, headers}`, and `forward(call)` gives the node's
 * `{result}` or `{error}`. It returns one of those or a raw `{body}`, with `status` and `headers` if it likes, or
 * HANG, CUT or CUT_MIDWAY. `calls` lists all that arrived. `close` throws what `behave` threw, if it did.
 */
export async function startProxy(nodeUrl, behave = honest) {
  const [calls, faults] = [[], []];

  async function forward({ method, params }) {
    const request = httpRequest(nodeUrl, { method: "POST", headers: { "content-type": "application/json" } });
    const [response] = await once(request.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })), "response");
    const { result, error } = await json(response);
    return error === undefined ? { result } : { error };
  }

  const server = createServer(async (request, response) => {
    try {
      const { id, method, params } = await json(request);
      const call = { method, params, url: request.url, headers: request.headers };
      calls.push(call);
      respond(response, id, await behave(call, forward));
    } catch (fault) {
      faults.push(fault);
      response.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  function close() {
    server.close().closeAllConnections();
    // To the client, a broken test would look like a broken provider.
    if (faults.length > 0) throw faults[0];
  }
  return { url: `http://127.0.0.1:${server.address().port}`, calls, close };
}

/** Runs `use(proxy)` on a proxy of its own. */
export async function withProxy(nodeUrl, behave, use) {
  const proxy = await startProxy(nodeUrl, behave);
  try {
    return await use(proxy);
  } finally {
    proxy.close();
  }
}
