// Reading the contract that a Stadium names as its game. It is a studio's own, so no answer is taken for granted.
import { Interface, toBeHex, ZeroAddress } from "ethers";
import { ifAnswered, reader } from "../../../chain/reader.js";
import type { ISettlement } from "../../../generated/contracts/interfaces/ISettlement.js";
import { ISettlement__factory } from "../../../generated/factories/contracts/interfaces/ISettlement__factory.js";
import type { Deployment } from "../../contracts.js";

const erc165 = new Interface(["function supportsInterface(bytes4) view returns (bool)"]);
const [ERC165_ID, NO_INTERFACE_ID] = ["0x01ffc9a7", "0xffffffff"];

const abi = ISettlement__factory.createInterface();

/** As Solidity's `type(ISettlement).interfaceId`, which leaves out what is inherited. */
const SETTLEMENT_ID = toBeHex(
  BigInt(abi.getFunction("settle").selector) ^ BigInt(abi.getFunction("stepsLeft").selector),
  4,
);

/** A Stadium's game. Only one that `settles` has more of ISettlement than `battlesDone`. */
export interface NamedGame {
  address: string;
  contract: ISettlement;
  settles: boolean;
}

/** Undefined if the Stadium names none. */
export async function findGame({ rpc, stadium }: Deployment): Promise<NamedGame | undefined> {
  const address = await stadium.game();
  if (address === ZeroAddress) return undefined;
  const runner = reader(rpc);
  const says = async (id: string, answer: 0 | 1): Promise<boolean> => {
    const data = erc165.encodeFunctionData("supportsInterface", [id]);
    return (await ifAnswered(runner.call({ to: address, data }))) === toBeHex(answer, 32);
  };
  // The last two are ERC-165's own test, which a fallback that says yes to everything fails.
  const settles = (await says(SETTLEMENT_ID, 1)) && (await says(ERC165_ID, 1)) && (await says(NO_INTERFACE_ID, 0));
  return { address, contract: ISettlement__factory.connect(address, runner), settles };
}

/** As the Stadium asks it: a revert is a no. */
export async function battlesDone({ contract }: NamedGame, day: bigint): Promise<boolean> {
  return (await ifAnswered(contract.battlesDone(day))) ?? false;
}
