import { getAddress } from "ethers";
import { InputError, UnavailableError } from "../errors.js";
import { explainRevert } from "./reverts.js";
import { ask, type Rpc, sleep, toQuantity } from "./rpc.js";

/** An account that `rpc` signs for. */
export interface Account {
  rpc: Rpc;
  address: string;
}

export interface Call {
  /** Left out to deploy a contract. */
  to?: string;
  data: string;
  value?: bigint;
}

export interface Receipt {
  hash: string;
  gasUsed: number;
  contractAddress: string | null;
  logs: { topics: string[]; data: string }[];
}

/** The most gas that a transaction may have since the Osaka fork. */
export const TRANSACTION_GAS_CAP = 16_777_216;

const RECEIPT_TIMEOUT_MS = 600_000;

/** An estimate is of the state as it is now; this allows for a neighbour changing it first. */
const GAS_MARGIN = 1.2;

export async function firstAccount(rpc: Rpc): Promise<Account> {
  const [address] = await ask<string[]>(rpc, "eth_accounts");
  if (address === undefined) throw new InputError("This network has no account to send from. Add one to its settings.");
  return { rpc, address: getAddress(address) };
}

function withGas({ address }: Account, { to, data, value = 0n }: Call, gas: number): object {
  return { from: address, to, data, value: toQuantity(value), gas: toQuantity(gas) };
}

async function waitForReceipt(rpc: Rpc, hash: string): Promise<Receipt> {
  type RpcReceipt = Pick<Receipt, "contractAddress" | "logs"> & { status: string; gasUsed: string };
  const deadline = Date.now() + RECEIPT_TIMEOUT_MS;
  for (let pause = 5; Date.now() < deadline; pause = Math.min(2 * pause, 2_000)) {
    const receipt = await ask<RpcReceipt | null>(rpc, "eth_getTransactionReceipt", hash);
    if (receipt === null) await sleep(pause);
    else if (Number(receipt.status) === 1) {
      return { hash, gasUsed: Number(receipt.gasUsed), contractAddress: receipt.contractAddress, logs: receipt.logs };
    } else {
      throw new UnavailableError(
        `Transaction ${hash} failed, perhaps because someone else got there first. Run this again.`,
      );
    }
  }
  throw new UnavailableError(
    `Transaction ${hash} is still pending after ten minutes. Run this again once it is mined.`,
  );
}

/** Simulates a call within `maxGas`, so that a revert costs nothing, then sends it and waits until it is mined. */
export async function send(account: Account, call: Call, maxGas = TRANSACTION_GAS_CAP): Promise<Receipt> {
  const { rpc } = account;
  try {
    const capped = withGas(account, call, maxGas);
    const estimate = Number(await ask<string>(rpc, "eth_estimateGas", capped));
    // Some nodes estimate past the gas that they were given, and others round up.
    if (estimate > maxGas) await ask(rpc, "eth_call", capped, "pending");
    const gas = Math.min(Math.ceil(estimate * GAS_MARGIN), maxGas);
    return await waitForReceipt(rpc, await ask<string>(rpc, "eth_sendTransaction", withGas(account, call, gas)));
  } catch (error) {
    throw explainRevert(error);
  }
}

/** Deploys a contract from its TypeChain factory's `getDeployTransaction`, and returns its address. */
export async function deployContract(account: Account, transaction: Promise<{ data: string }>): Promise<string> {
  const { contractAddress, hash } = await send(account, { data: (await transaction).data });
  if (contractAddress === null) throw new UnavailableError(`The node reports no contract for transaction ${hash}.`);
  return getAddress(contractAddress);
}
