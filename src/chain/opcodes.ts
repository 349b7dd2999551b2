// Whether a chain can run the contracts. A deployment alone does not show it: a constructor may not reach such code.
import { ifRefused } from "./prices.js";
import { ask, type Rpc } from "./rpc.js";

/** For each opcode that the contracts use and that came after London, creation code that runs it and stops. */
const LATE_OPCODES = {
  PUSH0: "0x5f00",
  MCOPY: "0x6000600060005e00",
};

/** The same without any such opcode. */
const CONTROL = "0x600000";

function runs(rpc: Rpc, data: string): Promise<boolean> {
  return ask(rpc, "eth_call", { data }, "latest").then(() => true, ifRefused(false));
}

/** A sentence if the chain lacks one. Undefined also if the node runs no creation code in a call, and so cannot tell. */
export async function findMissingOpcodes(rpc: Rpc): Promise<string | undefined> {
  const missing = [];
  for (const [name, code] of Object.entries(LATE_OPCODES)) if (!(await runs(rpc, code))) missing.push(name);
  if (missing.length === 0 || !(await runs(rpc, CONTROL))) return undefined;
  return `This chain has no ${missing.join(" and no ")}, so it cannot run the contracts. Use one that has had the Cancun upgrade.`;
}
