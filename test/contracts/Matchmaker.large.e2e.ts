import { expect } from "chai";
import { artifacts } from "hardhat";
import { advanceDay, deploy, lockDay } from "../../src/battles/operations/with-draw.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { firstAccount, send } from "../../src/chain/send.js";
import { sum } from "../../src/core/list.js";
import { hashWords, hexWords } from "../../src/core/words.js";
import { dayGas, rosterOfIds } from "../../src/draw/operations/demo.js";
import { enroll } from "../../src/draw/operations/enroll.js";
import { Session } from "../../src/draw/operations/session.js";
import { drawApart } from "../../src/draw/rules/apart.js";
import { draw } from "../../src/draw/rules/draw.js";
import { answerRequest } from "../../src/randomness/chainlink/operations/local.js";
import { verify } from "../../src/registry/protocols.js";
import { ethers, MUCH_WORK, range } from "../support/chain.js";
import { topicOf } from "../support/events.js";

// On anvil, which runs large transactions many times faster than Hardhat's chain, and enforces the same cap.
describe("end to end: Matchmaker at full size", () => {
  let chain;
  before(async () => (chain = await startAnvil()));
  after(() => chain.stop());

  /** Has the draw keep apart the ids that leave the same remainder by `modulus`. No remainder is no owner. */
  async function keepApartBy(modulus, account, { matchmaker, addresses }) {
    const { abi, bytecode } = await artifacts.readArtifact("TestOwners");
    const source = ethers.getCreateAddress({
      from: account.address,
      nonce: await chain.rpc.request({ method: "eth_getTransactionCount", params: [account.address, "latest"] }),
    });
    await send(account, { data: bytecode });
    await send(account, { to: source, data: new ethers.Interface(abi).encodeFunctionData("setModulus", [modulus]) });
    const [[rule, level, vrf], [order]] = [await matchmaker.settings(1), await matchmaker.drawSettings(1)];
    const data = matchmaker.interface.encodeFunctionData("configureDraw", [rule, level, [...vrf], order, source]);
    await send(account, { to: addresses.matchmaker, data });
  }

  async function verifiedDay(players, { gasBudget = undefined, modulus = undefined, ...options } = {}) {
    const account = await firstAccount(chain.rpc);
    const deployment = await deploy(account, options);
    if (modulus) await keepApartBy(modulus, account, deployment);
    const enrolment = await Session.open(deployment, account);
    await enroll(enrolment, rosterOfIds(players));
    const session = await Session.open(deployment, account, { gasBudget });
    const day = await advanceDay(session);

    const { report } = await verify(chain.rpc, { address: deployment.addresses.stadium, day });
    expect(report).to.include({ verdict: "verified" });
    const { matches, bye, word } = report.draws[0].replay;
    const owners = modulus && players.map((id) => id % modulus || null);
    const expected = owners ? drawApart(players, owners, word, options.rule) : draw(players, word, options.rule);
    expect(matches.join()).to.equal(expected.matches.join());
    expect(Math.max(...session.sent.map(({ gasUsed }) => gasUsed))).to.be.at.most(gasBudget ?? 16_777_216);
    const perPlayer = (gas) => sum(gas) / players.length;
    return {
      deployment,
      matches,
      bye,
      session,
      gas: perPlayer(Object.values(dayGas(session))),
    };
  }

  it("draws 10,001 at 500,000 gas a transaction, across the step to wider handles", async () => {
    const options = { level: "compact", rule: "classic", gasBudget: 500_000 };
    const { deployment, matches, bye } = await verifiedDay(range(60_000, 10_001), options);
    const [one, two] = matches[4_321];
    expect([...(await deployment.matchmaker.opponentOf(1, 0, two))]).to.deep.equal([true, one, 4_321n]);
    expect([...(await deployment.matchmaker.opponentOf(1, 0, bye))]).to.deep.equal([false, 0n, 0n]);
  });

  /** Reads the last match, and the opponent of a player in the first. */
  async function expectReadBack({ deployment: { matchmaker }, matches, bye }) {
    const last = matches.length - 1;
    expect((await matchmaker.matchAt(1, 0, last)).toArray().slice(0, 2)).to.deep.equal(matches[last]);
    expect([...(await matchmaker.opponentOf(1, 0, matches[0][1]))]).to.deep.equal([true, matches[0][0], 0n]);
    expect([...(await matchmaker.byeOf(1, 0))]).to.deep.equal([true, bye]);
  }

  it("keeps the owners of 5,001 apart, whose tags take several pages", async () => {
    const drawn = await verifiedDay(range(63_000, 5_001), { order: "recomputed", level: "compact", modulus: 3n });
    const { pageCount, inside } = await drawn.deployment.matchmaker.apartOf(1, 0);
    expect([pageCount >= 3n, inside]).to.deep.equal([true, 0n]);
    await expectReadBack(drawn);
  });

  it("announces a recomputed draw of 5,001 over several calls, and stores none of it", async () => {
    const drawn = await verifiedDay(range(1, 5_001), { order: "recomputed", gasBudget: 2_500_000 });
    const { matchmaker } = drawn.deployment;
    const { loaded, pageCount } = await matchmaker.progressOf(1, 0);
    expect([loaded, pageCount]).to.deep.equal([0n, 0n]);
    const filter = { address: matchmaker.target, topics: [topicOf("Announcing")], fromBlock: "0x0" };
    expect(await chain.rpc.request({ method: "eth_getLogs", params: [filter] })).to.have.length.above(2);
    await expectReadBack(drawn);
  });

  it("draws a full venue, whose size is past two bytes and whose order is too long to recompute", async () => {
    // Spread over every group of small ids, which makes the replay too long. Close together they would fit.
    const players = range(0, 100_000).map((nth) => (nth * 131n) / 100n);
    // Each transaction gets all the gas that it may have: an estimate would run it many times over.
    const request = async (call) =>
      call.method === "eth_estimateGas" && call.params[0].to ? call.params[0].gas : chain.rpc.request(call);
    const account = await firstAccount({ request });
    const deployment = await deploy(account, { level: "compact", order: "recomputed" });
    const { stadium, matchmaker, addresses } = deployment;
    // Encoded here, since ethers would take most of this test's time over it.
    const { selector } = stadium.interface.getFunction("enroll");
    for (let start = 0; start < players.length; start += 10_000) {
      const data = selector + hexWords([0, 64, 10_000, ...players.slice(start, start + 10_000)]);
      await send(account, { to: addresses.stadium, data });
    }
    const day = await lockDay(await Session.open(deployment, account));
    await send(account, await matchmaker.freezeAndRequestWord.populateTransaction(day, 0, MUCH_WORK));
    await answerRequest(account, await matchmaker.coordinator(), await matchmaker.wordOf(day, 0));
    while (!(await matchmaker.isComplete(day, 0)))
      await send(account, await matchmaker.advance.populateTransaction(day, 0, 15_500_000));

    const { matches } = draw(players, (await matchmaker.wordOf(day, 0)).value);
    expect(await matchmaker.matchCount(day, 0)).to.equal(50_000n);
    expect((await matchmaker.progressOf(day, 0)).pageCount).to.be.above(10n);
    for (const index of [...range(0, 25, 2_000n), 32_767n, 32_768n, 49_999n]) {
      expect((await matchmaker.matchAt(day, 0, index)).toArray().slice(0, 2)).to.deep.equal(matches[Number(index)]);
    }
  });

  it("lets no choice of ids add more than 15,000 gas for each player who makes it", async () => {
    const plain = range(1, 2_000);
    const total = async (players) => (await verifiedDay(players)).gas * players.length;
    const before = await total(plain);
    // A group each, and the widest handles.
    const spread = [...range(2_048, 500, 256n), 2n ** 256n - 1n];
    expect((await total([...plain, ...spread])) - before).to.be.at.most(15_000 * spread.length + 1_500 * plain.length);
  });

  it("stays under 70,000 gas a player with a group for each, at trace, in the smallest steps", async () => {
    const { gas } = await verifiedDay(range(0, 500, 256n), { gasBudget: 500_000, level: "trace" });
    expect(gas).to.be.at.most(70_000);
  });

  it("draws large ids at 500,000 gas a transaction", async () => {
    await verifiedDay(
      range(0, 1_001).map((id) => hashWords(id)),
      { gasBudget: 500_000, level: "trace" },
    );
  });
});
