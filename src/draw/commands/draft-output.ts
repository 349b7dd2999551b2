import type { DraftingAccount } from "../../chain/draft.js";
import { callsOutput } from "../../command/calls.js";
import type { Context } from "../../command/context.js";
import type { Output } from "../../command/run.js";
import { Groups__factory, Matchmaker__factory, Signers__factory, Stadium__factory } from "../../generated/index.js";
import { ORACLE_ABIS } from "../../randomness/commands/describe.js";

const ABIS = [Stadium__factory, Matchmaker__factory, Groups__factory, Signers__factory].map(({ abi }) => abi);

/** The operator's calls, named by the ABIs of all that it may call. */
export function draftOutput(context: Context, account: DraftingAccount): Promise<Output> {
  return callsOutput(context, account, [...ABIS, ...ORACLE_ABIS]);
}
