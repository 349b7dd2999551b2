import { DrawproofError, InputError, UnavailableError } from "../errors.js";

/** An EIP-1193 provider, such as Hardhat's, a browser wallet's or `httpRpc`. */
export interface Rpc {
  request(call: { method: string; params?: unknown[] }): Promise<unknown>;
}

export interface Block {
  number: number;
  hash: string;
  timestamp: number;
  gasLimit: number;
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

const HTTP_TIMEOUT_MS = 120_000;

export function toQuantity(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

/** Nodes put revert data in `data`, or in a `data` within it. */
function revertDataOf(error: unknown): string | undefined {
  const data = field(error, "data");
  if (typeof data === "string") return /^0x[0-9a-f]*$/i.test(data) ? data : undefined;
  return data === undefined ? undefined : revertDataOf(data);
}

function messageOf(error: unknown): string {
  const message = field(error, "message");
  return typeof message === "string" ? message : "no reason given";
}

/** One call, whose every failure is a DrawproofError. The result's type is the caller's word, as the protocol has it. */
export async function ask<Result>(rpc: Rpc, method: string, ...params: unknown[]): Promise<Result> {
  try {
    return (await rpc.request({ method, params })) as Result;
  } catch (error) {
    throw error instanceof DrawproofError ? error : new RpcError(method, messageOf(error), revertDataOf(error));
  }
}

export async function getChainId(rpc: Rpc): Promise<number> {
  return Number(await ask<string>(rpc, "eth_chainId"));
}

export async function getBlock(rpc: Rpc, at: number | "latest" = "latest"): Promise<Block> {
  const tag = at === "latest" ? at : toQuantity(at);
  const block = await ask<Record<keyof Block, string> | null>(rpc, "eth_getBlockByNumber", tag, false);
  if (block === null) throw new UnavailableError(`The node does not have block ${at}.`);
  const { number, hash, timestamp, gasLimit } = block;
  return { number: Number(number), hash, timestamp: Number(timestamp), gasLimit: Number(gasLimit) };
}

export async function hasCode(rpc: Rpc, address: string): Promise<boolean> {
  return (await ask<string>(rpc, "eth_getCode", address, "latest")) !== "0x";
}

/** JSON-RPC over HTTP. An API key is usually part of the URL, so errors name the host and nothing more of it. */
export function httpRpc(url: string): Rpc {
  const target = URL.canParse(url) ? new URL(url) : undefined;
  if (target === undefined || !["http:", "https:"].includes(target.protocol)) {
    throw new InputError("The RPC URL must start with http:// or https://.");
  }
  const headers: Record<string, string> = { "content-type": "application/json" };
  const secrets = [target.password, ...target.pathname.split("/"), ...target.searchParams.values()];
  if (target.username !== "" || target.password !== "") {
    headers.authorization = `Basic ${btoa(decodeURIComponent(`${target.username}:${target.password}`))}`;
    target.username = target.password = "";
  }
  const withoutSecrets = (text: string): string =>
    secrets.reduce((rest, secret) => (secret.length < 6 ? rest : rest.replaceAll(secret, "…")), text);

  return {
    async request({ method, params = [] }) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
      const signal = AbortSignal.timeout(HTTP_TIMEOUT_MS);
      const response = await fetch(target, { method: "POST", headers, body, signal }).catch(() => {
        throw new UnavailableError(`The node at ${target.host} cannot be reached. Check the URL, and that it runs.`);
      });
      const reply: unknown = await response.json().catch(() => undefined);
      const error = field(reply, "error");
      if (error != null) throw new RpcError(method, withoutSecrets(messageOf(error)), revertDataOf(error));
      const result = field(reply, "result");
      if (result !== undefined) return result;
      throw new UnavailableError(`${target.host} did not answer as a JSON-RPC node does (HTTP ${response.status}).`);
    },
  };
}
