// The command's way to a node. The tasks get theirs from Hardhat.
import { httpRpc } from "../../chain/http.js";
import type { Rpc } from "../../chain/rpc.js";
import { InputError } from "../../errors.js";
import type { Args } from "../flags.js";
import { parseAddress, parseDuration, parseUint, required } from "../parse.js";
import type { Target } from "./verify.js";

const MAX_TIMEOUT_SECONDS = 3_600;

export function nodeAt(url: string, args: Args): Rpc {
  const seconds = parseDuration(args, "rpcTimeout");
  if (seconds === 0 || (seconds ?? 0) > MAX_TIMEOUT_SECONDS)
    throw new InputError("--rpc-timeout must be from 1s to 1h.");
  return httpRpc(url.trim(), { timeoutMs: seconds && seconds * 1_000 });
}

/** The variable keeps an API key out of the shell's history and the list of processes. */
export function targetOf(args: Args, usage: string): Target {
  const url = args.rpc ?? process.env.DRAWPROOF_RPC;
  if (!url) throw new InputError(usage);
  const address = required("address", parseAddress(args, "address"));
  return { rpc: nodeAt(url, args), address, day: () => required("day", parseUint(args, "day")) };
}
