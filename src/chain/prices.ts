// What a chain charges, measured on its node: chains take the Amsterdam fork at their own pace, or never.
import { AbiCoder, toBeHex } from "ethers";
import { isTransient } from "./retry.js";
import { ask, type Rpc, RpcError, toQuantity } from "./rpc.js";

/** In gas. */
export interface Prices {
  /** Whether new state is paid for apart from execution, as EIP-8037 has it. */
  metersState: boolean;
  codeByte: number;
  newContract: number;
  /** With the slot's first reading, as is `changedSlot`. */
  newSlot: number;
  changedSlot: number;
  /** The least that a byte of calldata costs, unless it is zero. */
  calldataByte: number;
}

export const OSAKA: Prices = {
  metersState: false,
  codeByte: 200,
  newContract: 32_000,
  newSlot: 22_100,
  changedSlot: 5_000,
  calldataByte: 40,
};

/** An account counts as 120 bytes of state, and a slot as 64. */
function amsterdamAt(stateByte: number): Prices {
  return {
    metersState: true,
    codeByte: stateByte,
    newContract: 12_000 + 120 * stateByte,
    newSlot: 12_100 + 64 * stateByte,
    changedSlot: 12_100,
    calldataByte: 64,
  };
}

export const AMSTERDAM = amsterdamAt(1_530);

/** What a piece of work adds to the chain's state, or changes there. */
export type StateUse = Partial<Record<"codeBytes" | "contracts" | "newSlots" | "changedSlots", number>>;

/** What work that costs `osakaGas` under Osaka costs at these prices. */
export function reprice(prices: Prices, osakaGas: number, use: StateUse): number {
  const { codeBytes = 0, contracts = 0, newSlots = 0, changedSlots = 0 } = use;
  return Math.round(
    osakaGas +
      codeBytes * (prices.codeByte - OSAKA.codeByte) +
      contracts * (prices.newContract - OSAKA.newContract) +
      newSlots * (prices.newSlot - OSAKA.newSlot) +
      changedSlots * (prices.changedSlot - OSAKA.changedSlot),
  );
}

/** Code that creates a contract of this many zeros: MSTORE(0, `PUSH2 bytes, PUSH1 0, RETURN`), POP(CREATE(0, 26, 6)). */
export function creating(bytes: number): string {
  return `6561${toBeHex(bytes, 2).slice(2)}6000f3600052` + "6006601a6000f050";
}

/** Runs code as a creation that is never sent, and gives the two numbers that it leaves on the stack, top first. */
export async function measure(rpc: Rpc, code: string, gas: number): Promise<[number, number]> {
  const returning = "600052" + "602052" + "60406000f3";
  const words = await ask<string>(rpc, "eth_call", { data: `0x${code}${returning}`, gas: toQuantity(gas) }, "latest");
  if (words.length !== 2 + 128) throw new RpcError("eth_call", "it does not run a creation", undefined);
  return AbiCoder.defaultAbiCoder().decode(["uint256", "uint256"], words).map(Number) as [number, number];
}

/** For a probe that a node may refuse. One that is down has refused nothing. */
export function ifRefused<Result>(result: Result): (error: unknown) => Result {
  return (error) => {
    if (error instanceof RpcError && !isTransient(error)) return result;
    throw error;
  };
}

const PROBE_BYTES = 100;

/** Below 2^24 nothing is set aside for state, so GAS shows the whole price. */
const PROBE_GAS = 2_000_000;

/** Osaka's, unless the node shows that a byte of code costs at least twice what it does there. */
export async function readPrices(rpc: Rpc): Promise<Prices> {
  // GAS, the creation, GAS, SWAP1, SUB.
  const gasOf = (bytes: number): string => `5a${creating(bytes)}5a9003`;
  const [full, empty] = await measure(rpc, gasOf(0) + gasOf(PROBE_BYTES), PROBE_GAS).catch(ifRefused([0, 0] as const));
  const codeByte = Math.floor((full - empty) / PROBE_BYTES);
  return codeByte >= 2 * OSAKA.codeByte ? amsterdamAt(codeByte) : OSAKA;
}
