// `npm run gas:check` measures more of the snapshot's cases.
import { expect } from "chai";
import { CASES, nameOf } from "../../scripts/bench/cases.js";
import { nameOfRun, onFreshChain } from "../../scripts/bench/measure.js";
import { measureDay } from "../../scripts/bench/ours.js";
import { gasSnapshot } from "../support/gas-snapshot.js";

describe("a day's gas, from the receipts of the contracts as they are built", () => {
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
