import path from "node:path";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import type { Rpc } from "../src/chain/rpc.js";
import type { Context } from "../src/cli/actions/context.js";
import type { Args } from "../src/cli/flags.js";
import { type Output, run } from "../src/cli/run.js";
import { InputError, UnavailableError } from "../src/errors.js";

/** Hardhat's own errors about a connection may quote its URL, and so an API key. A node's answer has a numeric code. */
function guarded(provider: Rpc, networkName: string): Rpc {
  return {
    request: (call) =>
      provider.request(call).catch((error: unknown) => {
        if (error instanceof Error && "code" in error && typeof error.code === "number") throw error;
        const hint =
          networkName === "localhost" ? "Start one with `npx hardhat node`." : "Check its URL and its account.";
        throw new UnavailableError(`No node answered on the network ${networkName}. ${hint}`);
      }),
  };
}

/** Makes a task of an action that works on the network which `--network` names. */
export function onNetwork<TaskArgs extends Args>(action: (context: Context, args: TaskArgs) => Promise<Output>) {
  return (args: TaskArgs, hre: HardhatRuntimeEnvironment): Promise<void> =>
    run(args.json, async (onProgress) => {
      const connection = await hre.network.create().catch((error: unknown) => {
        throw new InputError(error instanceof Error ? error.message.replaceAll("\n", " ") : "The network is unknown.");
      });
      try {
        const { networkName, networkConfig, provider } = connection;
        if (networkConfig.type !== "http") {
          throw new InputError(
            "This chain would end with the task. Run `npx hardhat node`, and add --network localhost.",
          );
        }
        const records = process.env.DRAWPROOF_RECORDS ?? path.join(hre.config.paths.root, ".drawproof");
        const recordPath = path.join(records, `${networkName}.json`);
        return await action({ rpc: guarded(provider, networkName), recordPath, args, onProgress }, args);
      } finally {
        await connection.close();
      }
    });
}
