import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import type { NetworkConnection } from "hardhat/types/network";
import { CutError, field, NoAnswerError, type Rpc, wasCut } from "../src/chain/rpc.js";
import { walletOf, withKey } from "../src/chain/signer.js";
import { namingMined } from "../src/chain/trail.js";
import { hideSecrets } from "../src/chain/urls.js";
import { needsNode, type Command } from "../src/command/command.js";
import type { Context } from "../src/command/context.js";
import type { Args } from "../src/command/flags.js";
import { readKey } from "../src/command/keys.js";
import { lazyRpc, NoNodeError } from "../src/command/lazy-rpc.js";
import type { Output } from "../src/command/run.js";
import { InputError } from "../src/core/errors.js";
import type { OnProgress } from "../src/core/progress.js";

function asInputError(error: unknown): never {
  throw new InputError(error instanceof Error ? error.message.replaceAll("\n", " ") : "The network is unknown.");
}

/** Hardhat passes on a broken connection, or a gateway's own failure, under the code -1. */
function isHttpFailure(error: Error): boolean {
  return (
    field(error, "code") === -1 && error.cause !== undefined && Number(field(error.cause, "statusCode") ?? 500) >= 500
  );
}

/** Hardhat's own errors about a connection may quote its URL, and so an API key. A node's answer has a numeric code. */
function guarded(provider: Rpc, networkName: string, url: URL): Rpc {
  return {
    request: (call) =>
      provider.request(call).catch((error: unknown) => {
        if (error instanceof Error && typeof field(error, "code") === "number" && !isHttpFailure(error))
          throw Object.assign(new Error(hideSecrets(error.message, url)), { data: field(error, "data") });
        const hint = networkName === "localhost" ? "Start one with `npx hardhat node`." : "Check its URL.";
        const message = `No node answered on the network ${networkName}. ${hint}`;
        throw wasCut(error) ? new CutError(message) : new NoAnswerError("unreachable", message);
      }),
  };
}

async function rpcOf({ networkName, networkConfig, provider }: NetworkConnection, args: Args): Promise<Rpc> {
  if (networkConfig.type !== "http")
    throw new NoNodeError("This chain would end with the task. Run `npx hardhat node`, and add --network localhost.");
  // A key that is missing or malformed would otherwise fail the first request, and look like a node that is down.
  const { accounts } = networkConfig;
  const named = await readKey(args);
  const keys = named === undefined ? [] : [named];
  for (const key of named === undefined && Array.isArray(accounts) ? accounts : [])
    keys.push(walletOf(await key.get().catch(asInputError)).privateKey);
  const node = guarded(provider, networkName, new URL(await networkConfig.url.getUrl()));
  // Hardhat would sign too, but then a transaction whose answer is lost has no known hash.
  return keys[0] === undefined ? node : withKey(node, keys[0]);
}

async function startChain(hre: HardhatRuntimeEnvironment): ReturnType<Context["startChain"]> {
  const connection = await hre.network.create("default");
  return { rpc: connection.provider, stop: () => connection.close() };
}

/** Performs a command as a task, on the network that `--network` names. */
export async function perform(
  command: Command,
  args: Args,
  hre: HardhatRuntimeEnvironment,
  onProgress: OnProgress,
): Promise<Output> {
  let connection: NetworkConnection | undefined;
  const connect = async (): Promise<Rpc> => rpcOf((connection = await hre.network.create().catch(asInputError)), args);
  try {
    const operand = command.operand && (field(args, command.operand.name) as string | undefined);
    const rpc = needsNode(command, args, operand) ? await connect() : lazyRpc(connect);
    const namesNode = (hre.globalOptions.network as string | undefined) !== undefined;
    const context = {
      rpc,
      namesNode,
      startChain: () => startChain(hre),
      project: hre.config.paths.root,
      args,
      onProgress,
    };
    return await namingMined(rpc, (await command.load())(context, operand));
  } finally {
    await connection?.close();
  }
}
