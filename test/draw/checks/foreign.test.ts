import { expect } from "chai";
import { cappedNode } from "../../../scripts/support/capped-node.js";
import { draw, InputError, verifyForeign } from "../../../src/index.js";
import { topicOf } from "../../../test/support/events.js";
import { ethers, networkHelpers, range, rpc } from "../../support/chain.js";
import { statusesOf, setField } from "../../support/evidence.js";
import { published } from "../../support/examples.js";
import { deployForeign } from "../../support/foreign.js";
import { failureOf } from "../../support/process.js";

const TEN = range(1, 10);

function nodeWith(change) {
  return {
    request: async (call) => (call.method === "eth_getLogs" ? change(await rpc.request(call)) : rpc.request(call)),
  };
}

const isA = (event, { topics }) => topics[0] === topicOf(event);

describe("verifying a foreign contract", () => {
  let foreign;
  beforeEach(async () => (foreign = await deployForeign(rpc)));

  const reportOn = (query, node = rpc) =>
    verifyForeign(node, { address: foreign.address, day: 1n, roster: TEN, ...query });

  async function outcome(query = {}, node = rpc) {
    const { verdict, reason } = await reportOn(query, node);
    return `${verdict}: ${reason}`;
  }

  /** All rolls of both venues come first, so one venue's matches follow the other's rolls. */
  async function playInPhases(one, other) {
    const draws = [await foreign.begin(1, 0, one), await foreign.begin(1, 1, other)];
    const sizes = [one.length, other.length];
    const rolls = draws.map(({ id }, venue) => [id, sizes[venue] - 1, 0]);
    await foreign.run([...rolls, ...draws.map(({ id }, venue) => [id, 0, sizes[venue] >> 1])], 4);
  }

  it("verifies the published example, and says how little that covers", async () => {
    await foreign.play(1, 0, TEN, published.word);
    const logged = await (await ethers.getContractAt("ForeignDraw", foreign.address)).queryFilter("MatchupCreated");
    const letters = logged.map(({ args }) =>
      [args.playerOne, args.playerTwo].map((id) => published.roster[Number(id) - 1]),
    );
    expect(letters.reverse()).to.deep.equal(published.classic);

    const report = await reportOn({});
    expect(report).to.include({ verdict: "verified", source: "foreign logs", oracle: null });
    expect(report.scope).to.contain("its code, oracle and proof are not checked");
    expect(report.draws[0]).to.include({ word: published.word, rule: "classic", players: 10 });
    const unchecked = Object.fromEntries(["code", "roster", "oracle", "proof"].map((check) => [check, "not checked"]));
    expect(statusesOf(report)).to.deep.equal({ ...unchecked, request: "passed", replay: "passed" });
  });

  it("verifies even and odd fields, in any order and with ids of any size", async () => {
    for (const size of [2, 3, 4, 7, 40, 41]) {
      const roster = range(2n ** 255n, size, -(2n ** 200n));
      const { word } = await foreign.play(size, 0, roster);
      const { verdict, draws } = await reportOn({ day: BigInt(size), roster });
      expect([verdict, draws[0].word], `${size} players`).to.deep.equal(["verified", word]);
      const { bye } = draw(roster, word, "classic");
      expect(draws[0].checks.at(-1).detail.includes(`${bye} has the bye, which no log shows`)).to.equal(size % 2 === 1);
    }
  });

  it("tells two venues and two days apart whose steps share transactions", async () => {
    const draws = [];
    for (const day of [1n, 2n]) {
      for (const [venue, roster] of [TEN, range(20, 11)].entries())
        draws.push({ day, venue, roster, ...(await foreign.begin(day, venue, roster)) });
    }
    await foreign.run(range(0, 5).flatMap((step) => draws.map(({ steps }) => steps[step])));
    for (const { day, venue, roster, word } of draws) {
      const report = await reportOn({ day, venue, roster });
      expect([report.verdict, report.draws[0].word]).to.deep.equal(["verified", word]);
    }
    expect(await failureOf(reportOn({})))
      .to.be.instanceOf(InputError)
      .with.property("message")
      .that.contains("Say which with --venue");
  });

  it("does not take a draw's word from another draw's rolls before its matches", async () => {
    await playInPhases(TEN, range(20, 10));
    expect(await outcome({ venue: 0 })).to.equal("verified: null");
    expect(await outcome({ venue: 1, roster: range(20, 10) })).to.equal("verified: null");
  });

  describe("that cheats", () => {
    it("names the swapped pair and its transaction", async () => {
      await foreign.playSwapped(1, 0, TEN, published.word);
      const [{ transactionHash }] = (await ethers.provider.getLogs({ address: foreign.address })).slice(-1);
      expect(await outcome()).to.contain(`mismatch: Day 1, venue 0: Transaction ${transactionHash} matches 1 with 4,`);
    });

    it("knows the word from many true matches, where no roll stands among them", async () => {
      const roster = range(1, 40);
      const { id } = await foreign.begin(1, 0, roster);
      await foreign.run([[id, 39, 0]]);
      await foreign.call("swap", id, 3, 4);
      await foreign.run([[id, 0, 20]]);
      expect(await outcome({ roster })).to.match(/^mismatch: .*which the replay of your roster does not/);
    });

    it("does not pass a small field on another day's word that happens to fit", async () => {
      const roster = [1n, 2n];
      await foreign.play(1, 0, roster, 2n);
      await foreign.playSwapped(2, 0, roster, 3n);
      expect(draw(roster, 2n, "classic")).not.to.deep.equal(draw(roster, 3n, "classic"));
      expect(await outcome({ day: 2n, roster })).to.match(/^incomplete: .*by chance/);
    });

    it("catches a day that is drawn twice", async () => {
      for (const word of [5n, 6n]) await foreign.play(1, 0, TEN, word);
      expect(await outcome()).to.match(/^mismatch: .*Player \d+ has a second match/);
    });

    it("catches a roll that is not the generator's", async () => {
      await foreign.play(1, 0, TEN);
      const node = nodeWith(
        (logs) => (
          setField(
            logs.findLast((log) => isA("NextRandomNumber", log)),
            0,
            1n,
          ),
          logs
        ),
      );
      expect(await outcome({}, node)).to.match(/^mismatch: .*Roll 8 is not the generator's next/);
    });
  });

  describe("with the wrong roster", () => {
    it("names a player who is not in it, or the first match that its order changes", async () => {
      await foreign.play(1, 0, TEN, published.word);
      expect(await outcome({ roster: TEN.slice(0, -1) })).to.match(/^mismatch: .*Player 10 .* is not in your roster/);
      expect(await outcome({ roster: TEN.toReversed() })).to.match(/^mismatch: .*matches 3 with 5, .*roster's order/);
    });

    it("accuses nobody if it is another venue's altogether", async () => {
      await foreign.play(1, 0, TEN);
      expect(await outcome({ roster: range(20, 10) })).to.match(/^incomplete: .*None of your players/);
    });

    it("does not pass a small field that lacks the player with the bye", async () => {
      const { word } = await foreign.play(1, 0, [1n, 2n, 3n]);
      const [pair] = draw([1n, 2n, 3n], word, "classic").matches;
      for (const roster of [pair, pair.toReversed()]) expect(await outcome({ roster })).to.match(/^incomplete/);
    });

    it("refuses a query that cannot be a draw", async () => {
      for (const [query, cause] of [
        [{ roster: [1n] }, "The roster has 1."],
        [{ roster: [1n, 2n, 1n] }, "Player 1 is in the roster twice"],
        [{ fromBlock: 2, toBlock: 1 }, "first block comes after"],
        [{ address: "0x12" }, "40 hex digits"],
      ])
        expect(await failureOf(reportOn(query)))
          .to.be.instanceOf(InputError)
          .with.property("message")
          .that.contains(cause);
    });
  });

  it("is incomplete and not final until the last match", async () => {
    const { steps } = await foreign.begin(1, 0, TEN);
    for (const step of steps) {
      expect(await reportOn({})).to.include({ verdict: "incomplete", final: false });
      await foreign.run([step]);
    }
    expect(await reportOn({})).to.include({ verdict: "verified", final: true });
  });

  describe("through a faulty node", () => {
    for (const layout of ["step by step", "in phases"]) {
      it(`neither verifies nor accuses when logs are dropped from draws made ${layout}`, async () => {
        const other = range(20, 10);
        if (layout === "in phases") await playInPhases(TEN, other);
        else for (const [venue, roster] of [TEN, other].entries()) await foreign.play(1, venue, roster);

        const verdicts = [];
        for (let lost = 0; lost < 32; lost++)
          verdicts.push(
            (
              await reportOn(
                { venue: 0 },
                nodeWith((logs) => logs.toSpliced(lost, 1)),
              )
            ).verdict,
          );
        // Half of the logs are the other venue's.
        expect(verdicts.sort()).to.deep.equal([...Array(16).fill("incomplete"), ...Array(16).fill("verified")]);

        for (const event of ["RequestSent", "RequestFulfilled", "NextRandomNumber", "MatchupCreated"]) {
          const node = nodeWith((logs) => logs.filter((log) => !isA(event, log)));
          expect(await outcome({ venue: 0 }, node), event).to.match(/^incomplete/);
        }
      });
    }

    it("verifies when logs are repeated and reordered", async () => {
      await foreign.play(1, 0, TEN);
      expect(
        await outcome(
          {},
          nodeWith((logs) => [...logs, ...logs].reverse()),
        ),
      ).to.equal("verified: null");
    });

    it("does not accuse on logs from a fork that the chain has left", async () => {
      await foreign.playSwapped(1, 0, TEN);
      const node = nodeWith((logs) => logs.map((log) => ({ ...log, blockHash: ethers.ZeroHash })));
      expect(await outcome({}, node)).to.match(/^incomplete: The chain kept reorganising/);
    });

    it("does not accuse a contract whose events of the same names have indexed fields", async () => {
      await foreign.play(1, 0, TEN);
      const indexed = (log) => ({
        ...log,
        topics: [...log.topics, log.data.slice(0, 66)],
        data: `0x${log.data.slice(66)}`,
      });
      for (const event of ["RequestSent", "RequestFulfilled"]) {
        const node = nodeWith((logs) => logs.map((log) => (isA(event, log) ? indexed(log) : log)));
        expect(await outcome({}, node), event).to.match(/^incomplete/);
      }
    });
  });

  describe("searching for the logs", () => {
    it("gets through a node that allows 10 blocks a query, and stops two days back", async () => {
      await networkHelpers.mine(5_000);
      for (const day of [1, 2, 3, 4]) {
        await foreign.play(day, 0, TEN);
        await networkHelpers.mine(20);
      }
      const node = cappedNode(rpc);
      expect(await outcome({ day: 3n }, node)).to.equal("verified: null");
      expect(node.requests.filter((method) => method === "eth_getLogs").length).to.be.within(8, 12);
    });

    it("says where it stopped when a late draw misleads it, and searches all the blocks that it is given", async () => {
      const fromBlock = await ethers.provider.getBlockNumber();
      await foreign.play(5, 0, TEN);
      const toBlock = await ethers.provider.getBlockNumber();
      await networkHelpers.mine(20);
      await foreign.play(1, 0, TEN);
      expect(await outcome({ day: 5n }, cappedNode(rpc))).to.match(/^incomplete: .*stopped at block \d+.*--from-block/);
      expect(await outcome({ day: 5n, fromBlock }, cappedNode(rpc))).to.equal("verified: null");
      expect(await outcome({ day: 5n, fromBlock, toBlock: toBlock - 1 })).to.match(/^incomplete: .*is missing/);
    });
  });
});
