import { expect } from "chai";
import { matchmakerAbi, stadiumAbi } from "../../src/chain/contracts.js";
import { ContractError, explainRevert } from "../../src/chain/reverts.js";
import { RpcError } from "../../src/chain/rpc.js";

describe("a contract's revert", () => {
  it("becomes sentences that say what is wrong and what to do, for every error that the contracts have", () => {
    const samples = { address: `0x${"11".repeat(20)}`, bytes32: `0x${"22".repeat(32)}` };
    let errors = 0;
    for (const abi of [stadiumAbi, matchmakerAbi]) {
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
});
