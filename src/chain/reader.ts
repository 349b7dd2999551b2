// Reading any contract.
import { type ContractRunner, isAddress, isError } from "ethers";
import { InputError, UnavailableError, UPGRADE } from "../core/errors.js";
import { reverted } from "./failed-calls.js";
import { explainRevert, ranOutOfGas } from "./reverts.js";
import { ask, hasCode, type Rpc, RpcError, toTag } from "./rpc.js";

/** Lets ethers' contracts read through `rpc`, at one block or the latest. Its own providers cache, batch and retry. */
export function reader(rpc: Rpc, block?: number | "pending"): ContractRunner & Required<Pick<ContractRunner, "call">> {
  const tag = toTag(block ?? "latest");
  return {
    provider: null,
    call: ({ to, from, data }) =>
      ask<string>(rpc, "eth_call", { to, from, data }, tag).catch((error: unknown) => {
        throw explainRevert(error);
      }),
  };
}

export function enumValue<Name>(names: readonly Name[], index: bigint): Name {
  const name = names[Number(index)];
  if (name === undefined) throw new UnavailableError("The contract has a setting that this release does not know.");
  return name;
}

/** What this release has for the version that a contract says it is. `subject` starts the sentence of a refusal. */
export function ofVersion<Known>(known: Readonly<Record<number, Known>>, version: bigint, subject: string): Known {
  const found = known[Number(version)];
  if (found === undefined) throw new UnavailableError(`${subject} version ${version}.`, UPGRADE);
  return found;
}

/** Undefined if the contract refuses the call, or has no such function. */
export async function ifSupported<Result>(call: Promise<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    if (reverted(error) || isError(error, "BAD_DATA")) return undefined;
    throw error;
  }
}

/** As `ifSupported`, for somebody else's contract, which may also burn all of its gas, as old Solidity's `throw` does. */
export function ifAnswered<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return ifSupported(call).catch((error: unknown) => {
    if (ranOutOfGas(error) || (error instanceof RpcError && /opcode|invalid ?jump/i.test(error.reason)))
      return undefined;
    throw error;
  });
}

export async function expectContract(rpc: Rpc, address: string, block?: number): Promise<void> {
  if (!isAddress(address))
    throw new InputError("An address is 0x and 40 hex digits, with a valid checksum if mixed-case.");
  if (!(await hasCode(rpc, address, block))) {
    throw new InputError(`There is no contract at ${address}. Check the address and the network.`);
  }
}
