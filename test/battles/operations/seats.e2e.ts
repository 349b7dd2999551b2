import { expect } from "chai";
import { arenaAbi } from "../../../src/battles/contract.js";
import { readBanks } from "../../../src/battles/files/banks.js";
import { demoInputs, demoSignerOf, skipTo } from "../../../src/battles/operations/demo.js";
import { modelOfBattles } from "../../../src/battles/operations/model.js";
import { startAnvil } from "../../../src/chain/anvil.js";
import { ask } from "../../../src/chain/rpc.js";
import { firstAccount } from "../../../src/chain/send.js";
import { sum } from "../../../src/core/list.js";
import { rosterOfIds } from "../../../src/draw/operations/demo.js";
import { verify } from "../../../src/index.js";
import * as operate from "../../../src/operate.js";
import { range } from "../../support/chain.js";

const { advanceDay, arenaStatus, bindSigners, deploy, enroll, relay, Session, workOnBattles } = operate;
const banks = await readBanks();

describe("end to end: what the tools send to an Arena", () => {
  let chain, account;
  before(async () => (account = await firstAccount((chain = await startAnvil()).rpc)));
  after(() => chain.stop());

  /** A day that is drawn, and open for commitments. */
  async function begin(players, options) {
    const deployment = await deploy(account, { ...options, battles: { banks } });
    const session = await Session.open(deployment, account);
    await enroll(session, rosterOfIds(players));
    await advanceDay(session);
    return session;
  }

  async function callsFor({ sent }, wanted) {
    const names = [];
    for (const { hash } of sent.filter(({ purpose }) => purpose === wanted))
      names.push(
        arenaAbi.parseTransaction({ data: (await ask(chain.rpc, "eth_getTransactionByHash", hash)).input }).name,
      );
    return names;
  }

  /** Settles and verifies the day, and gives the session that did. */
  async function settle({ deployment }, gasBudget = undefined) {
    await skipTo(chain.rpc, (await arenaStatus(deployment)).revealUntil);
    const session = await Session.open(deployment, account, { gasBudget });
    await workOnBattles(session);
    const { report } = await verify(chain.rpc, { address: deployment.addresses.stadium, day: 1n });
    expect(report.verdict, report.reason).to.equal("verified");
    return session;
  }

  it("leaves room for a replay that costs less than to keep its seats", async () => {
    const calls = await callsFor(await settle(await begin(range(0, 3_001), { order: "recomputed" })), "settle");
    expect(new Set(calls)).to.deep.equal(new Set(["settle"]));
  });

  for (const [players, apart] of [
    [3_001, undefined],
    [9_001, "group"],
  ])
    it(`pays a little less than the estimate for the replays of ${players} players`, async () => {
      const [measured, estimated] = [[], []];
      for (const order of ["stored", "recomputed"]) {
        const session = await settle(await begin(range(0, players), { order, apart }));
        const terms = { level: "matches", order, apart: apart !== undefined };
        measured.push(sum(session.gasUsed("settle")));
        estimated.push(modelOfBattles()([operate.shapeOfCount(players)], await session.budget(), terms).gas);
      }
      // The model prices each replay in full, and one for the last seats stops early.
      expect((estimated[1] - estimated[0]) / (measured[1] - measured[0])).to.be.within(1, 1.5);
    });

  it("keeps the seats of a long replay, a page at a time", async () => {
    const calls = await callsFor(
      await settle(await begin(range(0, 9_001), { order: "recomputed", apart: "group" })),
      "settle",
    );
    expect(calls.join(" ")).to.match(/^(keepSeats( settle)+ ?){2}/);
  });

  it("keeps the seats where a chunk would not fit beside the replay", async () => {
    const session = await begin(range(0, 256, 512n), { order: "recomputed", apart: "group" });
    const snapshot = await ask(chain.rpc, "evm_snapshot");
    const [needed] = (await settle(session)).gasUsed("settle");
    await ask(chain.rpc, "evm_revert", snapshot);
    const calls = await callsFor(await settle(session, needed - 1), "settle");
    expect(calls).to.deep.equal(["keepSeats", "settle"]);
  });

  for (const [id, call] of [
    [7n, "reveal"],
    [2n ** 200n, "revealByHandle"],
  ])
    it(`opens the move of ${id > 7n ? "a large" : "a small"} id with ${call}`, async () => {
      const session = await begin([1n, id]);
      await bindSigners(session, [{ player: id, signer: demoSignerOf(id) }]);
      const [[commit, reveal]] = await demoInputs(session.deployment, 1n, [[id, 5n]]);
      await relay(session, [commit]);
      await skipTo(chain.rpc, (await arenaStatus(session.deployment)).commitUntil);
      expect((await relay(session, [reveal])).posted).to.deep.equal([reveal]);
      expect(await callsFor(session, "reveal")).to.deep.equal([call]);
    });
});
