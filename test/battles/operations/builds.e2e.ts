import { expect } from "chai";
import { ORDERS } from "../../../src/draw/contracts.js";
import { checkEvidence, formatEvidence, parseEvidence, rebuildWorld, verify } from "../../../src/index.js";
import { deployArena } from "../../../src/operate.js";
import { ethers, range, rpc } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { setUpArena } from "../support.js";

const LARGE = 2n ** 200n;
const PLAYERS = [...range(1, 20), LARGE];

/** Half of the players are of one club, so a plain shuffle all but never has the order that keeps it apart. */
async function withClubs(order) {
  const ring = await setUpArena({ players: PLAYERS });
  const groups = await ethers.deployContract("Groups", [ring.stadium]);
  await groups.assign([
    ["Reds", range(1, 11)],
    ["Blues", range(12, 8)],
  ]);
  await ring.matchmaker.configureDraw(0, 0, ring.vrf, ORDERS.indexOf(order), groups);
  return ring;
}

async function withNewArena(account, { battles, ...options }) {
  return deployArena(await deployFirstBuild(account, options), account, battles);
}

describe("end to end: two days of battles are fought by the tools, and verified", () => {
  for (const [what, open, releases = ["0.3.0", "0.3.0"]] of [
    ["on a recomputed order", () => setUpArena({ players: PLAYERS, order: "recomputed" })],
    ["with clubs apart, in a stored order", () => withClubs("stored")],
    ["with clubs apart, in a recomputed order", () => withClubs("recomputed")],
    [
      "in an Arena of the first build",
      () => setUpArena({ players: PLAYERS, deployWith: deployFirstBuild }),
      ["0.1.0", "0.2.0"],
    ],
    [
      "in a new Arena beside a Stadium of the first build",
      () => setUpArena({ players: PLAYERS, deployWith: withNewArena }),
      ["0.1.0", "0.3.0"],
    ],
  ])
    it(what, async () => {
      const ring = await open();
      const address = ring.arena.target;
      await ring.fight();
      const day = await ring.fight(
        [
          [1, 5],
          [LARGE, 9],
        ],
        [1],
      );
      const { report, evidence } = await verify(rpc, { address, day, forFile: true });
      for (const each of [
        report,
        checkEvidence(parseEvidence(formatEvidence(evidence))),
        await rebuildWorld(rpc, { address }),
      ])
        expect(each.verdict, each.reason).to.equal("verified");
      const codeOf = ({ checks }) =>
        /drawproof (\d+\.\d+\.\d+)/.exec(checks.find(({ name }) => name === "code").detail)[1];
      expect([codeOf(report.draws[0]), codeOf(report.battles)]).to.deep.equal(releases);
      expect(report.battles.venues[0].counts).to.deep.equal({ battles: 10, defaults: 19, forfeits: 1 });
      for (const [index, players] of (await ring.pairing(day)).matches.entries())
        expect((await ring.arena.winnerOf(day, 0, index)).winner).to.equal(
          players[report.battles.replay.battle(0, index).winner],
        );
    });
});
