import { expect } from "chai";
import { readApart } from "../../../src/draw/operations/apart.js";
import { readGroupsOf } from "../../../src/draw/operations/groups.js";
import { readOrderAndOwners } from "../../../src/draw/operations/terms.js";
import { attach } from "../../../src/operate.js";
import { account, ethers, range, rpc, setUp, stranger } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { deployToken } from "../../support/kept-apart.js";
import { failureOf, scratchFolder } from "../../support/process.js";

describe("keeping apart and the order, from the command", () => {
  const file = scratchFolder();
  const on = (node) =>
    inProcess("draw", () => ({ rpc: node, project: file(""), startChain: () => ({ rpc: node, stop() {} }) }));
  const draw = on(rpc);
  const roster = (rows) => file("clubs.csv", ["player,club", ...rows].join("\n"));
  const nonce = (address = account.address) => ethers.provider.getTransactionCount(address);

  const clubs = ["Reds", "reds ", "Blues", "REDS", "", "Reds", "Reds"];
  for (const [kind, playerOf, flags] of [
    ["ids", (index) => String(500 - 7 * index), { order: "recomputed", gasBudget: 500_000 }],
    ["names", (index) => `Player ${index}`, {}],
  ]) {
    it(`gives the same matches in demo and pair, for ${kind}`, async () => {
      const rows = new Map(range(0, 41).map((_, index) => [playerOf(index), clubs[index % clubs.length]]));
      const first = await ethers.provider.getBlockNumber();
      const demo = await draw("demo", undefined, { roster: roster([...rows]), apart: "club", ...flags });
      expect(demo.verdict).to.equal("verified");
      expect(demo.apart).to.deep.equal({ groups: 2, ungrouped: 6, inside: 8, insideGroup: "Reds" });
      const inOrder = roster(demo.roster.map((player) => [player, rows.get(player)]));
      const pair = await draw("pair", inOrder, { apart: "club", word: demo.word });
      expect([demo.matches, demo.bye]).to.deep.equal([pair.matches, pair.bye]);

      const receipts = [];
      for (let block = first + 1; block <= (await ethers.provider.getBlockNumber()); block++) {
        for (const hash of (await ethers.provider.getBlock(block)).transactions)
          receipts.push(await ethers.provider.getTransactionReceipt(hash));
      }
      const has = (event) => (receipt) => receipt.logs.some(({ topics }) => topics[0] === ethers.id(event));
      const enrolled = receipts.findLastIndex(has("PlayersEnrolled(uint8,address,uint256,uint256,uint256[])"));
      const drawn = receipts.slice(enrolled + 1);
      const answer = drawn.findIndex(has("WordRequested(uint256,uint8,uint256)")) + 1;
      const used = drawn.filter((_, index) => index !== answer).map(({ gasUsed }) => Number(gasUsed));
      expect(demo.gas.lock + demo.gas.request + demo.gas.draw).to.equal(used.reduce((sum, gas) => sum + gas));
      if (flags.gasBudget) expect(Math.max(...used)).to.be.at.most(flags.gasBudget);
      else expect(used).to.have.length(2);
    });
  }

  it("warns of groups under classic", async () => {
    const flags = { apart: "club", word: 1 };
    expect((await draw("pair", roster(["1,a", "2,b"]), { ...flags, rule: "classic" })).text).to.contain(
      "Use --rule uniform",
    );
    expect((await draw("pair", roster(["1,a", "2,b"]), flags)).text).to.not.contain("classic");
  });

  it("assigns only the groups that differ, in the spelling that the chain has", async () => {
    const deployment = await attach(rpc, (await draw("deploy", undefined, { apart: "group" })).stadium);
    const enroll = (rows) => draw("enroll", roster(rows), { apart: "club" });
    expect(await enroll(["1,Reds", "2,Blues", "3,", "4,Reds"])).to.include({ added: 4, regrouped: 3 });
    expect((await enroll(["4,REDS", "2,blues", "3,"])).transactions).to.deep.equal([]);
    expect(await enroll(["5,reds", "2,", "3,Greens"])).to.include({ added: 1, regrouped: 3 });
    expect(await draw("enroll", roster(["1,Blues"]))).to.not.have.property("regrouped");
    const { source } = await readApart(deployment);
    expect(await readGroupsOf(deployment, source, range(1, 5))).to.deep.equal(["Reds", "", "Greens", "Reds", "Reds"]);
  });

  it("turns groups on, off and on again with one Groups, and keeps what is left out", async () => {
    const deployment = await attach(rpc, (await draw("deploy", undefined, { order: "recomputed" })).stadium);
    const configure = async (flags) => (await draw("configure", undefined, flags)).changed;
    const refusal = await failureOf(draw("enroll", roster(["1,Reds"]), { apart: "club" }));
    expect(refusal.message).to.contain("draw configure --apart group");
    expect(await deployment.stadium.venueSize(0)).to.equal(0);

    expect([await configure({ apart: "Groups" }), await configure({ apart: "group" })]).to.deep.equal([true, false]);
    const { source } = await readApart(deployment);
    await configure({ events: "compact" });
    expect(await readOrderAndOwners(deployment)).to.deep.equal({ order: "recomputed", owners: source });
    await configure({ apart: "none", order: "stored" });
    expect(await readOrderAndOwners(deployment)).to.deep.equal({ order: "stored", owners: null });
    await configure({ apart: "group" });
    expect(await readApart(deployment)).to.deep.equal({ by: "group", source });
  });

  it("keeps a token's owners apart, and pays for nothing that would be refused", async () => {
    const [plain, token] = [await setUp(), await deployToken([[1]])];
    const { stadium } = await draw("deploy", undefined, { token: token.target, apart: "owner" });
    expect(await readApart(await attach(rpc, stadium))).to.deep.equal({ by: "owner", source: token.target });
    const asStranger = on({
      request: (call) => (call.method === "eth_accounts" ? Promise.resolve([stranger.address]) : rpc.request(call)),
    });
    const before = [await nonce(), await nonce(stranger.address)];
    const address = plain.stadium.target;
    for (const [run, message] of [
      [() => draw("configure", undefined, { apart: "group" }), "only if it was deployed so"],
      [() => draw("configure", undefined, { apart: address }), "cannot take its owners from"],
      [() => draw("enroll", roster(["1,Reds"]), { apart: "club" }), "would count for nothing"],
      [() => draw("configure", undefined, { address, apart: "owner" }), "Only tokens have owners"],
      [() => asStranger("configure", undefined, { address, apart: "group" }), "is not the operator"],
      [() => draw("deploy", undefined, { apart: "club" }), "draw enroll FILE --apart COLUMN"],
      [() => draw("deploy", undefined, { apart: stranger.address }), "There is no contract at"],
      [() => draw("deploy", undefined, { gate: stranger.address }), "Check the gate's address"],
      [() => draw("deploy", undefined, { order: "kept" }), "--order must be stored or recomputed"],
      [() => draw("demo", undefined, { players: 4, apart: "club" }), "--roster"],
    ])
      expect((await failureOf(run())).message).to.contain(message);
    expect([await nonce(), await nonce(stranger.address)]).to.deep.equal(before);
  });

  it("refuses the first build what it cannot do, and configures the rest", async () => {
    const address = (await setUp({ deployWith: deployFirstBuild })).stadium.target;
    for (const run of [
      () => draw("configure", undefined, { address, order: "recomputed" }),
      () => draw("configure", undefined, { address, apart: "group" }),
      () => draw("enroll", roster(["1,Reds"]), { address, apart: "club" }),
    ])
      expect((await failureOf(run())).message).to.contain("is of the first build");
    const flags = { address, order: "stored", apart: "none" };
    expect((await draw("configure", undefined, flags)).changed).to.equal(false);
    expect((await draw("configure", undefined, { ...flags, rule: "classic" })).changed).to.equal(true);
  });
});
