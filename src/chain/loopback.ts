// JSON-RPC to a development node on this machine, whose answers take less time than `fetch` needs to pass them on.
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { type HttpOptions, rpcOver, type Transport } from "./http.js";
import type { Rpc } from "./rpc.js";

const overNodeHttp: Transport = async (endpoint, { body, ...options }) => {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    // The listener stays, since a failure in mid-answer comes here too, and would end the process without one.
    request(endpoint, options, resolve).on("error", reject).end(body);
  });
  return { status: response.statusCode ?? 0, retryAfter: response.headers["retry-after"], text: await text(response) };
};

/** As `httpRpc`, for a node that this process has started: no TLS, redirect, compression or bound on an answer. */
export function loopbackRpc(url: string, options?: HttpOptions): Rpc {
  return rpcOver(overNodeHttp, url, options);
}
