// Calls that are written down for an account whose key is not here, such as a multisig's.
import { dataLength, getAddress } from "ethers";
import { InputError } from "../core/errors.js";
import { type Budget, budgetOf } from "./budget.js";
import { TRANSACTION_GAS_CAP } from "./gas-limits.js";
import { type Provider, toRpc } from "./provider.js";
import type { Account, Draft, DraftedCall, DraftOptions } from "./submit.js";

/** Arbitrum relays 95,000 bytes, and a Safe adds its signatures. */
export const MAX_DRAFTED_BYTES = 90_000;

/** What MultiSend puts before each call. */
const BYTES_A_CALL = 85;

/** The rest is for the wallet: its checks, its log of the calldata, and the 64th that each of its three calls keeps. */
const SHARE_OF_THE_BUDGET = 0.8;

/** An account whose calls are written down, and not sent. */
export type DraftingAccount = Account & { draft: Draft };

export function isDrafting(account: Account): account is DraftingAccount {
  return account.draft !== undefined;
}

/** An account whose operations send nothing: each call is simulated from `address` on the chain as it is, and added to `draft.calls`. */
export function draftingFor(provider: Provider, address: string, options: DraftOptions = {}): DraftingAccount {
  return { rpc: toRpc(provider), address: getAddress(address), draft: { ...options, calls: [], notes: [] } };
}

/** The account that pays for a creation. */
export function deployerOf(account: Account): Account {
  const deployer = account.draft ? account.draft.deployer : account;
  if (deployer !== undefined) return deployer;
  throw new InputError(
    "This first has to deploy a contract, which no call can. Give the key of any account that has gas money: it gets no power.",
  );
}

/** What is left of a transaction's budget for the calls that a wallet makes in it. */
export function budgetInWallet({ gas, prices }: Budget): Budget {
  // What a budget has over the cap pays for state alone, and an estimate does not say how much of it is that.
  return budgetOf(Math.floor(SHARE_OF_THE_BUDGET * Math.min(gas, TRANSACTION_GAS_CAP)), prices);
}

/** The calls in order, cut into batches that each fit one transaction. */
export function inBatches(calls: readonly DraftedCall[], { gas }: Pick<Budget, "gas">): DraftedCall[][] {
  const batches: DraftedCall[][] = [];
  let room = { gas: 0, bytes: 0 };
  for (const call of calls) {
    const bytes = BYTES_A_CALL + dataLength(call.data);
    if (call.gas > room.gas || bytes > room.bytes) {
      batches.push([]);
      room = { gas, bytes: MAX_DRAFTED_BYTES };
    }
    batches.at(-1)?.push(call);
    room = { gas: room.gas - call.gas, bytes: room.bytes - bytes };
  }
  return batches;
}
