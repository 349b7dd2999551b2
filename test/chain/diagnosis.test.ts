import { expect } from "chai";
import { parseEther } from "ethers";
import { checkFunds } from "../../src/chain/diagnosis.js";

describe("the check of funds", () => {
  const check = (...amounts) => checkFunds(...amounts.map((amount) => parseEther(amount)), "ETH", "Add");

  it("gives every figure from which the days follow", () => {
    expect(check("1", "0.6", "0.1")).to.deep.equal([
      "warning",
      "It has 1 ETH, and must hold 0.6 ETH for a day to go through. A day spends 0.1 ETH at today's gas price, so it lasts about 5 days.",
    ]);
    expect(check("1.2", "0.6", "0.1")[0]).to.equal("ok");
  });

  it("names what is lacking", () => {
    expect(check("0.5", "0.6", "0.1")).to.deep.equal([
      "failed",
      "It has 0.5 ETH, and must hold 0.6 ETH for a day to go through. Add 0.1 ETH at least.",
    ]);
  });
});
