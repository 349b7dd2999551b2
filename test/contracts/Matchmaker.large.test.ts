import { expect } from "chai";
import { firstAccount } from "../../src/chain/send.js";
import { draw } from "../../src/formats/draw/draw.js";
import { hashWords } from "../../src/formats/words.js";
import { startAnvil } from "../../src/operate/anvil.js";
import { advanceDay } from "../../src/operate/day.js";
import { dayGas, rosterOfIds, sum } from "../../src/operate/demo.js";
import { deploy } from "../../src/operate/deploy.js";
import { enroll } from "../../src/operate/enroll.js";
import { Session } from "../../src/operate/session.js";
import { verify } from "../../src/verify/verify.js";
import { range } from "../support/chain.js";

// On anvil, which runs large transactions many times faster than Hardhat's chain, and enforces the same cap.
describe("Matchmaker at full size", () => {
  let chain;
  before(async () => (chain = await startAnvil()));
  after(() => chain.stop());

  async function verifiedDay(players, { gasBudget = undefined, ...options } = {}) {
    const account = await firstAccount(chain.rpc);
    const deployment = await deploy(account, options);
    const enrolment = await Session.open(deployment, account);
    await enroll(enrolment, rosterOfIds(players));
    const session = await Session.open(deployment, account, { gasBudget });
    const day = await advanceDay(session);

    const { report } = await verify(chain.rpc, { address: deployment.addresses.stadium, day });
    expect(report).to.include({ verdict: "verified" });
    const { matches, bye, word } = report.draws[0].replay;
    expect(matches.join()).to.equal(draw(players, word, options.rule).matches.join());
    expect(Math.max(...session.sent.map(({ gasUsed }) => gasUsed))).to.be.at.most(gasBudget ?? 16_777_216);
    const perPlayer = (gas) => sum(gas) / players.length;
    return {
      deployment,
      matches,
      bye,
      session,
      gas: perPlayer(Object.values(dayGas(session))),
      enrolGas: perPlayer(enrolment.gasUsed("enroll")),
    };
  }

  for (const [level, ceiling] of Object.entries({ matches: 1_850, trace: 3_750, compact: 750 })) {
    it(`draws 10,000 at ${level} for at most ${ceiling} gas a player, and enrols them for 1,500`, async () => {
      const { gas, enrolGas } = await verifiedDay(range(1, 10_000), { level });
      expect(gas).to.be.at.most(ceiling);
      expect(enrolGas).to.be.at.most(1_500);
    });
  }

  for (const options of [{ level: "matches", rule: "classic" }, { level: "compact" }]) {
    it(`draws 10,001 at 500,000 gas a transaction, at ${options.level}`, async () => {
      const { deployment, matches, bye } = await verifiedDay(range(60_000, 10_001), { ...options, gasBudget: 500_000 });
      expect(await deployment.matchmaker.opponentOf(1, 0, matches[4_321][1])).to.deep.equal([
        true,
        matches[4_321][0],
        4_321n,
      ]);
      expect(await deployment.matchmaker.opponentOf(1, 0, bye)).to.deep.equal([false, 0n, 0n]);
    });
  }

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
