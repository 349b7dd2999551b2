// Reading the contract that a Stadium names as its game. It is a studio's own, so no answer is taken for granted.
import { toBeHex, ZeroAddress } from "ethers";
import { reportsInterface } from "../../../chain/erc165.js";
import { ifAnswered, reader } from "../../../chain/reader.js";
import type { ISettlement } from "../../../generated/contracts/interfaces/ISettlement.js";
import { ISettlement__factory } from "../../../generated/factories/contracts/interfaces/ISettlement__factory.js";
import type { Deployment } from "../../contracts.js";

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
  const settles = await reportsInterface(rpc, address, SETTLEMENT_ID);
  return { address, contract: ISettlement__factory.connect(address, reader(rpc)), settles };
}

/** As the Stadium asks it: a revert is a no. */
export async function battlesDone({ contract }: NamedGame, day: bigint): Promise<boolean> {
  return (await ifAnswered(contract.battlesDone(day))) ?? false;
}
