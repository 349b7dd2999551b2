// The account that does what only the operator may: the one with a key here, or the operator itself, on paper.
import { type DraftingAccount, draftingFor } from "../../chain/draft.js";
import { type Account, findAccount } from "../../chain/send.js";
import { checkMayWriteBatch } from "../../command/calls.js";
import { type Context, parseSendOptions, sender } from "../../command/context.js";
import type { Deployment } from "../contracts.js";

export function wantsDraft({ args }: Context): boolean {
  return args.calldata === true || args.safeBatch !== undefined;
}

/** `deployer` pays for any contract that has to be there first. Left out, it is the account with a key, if there is one. */
export async function draftingAs(context: Context, address: string, deployer?: Account): Promise<DraftingAccount> {
  const { rpc, args } = context;
  if (args.safeBatch !== undefined) await checkMayWriteBatch(args.safeBatch);
  return draftingFor(rpc, address, {
    deployer: deployer ?? (await findAccount(rpc, parseSendOptions(args))),
    isBatched: !args.calldata,
  });
}

export async function actingAccount(context: Context, { stadium }: Deployment): Promise<Account> {
  return wantsDraft(context) ? draftingAs(context, await stadium.owner()) : sender(context);
}
