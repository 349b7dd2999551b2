import { expect } from "chai";
import { toQuantity } from "../../../src/chain/rpc.js";
import { matchmakerAbi } from "../../../src/draw/contracts.js";
import { readResult } from "../../../src/draw/lists.js";
import { verify } from "../../../src/index.js";
import { range, rpc, setUp } from "../../support/chain.js";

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

describe("verifying a draw whose order is recomputed", () => {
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
