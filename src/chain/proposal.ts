// What a deployment fixes and costs, put before whoever pays while nothing has been sent.
import { deployerOf } from "./draft.js";
import { checkCanPayForGas } from "./money.js";
import type { Account, Proposal } from "./submit.js";

/** The same account, whose proposal will also have these, before what a later step adds. */
export function proposing(account: Account, fixed: Proposal["fixed"], warnings: string[] = []): Account {
  const approve = async (rest: Proposal): Promise<void> =>
    account.approve?.({ fixed: [...fixed, ...rest.fixed], warnings: [...warnings, ...rest.warnings], gas: rest.gas });
  return { ...account, approve };
}

/** The last step before a deployment's first transaction. */
export async function approveDeployment(account: Account, gas: bigint, fixed: Proposal["fixed"]): Promise<void> {
  const deployer = deployerOf(account);
  await checkCanPayForGas(deployer, gas);
  await deployer.approve?.({ fixed, warnings: [], gas });
}
