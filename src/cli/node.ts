// The command's way to a node. The tasks get theirs from Hardhat.
import { httpRpc } from "../chain/http.js";
import type { Rpc } from "../chain/rpc.js";
import { withKey } from "../chain/signer.js";
import type { Args } from "../command/flags.js";
import { readKey } from "../command/keys.js";
import { NoNodeError } from "../command/lazy-rpc.js";
import { parseInterval } from "../command/parse.js";
import { InputError } from "../core/errors.js";

function nodeAt(url: string, args: Args): Rpc {
  return httpRpc(url.trim(), { timeoutMs: parseInterval(args, "rpcTimeout", "1h") });
}

/** The variables keep keys out of the shell's history and the list of processes. */
export async function connect(args: Args, withoutNode: string): Promise<Rpc> {
  const { DRAWPROOF_RPC, DRAWPROOF_KEY } = process.env;
  const url = args.rpc ?? DRAWPROOF_RPC;
  if (!url) throw new NoNodeError(withoutNode);
  const node = nodeAt(url, args);
  const key = await readKey(args);
  if (key !== undefined) return withKey(node, key);
  // An empty one is a look-up that failed, and no wish to send from another account.
  if (DRAWPROOF_KEY === "") throw new InputError("The variable DRAWPROOF_KEY is empty. Give it a key, or unset it.");
  return DRAWPROOF_KEY ? withKey(node, DRAWPROOF_KEY) : node;
}
