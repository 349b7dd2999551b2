import { expect } from "chai";
import { remembering } from "../../src/core/remembering.js";

describe("remembering", () => {
  function halving() {
    const computed = [];
    const halve = remembering((number) => (computed.push(number), number % 2 ? undefined : number / 2), String);
    return { halve, computed };
  }

  it("computes a result once, even an undefined one", () => {
    const { halve, computed } = halving();
    expect([4, 5, 4, 5].map((number) => halve(number))).to.deep.equal([2, undefined, 2, undefined]);
    expect(computed).to.deep.equal([4, 5]);
  });

  it("keeps 32 results, and drops the one that has gone unused for longest", () => {
    const { halve, computed } = halving();
    for (const number of [...Array(32).keys(), 0, 32]) halve(number);
    computed.length = 0;
    for (const number of [0, 2, 1]) halve(number);
    expect(computed).to.deep.equal([1]);
  });
});
