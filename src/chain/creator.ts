// Deploys contracts at addresses that prove how they were created, and that are known before any of them is there.
import { dataLength, dataSlice } from "ethers";
import { Creator__factory } from "../generated/factories/contracts/Creator__factory.js";
import { addressFrom, blankCreationCode, type Compiled, hashOfCode } from "./creation/blank.js";
import { deployerOf } from "./draft.js";
import { explainErrors } from "./reverts.js";
import { type Account, deployContract, send } from "./send.js";

explainErrors([Creator__factory.abi], {
  FailedDeployment: () =>
    "A contract's creation ran out of gas, or failed and gave no reason. Check its addresses, and the node's gas cap.",
  NotDeployer: (caller) => `${caller} did not deploy this Creator. Use the account that did.`,
});

const WORD_BYTES = 32;

/** A Creator has one address for each kind of contract, so each deployment has its own. */
export class Creator {
  static readonly bytecode = Creator__factory.bytecode;

  private constructor(
    private readonly account: Account,
    readonly address: string,
  ) {}

  static async deploy(account: Account): Promise<Creator> {
    return new Creator(
      deployerOf(account),
      await deployContract(account, new Creator__factory().getDeployTransaction()),
    );
  }

  addressOf(contract: Compiled): string {
    return addressFrom(this.address, hashOfCode(blankCreationCode(contract)));
  }

  /** `encoded` are the arguments that the constructor asks its creator for. Returns the contract's address. */
  async create(contract: Compiled, encoded = "0x"): Promise<string> {
    const words = Array.from({ length: dataLength(encoded) / WORD_BYTES }, (_, word) =>
      dataSlice(encoded, word * WORD_BYTES, (word + 1) * WORD_BYTES),
    );
    const data = Creator__factory.createInterface().encodeFunctionData("create", [blankCreationCode(contract), words]);
    const { hash, blockNumber } = await send(this.account, { to: this.address, data });
    const address = this.addressOf(contract);
    this.account.onCreated?.({ address, transactionHash: hash, blockNumber });
    return address;
  }
}
