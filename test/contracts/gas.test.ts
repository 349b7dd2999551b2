// `npm run gas:check` measures more of the snapshot's cases.
import { expect } from "chai";
import { CASES, nameOf, playersOf } from "../../scripts/bench/cases.js";
import { nameOfRun, onFreshChain } from "../../scripts/bench/measure.js";
import { measureDay } from "../../scripts/bench/ours.js";
import { gasSnapshot } from "../support/gas-snapshot.js";

describe("a day's gas, from the receipts of the contracts as they are built [gas]", () => {
  for (const name of ["16, matches", "10,000, matches, recomputed", "2,000, matches, 2,000,000 a transaction"]) {
    it(`equals the snapshot for ${name}`, async () => {
      const day = CASES.find((each) => nameOf(each) === name);
      const { cost } = await onFreshChain(name, (account) => measureDay(account, day));
      const committed = Object.keys(cost).map((figure) => [figure, gasSnapshot[`${name}: ${figure}`]]);
      expect(cost, "If that is intended, run `npm run bench -- gas --write`").to.deep.equal(
        Object.fromEntries(committed),
      );
    });
  }
});

describe("the gas snapshot", () => {
  for (const day of CASES) {
    for (const [hardfork, most] of Object.entries(day.target ?? {})) {
      const name = nameOfRun(day, hardfork);
      it(`meets the target for ${name}`, () => expect(gasSnapshot[`${name}: gas`]).to.be.at.most(most));
    }
  }

  it("has no day under Osaka above the ceilings of docs/gas.md", () => {
    for (const day of CASES.filter(({ size, apart }) => size >= 1_000 && apart === undefined)) {
      const isPlain = day.ids === undefined && day.level === "matches";
      const most = isPlain ? (day.gasBudget === undefined ? 2_700 : 15_000) : 70_000;
      expect(gasSnapshot[`${nameOf(day)}: gas`] / playersOf(day), nameOf(day)).to.be.at.most(most);
    }
  });

  it("has a stored match read for under 25,000 gas, however it was drawn", () => {
    for (const day of CASES.filter(({ size, reads, order }) => size > 16 && reads && order === undefined))
      expect(gasSnapshot[`${nameOf(day)}: matchAt`], nameOf(day)).to.be.below(25_000);
  });
});
