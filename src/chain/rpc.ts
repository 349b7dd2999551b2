import * as z from "zod/mini";
import { DrawproofError, UnavailableError } from "../errors.js";
import { hideUrls } from "./urls.js";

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

/** No JSON-RPC answer came, for a reason that may pass. */
export class NoAnswerError extends UnavailableError {
  override readonly name = "NoAnswerError";

  constructor(
    readonly trouble: "unreachable" | "slow" | "busy",
    message: string,
    /** How long the node asked to be left alone. */
    readonly retryAfterMs = 0,
  ) {
    super(retryAfterMs > 0 ? `${message} Try again in ${Math.ceil(retryAfterMs / 1_000)} s.` : message);
  }
}

export const hex = z.string().check(z.regex(/^0x[0-9a-f]*$/i), z.toLowerCase());
export const quantity = z.pipe(z.string().check(z.regex(/^0x0*[0-9a-f]{1,13}$/i)), z.transform(Number));

const blockShape = z.object({ number: quantity, hash: hex, timestamp: quantity, gasLimit: quantity });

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

function malformed(method: string): UnavailableError {
  return new UnavailableError(`The node's answer to ${method} is malformed. Try another node.`);
}

function isBytes(value: unknown): boolean {
  return typeof value === "string" && value.length % 2 === 0 && /^0x[0-9a-f]*$/i.test(value);
}

/** One call, whose every failure is a DrawproofError. The result's type is the caller's word, as the protocol has it. */
export async function ask<Result>(rpc: Rpc, method: string, ...params: unknown[]): Promise<Result> {
  try {
    const result = await rpc.request({ method, params });
    // This goes on to ethers' decoder, which takes anything but bytes for a fault of the program's.
    if (method === "eth_call" && !isBytes(result)) throw malformed(method);
    return result as Result;
  } catch (error) {
    if (error instanceof DrawproofError) throw error;
    // Other libraries' providers quote their URL, and so its API key.
    throw new RpcError(method, hideUrls(messageOf(error)), revertDataOf(error));
  }
}

/** As `ask`, for a result that has to be looked at before it is believed. */
export async function askFor<Result>(
  shape: z.ZodMiniType<Result>,
  rpc: Rpc,
  method: string,
  ...params: unknown[]
): Promise<Result> {
  const parsed = shape.safeParse(await ask<unknown>(rpc, method, ...params));
  if (!parsed.success) throw malformed(method);
  return parsed.data;
}

export function getChainId(rpc: Rpc): Promise<number> {
  return askFor(quantity, rpc, "eth_chainId");
}

export async function getBlock(rpc: Rpc, at: number | "latest" | "finalized" = "latest"): Promise<Block> {
  const block = await askFor(z.nullable(blockShape), rpc, "eth_getBlockByNumber", toTag(at), false);
  if (block === null) throw new UnavailableError(`The node does not have block ${at}.`);
  return block;
}

export function getCode(rpc: Rpc, address: string, at: number | "latest" = "latest"): Promise<string> {
  return askFor(hex, rpc, "eth_getCode", address, toTag(at));
}

export async function hasCode(rpc: Rpc, address: string, block?: number): Promise<boolean> {
  return (await getCode(rpc, address, block)) !== "0x";
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
