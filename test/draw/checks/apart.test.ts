import { expect } from "chai";
import { checkEvidence, formatEvidence, parseEvidence, verify } from "../../../src/index.js";
import { MIN_WORK, range, rpc } from "../../support/chain.js";
import { linksOf } from "../../support/evidence.js";
import { playApart, setUpOwners } from "../../support/kept-apart.js";

describe("verifying a draw that keeps owners apart", () => {
  for (const [level, order] of [
    ["matches", "stored"],
    ["trace", "recomputed"],
    ["compact", "recomputed"],
  ])
    it(`replays it from the chain and from its file: ${level}, ${order}`, async () => {
      const world = await setUpOwners([range(1, 41), range(100, 12), range(2n ** 200n, 8)], { level, order });
      await world.token.burn(100);
      const day = await playApart(world, MIN_WORK);
      const { report, evidence } = await verify(rpc, { address: world.stadium.target, day, forFile: true });
      expect([report.verdict, report.reason]).to.deep.equal(["verified", null]);
      expect(linksOf(report)).to.include({ owners: "passed" });
      expect(report.draws[0].replay.matches).to.deep.equal((await world.pairing(day)).matches);
      expect(report.draws[0].replay.apart.inside).to.equal(10);
      expect(checkEvidence(parseEvidence(formatEvidence(evidence))).verdict).to.equal("verified");
    });
});
