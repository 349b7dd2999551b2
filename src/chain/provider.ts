// The providers of other libraries.
import { InputError } from "../core/errors.js";
import { field, type Rpc } from "./request.js";

/**
 * Whatever reaches a node: an EIP-1193 provider such as `window.ethereum`, a viem client, or an ethers provider that has
 * `send`. The second form takes any `request`, since viem's type lists its methods and so refuses a plain string.
 */
export type Provider =
  Rpc | { request(call: never): Promise<unknown> } | { send(method: string, params: unknown[]): Promise<unknown> };

/** One for each provider, since what is known of a node is kept by its `Rpc`. */
const adapters = new WeakMap<object, Rpc>();

function has<Name extends string>(value: unknown, name: Name): value is Record<Name, (...args: unknown[]) => unknown> {
  return typeof field(value, name) === "function";
}

/** A provider as an `Rpc`, for a field such as an account's. Functions take the provider as it is. */
export function toRpc(provider: Provider): Rpc {
  const given: unknown = provider;
  if (has(given, "request")) return given as Rpc;
  if (!has(given, "send"))
    throw new InputError(
      "The provider has neither `request` nor `send`. Give a wallet's provider, a viem client, an ethers JsonRpcProvider or BrowserProvider, or httpRpc(url).",
    );
  const rpc = adapters.get(given) ?? { request: async ({ method, params = [] }) => await given.send(method, params) };
  adapters.set(given, rpc);
  return rpc;
}
