import { expect } from "chai";
import { readPlayersIn } from "../../../src/draw/lists.js";
import { attach } from "../../../src/operate.js";
import { idOfName } from "../../../src/index.js";
import { DAY, ethers, range, rpc, setUp, stranger, time } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { deployToken } from "../../support/kept-apart.js";
import { failureOf, scratchFolder } from "../../support/process.js";

describe("the gate and the import, from the command", () => {
  const file = scratchFolder();
  const on = (request) => inProcess("draw", () => ({ rpc: { request }, project: file("") }));
  const draw = on((call) => rpc.request(call));
  const asStranger = on(async (call) => (call.method === "eth_accounts" ? [stranger.address] : rpc.request(call)));
  const roster = (...rows) => file("players.csv", rows.join("\n"));

  describe("a gate", () => {
    let gate, deployment;
    /** FickleGate has a bit for each venue and each remainder by 7. */
    const refuse = (venue, id) => gate.set(false, 1n << (8n * BigInt(venue) + (BigInt(id) % 7n)));
    const standing = () => Promise.all([0, 1].map((venue) => readPlayersIn(deployment, venue)));
    before(async () => {
      gate = await ethers.deployContract("FickleGate");
      deployment = await attach(
        rpc,
        (await draw("deploy", undefined, { venues: "Pit,Sky", gate: gate.target })).stadium,
      );
      await draw("enroll", roster("id", 1, 2, 3), { venue: "Pit" });
    });

    it("is shown", async () => {
      expect((await draw("status")).gate).to.equal(gate.target);
      for (const command of ["status", "doctor"]) expect((await draw(command)).text).to.contain(gate.target);
    });

    it("has all whom it refuses named before anything is sent, or skipped", async () => {
      await refuse(1, 2);
      const next = roster("id,venue", "1,Sky", "2,Sky", "8,Sky", "9,Sky", "16,Pit");
      const { message } = await failureOf(draw("enroll", next, { sync: true }));
      expect(message).to.contain("refuses 2 players: in venue 1 (Sky), 2, 9. Nothing was sent.");
      expect(await standing()).to.deep.equal([range(1, 3), []]);

      const skipped = await draw("enroll", next, { sync: true, skipRefused: true });
      expect(skipped).to.include({ added: 2, moved: 1, removed: 1 });
      expect(skipped.refused).to.deep.equal(["2", "9"].map((player) => ({ player, venue: 1, reason: null })));
      expect(await standing()).to.deep.equal([
        [2n, 16n],
        [1n, 8n],
      ]);
    });

    it("has its revert shown, and keeps nobody from leaving", async () => {
      await gate.set(true, 0);
      const { message } = await failureOf(draw("enroll", roster("name", "Zoë"), { venue: 0 }));
      expect(message).to.contain(`For "Zoë": It reverts with the error ${ethers.id("OutOfOrder()").slice(0, 10)}.`);
      expect(await draw("enroll", roster("id", 2), { venue: 0, sync: true })).to.include({ removed: 1 });
    });

    it("that changes its mind while sending has the player named too", async () => {
      await gate.set(false, 0);
      let changed;
      const late = on(async (call) => {
        if (call.method === "eth_estimateGas") await (changed ??= refuse(0, idOfName("Zoë")));
        return rpc.request(call);
      });
      const { message } = await failureOf(late("enroll", roster("name", "Zoë"), { venue: 0 }));
      expect(message).to.contain('refuses player "Zoë" in venue 0');
    });
  });

  describe("an import", () => {
    const importing = async (options) => {
      const token = await deployToken([range(1, 4)]);
      return { address: (await setUp({ token: token.target, players: range(1, 4), ...options })).stadium.target };
    };

    for (const step of ["lock", "advance"]) {
      it(`waits for the operator, whose ${step} ends it and says so once`, async () => {
        const flags = await importing();
        await time.increase(DAY);
        expect((await failureOf(asStranger(step, undefined, flags))).message).to.contain("waits for the operator");
        expect((await asStranger("status", undefined, flags)).text).to.contain("if the operator has ended the import");
        const { checks } = await asStranger("doctor", undefined, flags);
        expect(checks.find(({ name }) => name === "import").status).to.equal("warning");

        const ended = await draw(step, undefined, flags);
        expect(ended).to.include({ importEnded: true, importing: false });
        expect(ended.text).to.match(/^The import has ended for good/);
        expect(await draw(step, undefined, flags)).to.not.have.property("importEnded");
      });
    }

    it("is said to have ended also if the day then fails", async () => {
      const token = await deployToken([range(1, 4)]);
      const { stadium, matchmaker, coordinator, oracle } = await setUp({ token: token.target, players: range(1, 4) });
      await coordinator.removeConsumer(oracle.subscriptionId, matchmaker.target);
      const failure = (flags) => failureOf(draw("advance", undefined, { address: stadium.target, ...flags }));
      expect((await failure({})).message).to.not.contain("import");
      expect((await failure({ force: true })).message).to.contain("The import has ended");
    });

    it("of the first build is ended by anybody's lock", async () => {
      const flags = await importing({ deployWith: deployFirstBuild });
      await time.increase(DAY);
      expect(await asStranger("status", undefined, flags)).to.include({ order: "stored", apart: null, gate: null });
      expect(await asStranger("lock", undefined, flags)).to.include({ importEnded: true });
    });
  });
});
