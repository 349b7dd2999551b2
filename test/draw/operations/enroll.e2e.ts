import { expect } from "chai";
import { hashWords } from "../../../src/core/words.js";
import { readPlayersIn } from "../../../src/draw/lists.js";
import { readApart } from "../../../src/draw/operations/apart.js";
import { rosterOfIds } from "../../../src/draw/operations/demo.js";
import { readGroupsOf } from "../../../src/draw/operations/groups.js";
import { enroll, Session } from "../../../src/operate.js";
import { account, range, rpc, setUp } from "../../support/chain.js";
import { failureOf } from "../../support/process.js";

describe("end to end: enrolling in several batches", () => {
  const ids = range(0, 700).map((index) => hashWords(index));

  for (const gasBudget of [undefined, 4_000_000]) {
    it(`fills each group of large ids in one transaction, with a budget of ${gasBudget ?? "the chain's"}`, async () => {
      // Forty have a handle already, and ten of those have left and come back among the new ones.
      const { session, stadium, deployment } = await setUp({ players: ids.slice(0, 40), gasBudget });
      await stadium.unenroll(ids.slice(0, 10));
      await enroll(session, rosterOfIds([...ids.slice(10, 300), ...ids.slice(0, 10), 7n, ...ids.slice(300)]));
      expect(await readPlayersIn(deployment, 0)).to.deep.equal([7n, ...ids]);
      const packed = await stadium.queryFilter("LargeIdsPacked");
      expect(packed.map(({ args }) => args.groups)).to.deep.equal([1n]);
      expect(session.gasUsed("enroll").length).to.be.at.most(gasBudget ? 9 : 4);
    });
  }

  it("takes large ids within a budget that holds no group", async () => {
    const { session, deployment } = await setUp({ gasBudget: 500_000 });
    await enroll(session, rosterOfIds(ids.slice(0, 100)));
    expect(await readPlayersIn(deployment, 0)).to.deep.equal(ids.slice(0, 100));
  });

  it("resumes assigning groups after an interruption, and sends nothing twice", async () => {
    const { deployment } = await setUp({ apart: "group" });
    const names = range(0, 200).map((index) => `club ${index % 9n}`);
    const { entries } = rosterOfIds(range(1, 200));
    const roster = { kind: "ids", entries: entries.map((entry, index) => ({ ...entry, group: names[index] })) };
    let allowed = 2;
    const request = (call) =>
      call.method === "eth_sendTransaction" && allowed-- === 0 ? Promise.reject(new Error("gone")) : rpc.request(call);
    const open = (node) => Session.open(deployment, { ...account, rpc: node }, { gasBudget: 500_000 });
    const assigned = async () => readGroupsOf(deployment, (await readApart(deployment)).source, range(1, 200));

    await failureOf(enroll(await open({ request }), roster));
    const left = (await assigned()).filter((name) => name === "").length;
    expect(left).to.be.within(1, 199);
    expect(await enroll(await open(rpc), roster)).to.include({ added: 200, regrouped: left });
    expect(await assigned()).to.deep.equal(names);
  });
});
