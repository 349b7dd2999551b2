import { expect } from "chai";
import { toQuantity } from "../../../src/chain/rpc.js";
import { matchmakerAbi } from "../../../src/draw/contracts.js";
import { readResult } from "../../../src/draw/lists.js";
import { checkEvidence, formatEvidence, parseEvidence, verify, verifyAgainstChain } from "../../../src/index.js";
import { MIN_WORK, MUCH_WORK, networkHelpers, range, rpc, setUp } from "../../support/chain.js";
import { setUpOwners } from "../../support/kept-apart.js";
import { nodeThat } from "../../support/node-that.js";

const READERS = ["matchesFrom", "seatsFrom", "byeOf", "matchAt"];

/** Gives a call at most `cap` gas, and notes each call that replays a recomputed order. */
function nodeWithCap(cap) {
  const replays = [];
  return {
    replays,
    request({ method, params }) {
      if (method !== "eth_call") return rpc.request({ method, params });
      const name = matchmakerAbi.getFunction(params[0].data.slice(0, 10))?.name;
      if (READERS.includes(name)) replays.push(name);
      return rpc.request({ method, params: [{ ...params[0], gas: toQuantity(cap) }, params[1]] });
    },
  };
}

/** From the node, from its file, and from both. Returns the first of those reports. */
async function expectVerified({ stadium }) {
  const { report, evidence } = await verify(rpc, { address: stadium.target, forFile: true });
  const file = parseEvidence(formatEvidence(evidence));
  for (const each of [report, checkEvidence(file), await verifyAgainstChain(rpc, file)])
    expect([each.verdict, each.reason]).to.deep.equal(["verified", null]);
  return report;
}

describe("verifying a draw whose order is recomputed", () => {
  for (const level of ["trace", "matches", "compact"])
    it(`holds at the level ${level} for venues of every size that one transaction locks and one draws`, async () => {
      const rosters = [range(1, 9), [], [20n], range(30, 16), range(1_000, 35, 20n)];
      const world = await setUpOwners([rosters.flat().slice(0, 20), rosters.flat().slice(20)], {
        ...{ level, order: "recomputed", venues: rosters.length, players: [] },
        ...(level !== "matches" && { apart: undefined }),
      });
      for (const [venue, ids] of rosters.entries()) await world.enroll(ids, venue);
      await world.stadium.lockAndRequestWords(1, MUCH_WORK);
      for (const venue of [0, 3, 4]) await world.answer(1, venue);
      await world.matchmaker.advanceEach(1, [4, 0, 1, 2, 3], MUCH_WORK);
      expect(BigInt((await world.stadium.rosterPages(1, 0))[0].code), "a short roster has no page").to.equal(0n);
      const { draws } = await expectVerified(world);
      expect(draws.map(({ players }) => players)).to.deep.equal(rosters.map(({ length }) => length));
      expect(draws.map(({ apart }) => apart !== null)).to.deep.equal(
        rosters.map(({ length }) => level === "matches" && length > 1),
      );
    });

  it("holds for one that is announced too long after its word to be noted beside it", async () => {
    const world = await setUp({ players: range(1, 9) });
    const day = await world.request();
    await world.answer(day);
    await networkHelpers.mine(2 ** 16);
    await world.finish(day);
    await expectVerified(world);
  });

  it("holds for one that several calls announce, and is incomplete between them", async () => {
    const world = await setUp({ players: range(1, 301), order: "recomputed" });
    const day = await world.request();
    await world.answer(day);
    await world.matchmaker.advance(day, 0, MIN_WORK);
    expect((await verify(rpc, { address: world.stadium.target })).report.code).to.equal("replay.under-way");
    await world.finish(day);
    await expectVerified(world);
  });

  for (const [players, getter, handleAt] of [
    [9, "matchesFrom", -65],
    [9, "byeOf", -1],
    [128, "seatsFrom", -1],
  ])
    it(`is a mismatch if ${getter} gives a game another player than the replay`, async () => {
      const world = await setUp({ players: range(2, players), order: "recomputed" });
      await world.playDay();
      const { selector } = matchmakerAbi.getFunction(getter);
      const nudged = (hex) => [...hex].with(handleAt, (parseInt(hex.at(handleAt), 16) ^ 1).toString(16)).join("");
      const node = nodeThat(rpc, "eth_call", (answer, [{ data }]) =>
        data.startsWith(selector) ? nudged(answer) : answer,
      );
      expect((await verify(node, { address: world.stadium.target })).report.code).to.equal("replay.mismatch");
    });

  it("reads the matches that a game gets, with ids of both sizes", async () => {
    const world = await setUp({ players: [...range(1, 100), ...range(2n ** 200n, 5)], order: "recomputed" });
    const [day, node] = [await world.playDay(), nodeWithCap(16_000_000)];
    const { matchups, bye } = await readResult(world.deployment, day, 0);
    expect(matchups.map(Object.values)).to.deep.equal(
      (await world.matchmaker.matchesFrom(day, 0, 0, 52)).toArray(true),
    );
    expect(bye).to.equal((await world.matchmaker.byeOf(day, 0)).player);
    expect((await verify(node, { address: world.stadium.target })).report.verdict).to.equal("verified");
    expect(node.replays).to.deep.equal(["seatsFrom"]);
  });

  describe("of many players", () => {
    let address;
    before(async () => {
      const world = await setUp({ players: range(1, 5_001), order: "recomputed", level: "compact" });
      await world.playDay();
      address = world.stadium.target;
    });

    it("costs the node one replay", async () => {
      const node = nodeWithCap(1_000_000);
      expect((await verify(node, { address })).report.verdict).to.equal("verified");
      expect(node.replays).to.have.length(1);
    });

    it("is incomplete after one try through a node that has too little gas for that, and says so", async () => {
      const node = nodeWithCap(300_000);
      const { report } = await verify(node, { address });
      expect(report).to.include({ verdict: "incomplete", code: "source.gas-cap" });
      expect(node.replays).to.have.length(1);
    });
  });
});
