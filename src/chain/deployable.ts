// What would stop a deployment half way, found before its first transaction.
import { concat, dataLength, toBeHex } from "ethers";
import { InputError } from "../core/errors.js";
import { checkFeeCap } from "./fee-cap.js";
import { findMissingOpcodes } from "./opcodes.js";
import { ifRefused, readPrices, reprice, type StateUse } from "./prices.js";
import { ranOutOfGas } from "./reverts.js";
import { askFor, getBlock, quantity, type Rpc } from "./rpc.js";
import { type Account, GAS_MARGIN } from "./send.js";

/** EIP-170. */
const MAX_CODE_BYTES = 24_576;

const ADMISSION = { newSlots: 7, changedSlots: 2 };

/**
 * A real creation cannot be simulated before the contracts that it names are there. This one has the same data, and
 * returns as many zeros: a little more than the contract's code, which stands in for what the constructor stores
 * and for what its Creator spends.
 */
function standInFor(creationCode: string): string {
  const size = toBeHex(Math.min(dataLength(creationCode), MAX_CODE_BYTES), 2);
  return concat(["0x61", size, "0x6000f3", creationCode]);
}

async function tooLarge(rpc: Rpc, creationCode: string, blockGasLimit: number): Promise<InputError> {
  const { codeByte, newContract } = await readPrices(rpc);
  const gas = newContract + codeByte * Math.min(dataLength(creationCode), MAX_CODE_BYTES);
  const limit =
    gas > blockGasLimit
      ? `the chain has blocks of ${blockGasLimit} gas`
      : "the node simulates less. Use one with a higher --rpc.gascap";
  return new InputError(`Nothing was deployed. A contract needs up to ${gas} gas in one transaction, and ${limit}.`);
}

/** `creationCodes` are those of the contracts to come. */
export async function checkDeployable({ rpc, address }: Account, creationCodes: readonly string[]): Promise<void> {
  const lack = await findMissingOpcodes(rpc);
  if (lack !== undefined) throw new InputError(`Nothing was deployed. ${lack}`);
  const [largest] = [...creationCodes].sort((a, b) => b.length - a.length);
  if (largest === undefined) return;
  const gas = await askFor(quantity, rpc, "eth_estimateGas", { from: address, data: standInFor(largest) }).catch(
    // If this is refused for another reason, the check of the funds has better words for it.
    (error: unknown) => (ranOutOfGas(error) ? Infinity : ifRefused(null)(error)),
  );
  if (gas === null) return;
  const { gasLimit } = await getBlock(rpc);
  if (gas > gasLimit) throw await tooLarge(rpc, largest, gasLimit);
  await checkFeeCap(rpc, Math.ceil(gas * GAS_MARGIN));
}

/** Creation code is a little longer than the code that it leaves, which allows for what a constructor stores. */
export function stateOfCreations(...creationCodes: string[]): StateUse {
  const codeBytes = creationCodes.reduce((bytes, code) => bytes + dataLength(code), 0);
  return { codeBytes, contracts: creationCodes.length };
}

/** What a deployment that takes `osakaGas` under Osaka takes on this chain, with its admission by the oracle. */
export async function gasToDeploy(rpc: Rpc, osakaGas: bigint, state: StateUse = {}): Promise<bigint> {
  return BigInt(reprice(await readPrices(rpc), Number(osakaGas), { ...state, ...ADMISSION }));
}
