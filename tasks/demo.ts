import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import { demoAction, type DemoChain } from "../src/cli/actions/demo.js";
import type { Args } from "../src/cli/flags.js";
import { run } from "../src/cli/run.js";

export default function demo(args: Args, hre: HardhatRuntimeEnvironment): Promise<void> {
  const startChain = async (): Promise<DemoChain> => {
    const connection = await hre.network.create("default");
    return { rpc: connection.provider, stop: () => connection.close() };
  };
  return run(args.json, (onProgress) => demoAction(startChain, args, onProgress));
}
