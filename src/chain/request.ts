// A provider, a single request to it, and the ways in which that fails.
import { DrawproofError, type Problem, UnavailableError } from "../core/errors.js";
import { hideUrls } from "./urls.js";

/** An EIP-1193 provider, such as Hardhat's or `httpRpc`. `toRpc` makes one of any `Provider`. */
export interface Rpc {
  request(call: { method: string; params?: unknown[] }): Promise<unknown>;
}

/** The node answered with an error. */
export class RpcError extends UnavailableError {
  override readonly name = "RpcError";

  constructor(
    method: string,
    readonly reason: string,
    /** What a contract reverted with, if that was the error. */
    readonly revertData: string | undefined,
  ) {
    super(`The node could not answer ${method}: ${reason.slice(0, 300)}`);
  }
}

export const UNREACHABLE: Problem = { code: "unreachable", advice: "Check the URL, and that the server runs." };

/** No JSON-RPC answer came, for a reason that may pass. */
export class NoAnswerError extends UnavailableError {
  override readonly name = "NoAnswerError";

  constructor(
    readonly trouble: "unreachable" | "slow" | "busy",
    message: string,
    /** How long the node asked to be left alone. */
    readonly retryAfterMs = 0,
  ) {
    super(
      retryAfterMs > 0 ? `${message} Try again in ${Math.ceil(retryAfterMs / 1_000)} s.` : message,
      trouble === "unreachable" ? UNREACHABLE : {},
    );
  }
}

/** The provider turned the request away, so it had no effect. */
export class RateLimitError extends NoAnswerError {
  constructor(message: string, retryAfterMs: number) {
    super("busy", message, retryAfterMs);
  }
}

/** A server closes a connection that is idle, and a process that was busy learns it only by using that connection. */
export class CutError extends NoAnswerError {
  constructor(message: string) {
    super("unreachable", message);
  }
}

const wrapped = new WeakMap<Rpc, Rpc>();

/** A provider that works through `inner`, and shares what is known of the node behind it. */
export function wrapping(inner: Rpc, request: Rpc["request"]): Rpc {
  const outer = { request };
  wrapped.set(outer, nodeOf(inner));
  return outer;
}

/** The provider at the bottom of all wrappers. */
export function nodeOf(rpc: Rpc): Rpc {
  return wrapped.get(rpc) ?? rpc;
}

export function toQuantity(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}

export function toTag(block: number | string): string {
  return typeof block === "number" ? toQuantity(block) : block;
}

export function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

/** Nodes put revert data in `data`, or in a `data` within it. */
export function revertDataOf(error: unknown): string | undefined {
  const data = field(error, "data");
  if (typeof data === "string") return /^0x[0-9a-f]*$/i.test(data) ? data : undefined;
  return data === undefined ? undefined : revertDataOf(data);
}

export function messageOf(error: unknown): string {
  const message = typeof error === "string" ? error : field(error, "message");
  return typeof message === "string" ? message : "no reason given";
}

export function malformed(method: string): UnavailableError {
  return new UnavailableError(`The node's answer to ${method} is malformed. Try another node.`);
}

const CUT: unknown[] = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];

/** Whether another library's error comes from a connection that the server closed. */
export function wasCut(error: unknown): boolean {
  return error !== undefined && (CUT.includes(field(error, "code")) || wasCut(field(error, "cause")));
}

/** Where libraries keep what the node said: viem in `cause`, ethers in `info.error` or `error`, wallets in `data`. */
const WRAPPERS = ["cause", "info", "error", "data", "originalError"];

/** The JSON-RPC errors in a library's error, the innermost first. */
function errorsWithin(error: unknown, depth = 6): unknown[] {
  if (depth === 0 || typeof error !== "object") return [];
  const inner = WRAPPERS.flatMap((name) => errorsWithin(field(error, name), depth - 1));
  const isOne = typeof field(error, "code") === "number" && typeof field(error, "message") === "string";
  return isOne ? [...inner, error] : inner;
}

/** The ways in which viem and ethers say that no answer came. */
function silenceOf(error: unknown): NoAnswerError | undefined {
  const [name, code] = [field(error, "name"), field(error, "code")];
  const status = field(error, "status") ?? field(field(error, "response"), "statusCode");
  if (status === 429) return new RateLimitError("The node is limiting the rate of requests.", 0);
  if (name === "TimeoutError" || code === "TIMEOUT")
    return new NoAnswerError("slow", "The node did not answer in time.");
  if (name !== "HttpRequestError" && code !== "SERVER_ERROR") return undefined;
  if (typeof status !== "number") return new NoAnswerError("unreachable", "The node cannot be reached.");
  return status >= 500 ? new NoAnswerError("busy", `The node failed with HTTP ${status}.`) : undefined;
}

/** The request as it is, once. Every failure is a DrawproofError. */
export async function askOnce(rpc: Rpc, method: string, params: unknown[]): Promise<unknown> {
  try {
    return await rpc.request({ method, params });
  } catch (error) {
    if (error instanceof DrawproofError) throw error;
    if (wasCut(error)) throw new CutError("The node closed the connection.");
    // The node's own words count: ethers calls every failed call a revert, also one that met a rate limit.
    const errors = [...errorsWithin(error), error];
    const revertData = errors.map(revertDataOf).find((data) => data !== undefined);
    // Other libraries' providers quote their URL, and so its API key.
    throw silenceOf(error) ?? new RpcError(method, hideUrls(messageOf(errors[0])), revertData);
  }
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
