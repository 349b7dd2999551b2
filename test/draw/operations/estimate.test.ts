import { expect } from "chai";
import { CASES, idsOf } from "../../../scripts/bench/cases.js";
import { nameOfRun } from "../../../scripts/bench/measure.js";
import { OSAKA } from "../../../src/chain/prices.js";
import { ARB_GAS_INFO, OP_GAS_PRICE_ORACLE } from "../../../src/chain/rollup.js";
import { budgetOf } from "../../../src/chain/budget.js";
import { sum } from "../../../src/core/list.js";
import { transactionsOfDay } from "../../../src/draw/operations/gas-model.js";
import { advanceDay, estimateDay, readTerms, reopenDay, shapeOfCount, shapeOfIds } from "../../../src/operate.js";
import { answerFor } from "../../../src/randomness/chainlink/operations/local.js";
import { ethers, networkHelpers, operator, range, rpc, setUp } from "../../support/chain.js";
import { gasSnapshot } from "../../support/gas-snapshot.js";
import { GWEI } from "../../support/remote-oracle.js";

describe("the estimate", () => {
  for (const day of CASES) {
    const isPlain = day.order === undefined && day.apart === undefined;
    for (const firstBuild of day.target && isPlain ? [false, true] : [false]) {
      const name = nameOfRun(day, "osaka", firstBuild ? "first build" : undefined);
      // The model does not know the owners, and one with most of a venue makes the longest repair.
      const percent = day.apart === "one owner of 70%" ? 13 : 10;
      it(`is within ${percent}% of the gas measured for ${name}`, () => {
        const [ids, { size, level, order, gasBudget = 2 ** 24 }] = [idsOf(day), day];
        const venues = range(0, day.venues ?? 1).map((at) => shapeOfIds(ids.slice(Number(at) * size).slice(0, size)));
        const terms = { level, order, apart: day.apart !== undefined, firstBuild };
        const gas = sum(transactionsOfDay(venues, terms, budgetOf(gasBudget, OSAKA)));
        expect(gas / gasSnapshot[`${name}: gas`]).to.be.within(1 - percent / 100, 1.1);
      });
    }
  }

  for (const payment of ["native", "link"]) {
    it(`is within 10% of a real day's gas, and near what the coordinator takes in ${payment}`, async () => {
      const { deployment, session, coordinator, matchmaker } = await setUp({ players: range(1, 200), payment });
      // A flat fee of 0.001, of which LINK is let off half.
      await coordinator.setConfig(3, 2_500_000, 0, 40_000, 1, 1_000, 500, 24, 20);
      const [terms, gasPrice] = [await readTerms(deployment), 20n * GWEI];
      const estimate = await estimateDay(rpc, { venues: [shapeOfCount(200)], level: "matches", terms, gasPrice });

      // A proof hashes until it hits the curve, so its cost varies. The estimate allows for one miss, the average.
      const payments = [];
      for (let day = 1n; day <= 6n; day++) {
        await session.send("lock", await deployment.stadium.lockAndRequestWords.populateTransaction(day, 1e6));
        const call = await answerFor(rpc, terms.coordinator, await matchmaker.wordOf(day, 0));
        const { logs } = await (await operator.sendTransaction({ ...call, gasPrice })).wait();
        payments.push(Number(coordinator.interface.parseLog(logs.at(-1)).args.payment));
        await advanceDay(session, { day });
        await reopenDay(session);
      }
      const gas = session.sent.reduce((sum, { gasUsed }) => sum + gasUsed, 0) / payments.length;
      expect(Number(estimate.oracle.total) / Math.min(...payments)).to.be.within(0.9, 1.25);
      expect(estimate.gas / gas).to.be.within(0.9, 1.1);
      expect([estimate.transactions, estimate.sender.total]).to.deep.equal([3, BigInt(estimate.gas) * gasPrice]);
    });
  }

  for (const [contract, address, perTransaction] of [
    ["OptimismPrices", OP_GAS_PRICE_ORACLE, 0n],
    ["ArbitrumPrices", ARB_GAS_INFO, 140n],
  ]) {
    it(`adds the L1 data fee from ${contract}, to the answer's with the premium`, async () => {
      const terms = await readTerms((await setUp()).deployment);
      const plan = { venues: [shapeOfCount(200)], level: "matches", terms, gasPrice: GWEI };
      const without = await estimateDay(rpc, plan);
      await networkHelpers.setCode(address, await (await ethers.deployContract(contract)).getDeployedCode());
      const { sender, oracle } = await estimateDay(rpc, plan).finally(() => networkHelpers.setCode(address, "0x"));
      expect([without.sender.l1Fee, sender.l1Fee]).to.deep.equal([0n, 3n * (150n + perTransaction) * GWEI]);
      expect(oracle.total - without.oracle.total).to.equal(((854n + perTransaction) * GWEI * 124n) / 100n);
    });
  }
});
