import { expect } from "chai";
import { arenaAbi } from "../../src/battles/contract.js";
import { bookAbi } from "../../src/book/contract.js";
import { matchmakerAbi, stadiumAbi } from "../../src/draw/contracts.js";
import { ContractError, explainRevert, ranOutOfGas } from "../../src/chain/reverts.js";
import { RpcError } from "../../src/chain/rpc.js";
import { Groups__factory } from "../../src/generated/index.js";

describe("a contract's revert", () => {
  it("becomes sentences that say what is wrong and what to do, for every error that the contracts have", () => {
    const samples = { address: `0x${"11".repeat(20)}`, bytes32: `0x${"22".repeat(32)}`, string: "a" };
    let errors = 0;
    for (const abi of [stadiumAbi, matchmakerAbi, Groups__factory.createInterface(), bookAbi, arenaAbi]) {
      abi.forEachError((error) => {
        const data = abi.encodeErrorResult(
          error,
          error.inputs.map(({ type }) => samples[type] ?? 7),
        );
        const explained = explainRevert(new RpcError("eth_call", "execution reverted", data));
        expect(explained).to.be.instanceOf(ContractError).with.property("revert", error.name);
        expect(explained.message, error.name)
          .to.match(/\. .+\.$/)
          .and.not.match(/undefined|refused with/);
        errors++;
      });
    }
    expect(errors).to.be.above(40);
  });

  it("is told from running out of gas, however the node words that", () => {
    const outOfGas = [
      "Transaction ran out of gas",
      "EVM error OutOfGas",
      "EVM error ReentrancySentryOOG",
      "EVM error MemoryOOG",
      "not enough gas for reentrancy sentry",
      "gas required exceeds allowance (500000)",
      "intrinsic gas too low",
      "execution reverted",
    ];
    for (const reason of outOfGas)
      expect(ranOutOfGas(new RpcError("eth_call", reason, undefined)), reason).to.equal(true);
    expect(ranOutOfGas(new RpcError("eth_call", "insufficient funds for gas * price + value", undefined))).to.equal(
      false,
    );
    expect(ranOutOfGas(new RpcError("eth_call", "execution reverted", "0x12345678"))).to.equal(false);
  });
});
