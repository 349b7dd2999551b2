import { getAddress } from "ethers";
import { InputError, UnavailableError } from "../core/errors.js";
import { deployerOf, type DraftingAccount, isDrafting } from "./draft.js";
import { MAX_GAS, TRANSACTION_GAS_CAP } from "./gas-limits.js";
import { readPrices } from "./prices.js";
import { isTransient } from "./retry.js";
import { explainRevert, ranOutOfGas } from "./reverts.js";
import { type Provider, toRpc } from "./provider.js";
import { ask, askFor, getBlock, quantity, type Rpc, RpcError, sleep, toQuantity } from "./rpc.js";
import {
  type Account,
  type Created,
  FailedTransactionError,
  NonceTakenError,
  noteTransactions,
  type Receipt,
  type SendOptions,
  submit,
} from "./submit.js";

export type { Account, Created, Receipt, SendOptions };
export { TRANSACTION_GAS_CAP };

/** A transaction to send, without its gas and fees. */
export interface Call {
  /** Left out to deploy a contract. */
  to?: string;
  data: string;
  value?: bigint;
  /** For a call that must not happen twice. Any other is sent again if its nonce is taken. */
  nonce?: number;
  /** Gas on top of the estimate, for work that a simulation skips. */
  spareGas?: number;
}

/** An estimate is of the state as it is now; this allows for a neighbour changing it first. */
export const GAS_MARGIN = 1.2;

const TRIES_FOR_A_NONCE = 3;

/** Undefined if `rpc` signs for nobody. Providers say so with an empty list, or with an error. */
export async function findAccount(rpc: Rpc, options: SendOptions = {}): Promise<Account | undefined> {
  const [address] = await ask<string[]>(rpc, "eth_accounts").catch((error: unknown) => {
    if (error instanceof RpcError && !isTransient(error)) return [];
    throw error;
  });
  return address === undefined ? undefined : { ...options, rpc, address: getAddress(address) };
}

/** The first account that `rpc` signs for. It throws if there is none. */
export async function firstAccount(rpc: Provider, options: SendOptions = {}): Promise<Account> {
  const account = await findAccount(toRpc(rpc), options);
  if (account !== undefined) return account;
  throw new InputError(
    "There is no account to send from. Give --keystore or --key-file, or put a private key in the variable " +
      "DRAWPROOF_KEY or, for a Hardhat task, in the network's accounts.",
  );
}

function withGas({ address }: Account, { to, data, value = 0n }: Call, gas: number): object {
  return { from: address, to, data, value: toQuantity(value), gas: toQuantity(gas) };
}

/** The gas that a call needs. It throws if that is over `maxGas`, or if the call reverts. */
export async function estimateGas(account: Account, call: Call, maxGas: number): Promise<number> {
  const capped = withGas(account, call, maxGas);
  try {
    const estimate = await askFor(quantity, account.rpc, "eth_estimateGas", capped);
    // Some nodes estimate past the gas that they were given, and others round up.
    if (estimate > maxGas) await ask(account.rpc, "eth_call", capped, "pending");
    return Math.min(estimate, maxGas);
  } catch (error) {
    throw explainRevert(error);
  }
}

/** For a call that cannot be split, such as a deployment. Where state is paid for beside the cap, it may take a block. */
async function mostGas(rpc: Rpc): Promise<number> {
  if (!(await readPrices(rpc)).metersState) return TRANSACTION_GAS_CAP;
  return Math.min((await getBlock(rpc)).gasLimit, MAX_GAS);
}

async function sendOnce(account: Account, call: Call, maxGas?: number): Promise<Receipt> {
  try {
    return (await sendWithin(account, call, maxGas ?? TRANSACTION_GAS_CAP)).receipt;
  } catch (error) {
    const most = maxGas === undefined && ranOutOfGas(error) ? await mostGas(account.rpc) : 0;
    if (most <= TRANSACTION_GAS_CAP) throw error;
    return (await sendWithin(account, call, most)).receipt;
  }
}

/**
 * Simulates a call within `maxGas`, so that a revert costs nothing, then sends it and waits until it is mined.
 * Left out, `maxGas` is what the chain allows.
 */
export async function send(account: Account, call: Call, maxGas?: number): Promise<Receipt> {
  try {
    return await sendOnce(account, call, maxGas);
  } catch (error) {
    if (!(error instanceof FailedTransactionError)) throw error;
    // One that was estimated before a fork runs out of gas if it is mined after it. It has changed nothing but the nonce.
    if (!(await estimateGas(account, call, error.gas).then(() => false, ranOutOfGas))) throw error;
    const again = call.nonce === undefined ? call : { ...call, nonce: call.nonce + 1 };
    return sendOnce(account, again, maxGas).catch((later: unknown) => {
      throw noteTransactions(later, error.transactions ?? []);
    });
  }
}

/** As `send`, but a transaction that fails is not sent again. The estimate is the gas that the call needed to have, which can be well over what it used. */
export async function sendWithin(
  account: Account,
  call: Call,
  maxGas: number,
): Promise<{ receipt: Receipt; estimate: number }> {
  const { rpc } = account;
  if (account.draft)
    throw new InputError("This step has to be sent, and cannot be written as a call. Anybody may send it.");
  const capped = withGas(account, call, maxGas);
  for (let attempt = 1; ; attempt++) {
    try {
      const estimate = await estimateGas(account, call, maxGas);
      const transaction = withGas(
        account,
        call,
        Math.min(Math.ceil(estimate * GAS_MARGIN) + (call.spareGas ?? 0), maxGas),
      );
      // At "latest" it may be too early for the call, and at "pending" the transaction may stand in its own way.
      const simulate = (block: string): Promise<unknown> => ask(rpc, "eth_call", capped, block);
      const receipt = await submit(account, transaction, call.nonce, () =>
        simulate("latest").catch(() => simulate("pending")),
      );
      return { receipt, estimate };
    } catch (error) {
      if (!(error instanceof NonceTakenError) || call.nonce !== undefined || attempt === TRIES_FOR_A_NONCE)
        throw explainRevert(error);
      await sleep(250 * attempt);
    }
  }
}

/** Simulates a call within `maxGas`, and adds it to the account's draft. Returns the gas that it needs. */
export async function writeDown(account: DraftingAccount, call: Call, maxGas: number): Promise<number> {
  const { to = "", data, value = 0n } = call;
  const gas = await estimateGas(account, call, maxGas);
  account.draft.calls.push({ to: getAddress(to), value, data, gas });
  return gas;
}

/** For a call of the operator's, whose key need not be here. */
export async function sendOrDraft(account: Account, call: Call): Promise<void> {
  await (isDrafting(account) ? writeDown(account, call, TRANSACTION_GAS_CAP) : send(account, call));
}

/** Deploys a contract from its TypeChain factory's `getDeployTransaction`, and returns its address. */
export async function deployContract(account: Account, transaction: Promise<{ data: string }>): Promise<string> {
  const deployer = deployerOf(account);
  const { contractAddress, hash, blockNumber } = await send(deployer, { data: (await transaction).data });
  if (contractAddress === null) throw new UnavailableError(`The node reports no contract for transaction ${hash}.`);
  const address = getAddress(contractAddress);
  deployer.onCreated?.({ address, transactionHash: hash, blockNumber });
  return address;
}
