// Who holds a role that changes hands in two steps: an offer, and its acceptance.
import { Interface } from "ethers";
import { ifAnswered, reader } from "./reader.js";
import { getCode, type Rpc } from "./rpc.js";

/** A role, and any handover of it that is pending. */
export interface Role {
  /** Null while it is held by nobody, on its way to the next holder. */
  holder: string | null;
  /** Who may accept it. */
  offeredTo: string | null;
}

const safeAbi = new Interface([
  "function getThreshold() view returns (uint256)",
  "function getOwners() view returns (address[])",
]);

/** EIP-7702: the account has code, and its key still acts for it. */
const DELEGATION = "0xef0100";

async function askSafe(rpc: Rpc, to: string, name: string): Promise<unknown> {
  return safeAbi.decodeFunctionResult(name, await reader(rpc).call({ to, data: safeAbi.encodeFunctionData(name) }))[0];
}

/** The address, and what kind of account it is. */
export async function describeAccount(rpc: Rpc, address: string): Promise<string> {
  const code = await getCode(rpc, address);
  if (code === "0x" || code.startsWith(DELEGATION)) return `${address}, an account with one key`;
  const threshold = await ifAnswered(askSafe(rpc, address, "getThreshold"));
  const owners = await ifAnswered(askSafe(rpc, address, "getOwners"));
  if (typeof threshold !== "bigint" || !Array.isArray(owners)) return `${address}, a contract`;
  return `${address}, a Safe that needs ${threshold} of ${owners.length} signatures`;
}
