import { type ErrorDescription, ErrorFragment, Interface, type JsonFragment } from "ethers";
import { shownId } from "../core/wallets.js";
import { ContractError } from "./failed-calls.js";
import { RpcError } from "./rpc.js";

export { ContractError, ranOutOfGas } from "./failed-calls.js";

/** What to tell a user for each Solidity error, from its arguments in order. */
export type Sentences = Record<string, (...args: string[]) => string>;

/** To start with, those of the libraries that any contract may use. */
const sentences: Sentences = {
  AddressEmptyCode: (address) => `There is no contract at ${address}. Check the address and the network.`,
  FailedCall: () => "A call to another contract ran out of gas. Give it more gas.",
  InvalidShortString: () => "The contract has a damaged name. Deploy it again.",
  PageNotDeployed: () => "The call ran out of gas while storing players. Give it more gas, or ask for less work.",
  StringTooLong: () => "The contract's name is too long. Use 31 bytes at most.",
};

const errors = new Map<string, ErrorFragment>();

/**
 * Adds the errors of some contracts to those that are explained. The module that connects to a contract calls it. There
 * is one table for all, since a revert passes through every contract that was on the way to it.
 */
export function explainErrors(abis: readonly (readonly (JsonFragment | string)[])[], own: Sentences): void {
  const fragments = abis.flat().filter((fragment) => typeof fragment === "string" || fragment.type === "error");
  for (const error of fragments.map((fragment) => ErrorFragment.from(fragment))) errors.set(error.selector, error);
  Object.assign(sentences, own);
}

function decode(revertData: string): ErrorDescription | null {
  const known = errors.get(revertData.slice(0, 10).toLowerCase());
  try {
    // An Interface also knows Solidity's own Error and Panic.
    return new Interface(known ? [known] : []).parseError(revertData);
  } catch {
    return null;
  }
}

/** Turns a revert into a ContractError. Any other error is returned as it is. */
export function explainRevert(error: unknown): unknown {
  const revert = error instanceof RpcError && error.revertData !== undefined ? decode(error.revertData) : null;
  if (revert === null) return error;
  const isPlayer = (index: number): boolean => /^(?:id|player)$/.test(revert.fragment.inputs[index]?.name ?? "");
  const args = revert.args.map(String).map((arg, index) => (isPlayer(index) ? shownId(arg) : arg));
  const sentence = sentences[revert.name]?.(...args) ?? `A contract refused with ${revert.name}(${args.join(", ")}).`;
  return new ContractError(revert.name, sentence);
}

/** Whether a contract refused a call, also with an error that is not explained here. */
export function wasRefused(error: unknown): boolean {
  return error instanceof ContractError || (error instanceof RpcError && (error.revertData ?? "0x") !== "0x");
}

export function isRevert(error: unknown, reverts: readonly string[]): boolean {
  return error instanceof ContractError && reverts.includes(error.revert);
}

/** For a step that is open to anyone: someone may take it between our reading the state and our sending. */
export async function unless(alreadyDone: readonly string[], step: Promise<unknown>): Promise<void> {
  try {
    await step;
  } catch (error) {
    if (!isRevert(error, alreadyDone)) throw error;
  }
}
