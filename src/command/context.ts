import path from "node:path";
import { MAX_GAS_BUDGET, MIN_GAS_BUDGET } from "../chain/budget.js";
import type { Rpc } from "../chain/rpc.js";
import { type Account, firstAccount, type SendOptions } from "../chain/send.js";
import type { OnProgress } from "../core/progress.js";
import type { Args } from "./flags.js";
import { nameIfInterrupted } from "./interrupted.js";
import { parseAmount } from "./amount.js";
import { parseCount, parseInterval } from "./parse.js";

/** What an action is given, by the command or by a task. */
export interface Context {
  rpc: Rpc;
  /** Whether the user named the node for this run, and did not just have one in the environment. */
  namesNode: boolean;
  /** A throwaway chain: anvil for the command, and Hardhat's own for a task. */
  startChain: () => Promise<{ rpc: Rpc; stop(): void | Promise<void> }>;
  /** The folder in which .drawproof/ lies. */
  project: string;
  args: Args;
  onProgress: OnProgress;
}

export function parseGasBudget(args: Args): number | undefined {
  return parseCount(args, "gasBudget", MIN_GAS_BUDGET, MAX_GAS_BUDGET);
}

export function parseSendOptions(args: Args): SendOptions {
  return { maxFee: parseAmount(args, "maxFee", "gwei"), replaceAfterMs: parseInterval(args, "replaceAfter", "1h") };
}

export function recordsFolder({ project }: Context): string {
  return process.env.DRAWPROOF_RECORDS ?? path.join(project, ".drawproof");
}

export function sender({ rpc, args }: Context): Promise<Account> {
  return firstAccount(rpc, { ...parseSendOptions(args), onBroadcast: nameIfInterrupted });
}
