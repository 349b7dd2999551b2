import { Interface, toBeHex } from "ethers";
import { ifAnswered, reader } from "./reader.js";
import type { Rpc } from "./rpc.js";

const erc165 = new Interface(["function supportsInterface(bytes4) view returns (bool)"]);
const [ERC165_ID, NO_INTERFACE_ID] = ["0x01ffc9a7", "0xffffffff"];

/** As OpenZeppelin's ERC165Checker asks. */
export async function reportsInterface(rpc: Rpc, address: string, interfaceId: string): Promise<boolean> {
  const says = async (id: string, answer: 0 | 1): Promise<boolean> => {
    const data = erc165.encodeFunctionData("supportsInterface", [id]);
    return (await ifAnswered(reader(rpc).call({ to: address, data }))) === toBeHex(answer, 32);
  };
  // The last two are ERC-165's own test, which a fallback that says yes to everything fails.
  return (await says(interfaceId, 1)) && (await says(ERC165_ID, 1)) && says(NO_INTERFACE_ID, 0);
}
