import { InputError, UnavailableError } from "../core/errors.js";
import { jsonIfAny } from "../core/json.js";
import { namesACap } from "./retry.js";
import {
  CutError,
  field,
  messageOf,
  NoAnswerError,
  RateLimitError,
  revertDataOf,
  type Rpc,
  RpcError,
  wasCut,
} from "./request.js";
import { basicCredentials, hideSecrets, publicHost } from "./urls.js";

/** How `httpRpc` talks to its node. */
export interface HttpOptions {
  /** How long one request may take. The default is 30 seconds. */
  timeoutMs?: number;
  /** Is told the size of each part of a reply as it arrives. */
  onBytes?: (bytes: number) => void;
}

/** Far above the logs of a full block. */
const MAX_REPLY_BYTES = 256 * 2 ** 20;

/** A gateway's own time-out, which a smaller query may avoid. */
const TIMED_OUT = [408, 504, 524];
/** The gateway could not reach its node, whatever JSON it wraps that in. */
const NO_NODE_BEHIND = [502, 503, ...TIMED_OUT];

/** Undefined if it is too large. */
export async function readText(
  { body }: Response,
  maxBytes = MAX_REPLY_BYTES,
  onBytes?: HttpOptions["onBytes"],
): Promise<string | undefined> {
  if (body === null) return "";
  const [reader, decoder] = [(body as ReadableStream<Uint8Array>).getReader(), new TextDecoder()];
  let [text, size] = ["", 0];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    onBytes?.(part.value.length);
    if (size > maxBytes) {
      await reader.cancel();
      return undefined;
    }
    text += decoder.decode(part.value, { stream: true });
  }
  return text;
}

/** An HTTP response. Its text is undefined if it is too large. */
interface Answer {
  status: number;
  retryAfter: string | undefined;
  text: string | undefined;
}

/** Makes one HTTP request. */
export type Transport = (
  endpoint: URL,
  request: { method: "POST"; headers: Record<string, string>; body: string; signal: AbortSignal },
) => Promise<Answer>;

function overFetch({ onBytes }: HttpOptions): Transport {
  return async (endpoint, request) => {
    const response = await fetch(endpoint, request);
    const retryAfter = response.headers.get("retry-after") ?? undefined;
    return { status: response.status, retryAfter, text: await readText(response, MAX_REPLY_BYTES, onBytes) };
  };
}

function replyIn({ text }: Answer): unknown {
  return text === undefined ? { error: { message: "the response is too large" } } : jsonIfAny(text);
}

/** The header is in seconds, or a date. */
export function retryAfterMs({ retryAfter: value = "" }: { retryAfter?: string }): number {
  return (/^[\d.]+$/.test(value) ? Number(value) * 1_000 : Date.parse(value) - Date.now()) || 0;
}

/** JSON-RPC over HTTP, a request at a time: some providers refuse batches. No error shows the URL's API key. */
export function httpRpc(url: string, options: HttpOptions = {}): Rpc {
  return rpcOver(overFetch(options), url, options);
}

/** `httpRpc`, by any means of making its requests. */
export function rpcOver(transport: Transport, url: string, { timeoutMs = 30_000 }: HttpOptions = {}): Rpc {
  const target = URL.canParse(url) ? new URL(url) : undefined;
  if (target === undefined || !["http:", "https:"].includes(target.protocol)) {
    throw new InputError("The RPC URL must start with http:// or https://.");
  }
  const credentials = basicCredentials(target);
  const headers = { "content-type": "application/json", ...(credentials && { authorization: `Basic ${credentials}` }) };
  const node = `The node at ${publicHost(target)}`;
  const endpoint = new URL(target);
  endpoint.username = endpoint.password = "";

  async function post(body: string): Promise<Answer> {
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      return await transport(endpoint, { method: "POST", headers, body, signal });
    } catch (error) {
      if (signal.aborted) throw new NoAnswerError("slow", `${node} did not answer within ${timeoutMs / 1_000} s.`);
      const message = `${node} cannot be reached. Check the URL, and that it runs.`;
      throw wasCut(error) ? new CutError(message) : new NoAnswerError("unreachable", message);
    }
  }

  return {
    async request({ method, params = [] }) {
      const response = await post(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
      const [{ status }, reply] = [response, replyIn(response)];
      const [error, result] = [field(reply, "error"), field(reply, "result")];
      if (status === 429 || field(error, "code") === 429) {
        throw new RateLimitError(`${node} is limiting the rate of requests.`, retryAfterMs(response));
      }
      if (status === 402 || field(error, "code") === 402)
        throw new UnavailableError(
          `${node} wants payment: the API key's quota is used up. Raise it, or use another node.`,
        );
      if (error != null) {
        const refusal = new RpcError(method, hideSecrets(messageOf(error), target), revertDataOf(error));
        if (!NO_NODE_BEHIND.includes(status) || namesACap(refusal)) throw refusal;
      } else if (result !== undefined) return result;
      if (status === 413) throw new RpcError(method, "the response is too large", undefined);
      if (status >= 500 || TIMED_OUT.includes(status)) {
        const trouble = TIMED_OUT.includes(status) ? "slow" : "busy";
        throw new NoAnswerError(trouble, `${node} failed with HTTP ${status}.`, retryAfterMs(response));
      }
      if ([401, 403].includes(status))
        throw new UnavailableError(`${node} refuses with HTTP ${status}. Check the API key.`);
      throw new UnavailableError(`${node} did not answer as a JSON-RPC node does (HTTP ${status}).`);
    },
  };
}
