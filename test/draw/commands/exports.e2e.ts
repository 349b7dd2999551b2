import { expect } from "chai";
import { toQuantity } from "../../../src/chain/rpc.js";
import { matchmakerAbi } from "../../../src/draw/contracts.js";
import { draw as drawOffline } from "../../../src/draw/rules/draw.js";
import { advanceDay } from "../../../src/operate.js";
import { MIN_WORK, range, rpc, setUp } from "../../support/chain.js";
import { inProcess } from "../../support/in-process.js";
import { playApart, setUpGroups, setUpOwners } from "../../support/kept-apart.js";
import { nodeThat } from "../../support/node-that.js";
import { scratchFolder } from "../../support/process.js";

describe("end to end: what the command shows of the second build", () => {
  const file = scratchFolder();
  const on = (node, { stadium }) => {
    const run = inProcess("draw", () => ({ rpc: node, project: file("") }));
    return (name, flags = {}) => run(name, undefined, { address: stadium.target, ...flags });
  };
  const offline = inProcess("draw");
  const finding = ({ checks }, wanted) => checks.find(({ name }) => name === wanted);

  /** Gives a call at most `cap` gas, and counts those that replay. */
  function capped(cap) {
    const node = {
      replays: 0,
      request({ method, params }) {
        if (method !== "eth_call") return rpc.request({ method, params });
        if (/From$|^byeOf$/.test(matchmakerAbi.getFunction(params[0].data.slice(0, 10))?.name)) node.replays++;
        return rpc.request({ method, params: [{ ...params[0], gas: toQuantity(cap) }, params[1]] });
      },
    };
    return node;
  }

  async function expectRepeatable(run) {
    const { text, note } = await run("roster");
    const [, rule, apart, word] = note.match(/--rule (\w+) --apart (\w+) --word (\d+)$/);
    const { matches, bye } = await offline("pair", file("list.csv", text), { rule, apart, word });
    expect((await run("matchups")).venues[0]).to.deep.include({ matches, bye });
    return text;
  }

  it("has the owners, frozen in several steps, and the matches that none could avoid", async () => {
    const world = await setUpOwners([range(1, 90), range(91, 30), [121n]], { order: "recomputed" });
    await world.token.burn(100);
    const [run, apart] = [on(rpc, world), { by: "owner", source: world.token.target }];
    expect(await run("status")).to.deep.include({ order: "recomputed", apart });
    await playApart(world, MIN_WORK);
    expect((await world.matchmaker.apartOf(1, 0)).pageCount).to.be.above(1);
    for (const command of ["status", "matchups"]) {
      const shown = await run(command);
      expect(shown).to.deep.include({ order: "recomputed", apart });
      expect(shown.venues[0].inside).to.equal(29);
      expect(shown.text).to.contain("29 matches are inside one owner").and.contain(world.token.target);
    }
    expect(await expectRepeatable(run))
      .to.match(/^id,owner\n/)
      .and.match(/^100,$/m);

    const pruned = await on(
      nodeThat(rpc, "eth_getLogs", () => []),
      world,
    )("roster");
    expect(pruned.text).to.match(/^id\n/);
    expect(pruned.note).to.contain("cannot repeat the draw");
  });

  for (const [second, cell] of [
    ["Blues", /^7,Blues$/m],
    ["REDS", /^7,0x\w{40}$/m],
  ]) {
    it(`has the groups Reds and ${second}, so that pair repeats the draw`, async () => {
      const world = await setUpGroups({ Reds: range(1, 6), [second]: range(7, 6), "": [13n] });
      await playApart(world);
      expect(await expectRepeatable(on(rpc, world))).to.match(cell);
    });
  }

  it("lists a recomputed draw of 100,000 for one replay, or for none where the node has too little gas", async () => {
    const players = range(1, 100_000);
    const world = await setUp({ players, order: "recomputed", level: "compact" });
    await advanceDay(world.session);
    const { matches } = drawOffline(players.map(String), await world.wordOf(1n));
    const listed = [];
    for (const cap of [16_777_216, 5_000_000]) {
      const node = capped(cap);
      listed.push(await on(node, world)("matchups", { format: "csv" }));
      expect(node.replays).to.equal(1);
    }
    expect(listed.map(({ note }) => note !== undefined)).to.deep.equal([false, true]);
    expect(JSON.stringify(listed[0].venues[0].matches) === JSON.stringify(matches)).to.equal(true);
    expect(JSON.stringify(listed[1].venues) === JSON.stringify(listed[0].venues)).to.equal(true);
  });

  it("computes a draw that kept groups apart as the contract does, where the node has too little gas", async () => {
    const world = await setUpGroups({ Reds: range(1, 400), Blues: range(401, 301) }, { order: "recomputed" });
    await playApart(world);
    const [read, computed] = [await on(rpc, world)("matchups"), await on(capped(250_000), world)("matchups")];
    expect(computed.note).to.contain("computed here");
    expect(computed.venues).to.deep.equal(read.venues);
  });

  it("warns of an ownerOf that needs too much gas, of groups that nobody has, and of classic", async () => {
    const world = await setUpOwners([range(1, 3)]);
    const run = on(rpc, world);
    await world.token.setGasToFindOwner(85_000);
    expect(finding(await run("doctor"), "owners")).to.include({ status: "ok" });
    await world.token.setGasToFindOwner(100_000);
    expect(finding(await run("doctor"), "owners").detail)
      .to.contain("For 3 of 3 sampled players")
      .and.contain("ERC721A");
    expect(finding(await run("configure", { rule: "classic" }), "apart")).to.include({ status: "warning" });

    const ungrouped = await on(rpc, await setUpGroups({ "": range(1, 40) }))("doctor");
    expect([ungrouped.ready, finding(ungrouped, "owners").status]).to.deep.equal([true, "warning"]);
    const deploying = inProcess("draw", () => ({ rpc, project: file("") }));
    expect((await deploying("deploy", undefined, { apart: "group", rule: "classic" })).note).to.contain("uniform");
  });
});
