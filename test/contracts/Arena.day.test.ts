import { expect } from "chai";
import { workOnBattles } from "../../src/operate.js";
import { from, refusedBy, setUpArena } from "../battles/support.js";
import { limitRequests, reconfigure, registerOtherKey, retireLocalKey } from "../battles/terms.js";
import { alice, DAY, ethers, networkHelpers, range, stranger, time } from "../support/chain.js";

const STAGES = ["Draws", "Commitments", "Reveals", "Request", "Word", "Tapes"];

describe("Arena, with Chainlink's coordinator", () => {
  let ring, arena;
  const refused = (...args) => refusedBy(arena, ...args);
  const open = async (options) => ({ arena } = ring = await setUpArena(options));

  describe("its stages", () => {
    from(() => open({ players: range(0, 5), venues: 2 }));

    it("each allow one kind of step, for the Arena's day alone, and change at the very second", async () => {
      const steps = {
        Draws: [(day) => arena.begin.staticCall(day)],
        Commitments: [
          (day) => arena.commit.staticCall(day, []),
          (day) => arena.commitOwn.staticCall(day, 0, ethers.ZeroHash),
        ],
        Reveals: [(day) => arena.reveal.staticCall(day, []), (day) => arena.revealByHandle.staticCall(day, [], [])],
        Request: [(day) => arena.requestWord.staticCall(day)],
        Tapes: [
          (day) => arena.settle.staticCall(day, 0, ethers.ZeroHash, []),
          (day) => arena.keepSeats.staticCall(day, 0),
        ],
      };
      async function expectStage(stage) {
        expect([...(await arena.status()), await arena.battlesDone(1)]).to.deep.equal([
          1,
          STAGES.indexOf(stage),
          false,
        ]);
        for (const [needed, calls] of Object.entries(steps))
          for (const call of calls) {
            if (needed !== stage) await refused(call(1), "WrongStage", STAGES.indexOf(needed), STAGES.indexOf(stage));
            else for (const day of [0, 2]) await refused(call(day), "NotArenasDay", day, 1);
          }
      }
      await expectStage("Draws");
      await ring.begin();
      const { commitUntil, revealUntil } = await arena.dayOf(1);
      for (const [second, stage] of [
        [commitUntil - 1n, "Commitments"],
        [commitUntil, "Reveals"],
        [revealUntil - 1n, "Reveals"],
        [revealUntil, "Request"],
      ]) {
        await time.increaseTo(second);
        await expectStage(stage);
      }
      const before = await networkHelpers.takeSnapshot();
      await arena.connect(stranger).requestWord(1);
      await time.increase(400 * DAY);
      await expectStage("Word");
      await before.restore();
      await ring.getWord();
      await expectStage("Tapes");
      await expect(ring.stadium.reopen(1_000_000)).to.be.revertedWithCustomError(ring.stadium, "BattlesPending");
      await expect(ring.settle(await ring.submissions()))
        .to.emit(arena, "DaySettled")
        .withArgs(1);
      expect([await arena.battlesDone(1), await arena.battlesDone(2), await ring.stadium.canReopen()]).to.deep.equal([
        true,
        false,
        true,
      ]);
    });

    it("begin only after the lock and the draws; past the time-out they skip a draw that has no request, for good", async () => {
      await expect(arena.begin(1)).to.be.revertedWithCustomError(ring.stadium, "DayNotLocked");
      await ring.enroll([10n, 11n], 1);
      await ring.stadium.lock();
      await ring.freeze();
      await ring.matchmaker.requestWord(1, 0);
      const timesOutAt = (await ring.stadium.dayRecord(1)).lockedAt + BigInt(DAY);
      const early = await networkHelpers.takeSnapshot();
      await time.increase(400 * DAY);
      await refused(arena.begin(1), "DrawUnfinished", 1, 0);
      await early.restore();
      await ring.answer(1, 0);
      await ring.finish(1, 0);
      await time.increaseTo(timesOutAt - 1n);
      await refused(arena.begin.staticCall(1), "DrawUnfinished", 1, 1);
      await arena.begin(1);
      expect((await arena.dayOf(1)).toObject()).to.include({ venues: 1n, skipped: 2n });

      await ring.matchmaker.requestWord(1, 1);
      await ring.answer(1, 1);
      await ring.finish(1, 1);
      await ring.move();
      await ring.getWord();
      await refused(ring.settle(await ring.submissions(1), 1), "NoChunkLeft", 1, 1);
      await ring.settle(await ring.submissions());
      expect([await arena.battlesDone(1), await arena.stateOf(10, 0)]).to.deep.equal([true, 0]);
    });

    it("are left waiting by the tools for a late draw, unless its word cannot be requested", async () => {
      await ring.stadium.lock();
      await ring.freeze();
      await ring.matchmaker.advance(1, 1, 1_000_000);
      await time.increase(2 * DAY);
      expect((await workOnBattles(ring.session)).stage).to.equal("draws");
      await ring.coordinator.removeConsumer(ring.oracle.subscriptionId, ring.matchmaker);
      expect([(await workOnBattles(ring.session)).day, (await arena.dayOf(1)).skipped]).to.deep.equal([2, 1]);
    });

    it("take late days in order, each with its whole windows, and pass over a day without players", async () => {
      for (const leaving of [[0n], range(1, 4), []]) {
        await ring.playDay();
        await time.increase(DAY);
        await ring.reopen();
        if (leaving.length > 0) await ring.stadium.unenroll(leaving);
      }
      await refused(arena.begin(2), "NotArenasDay", 2, 1);
      for (const day of [1, 2]) {
        expect(await workOnBattles(ring.session)).to.deep.include({ day: BigInt(day), stage: "commitments" });
        await ring.move([[1, 5]]);
      }
      expect(await workOnBattles(ring.session)).to.deep.include({ day: 4n, stage: "draws" });
      expect([await arena.chunkCount(0), (await arena.wordOf(3)).requestedIn]).to.deep.equal([3, 0]);
    });
  });

  describe("the terms of its request", () => {
    let latest;
    from(async () => {
      await open({ players: range(1, 2) });
      await ring.begin();
      await ring.move();
      latest = await reconfigure(ring, {
        keyHash: await registerOtherKey(ring),
        confirmations: 9,
        callbackGas: 150_000,
      });
    });

    async function expectRequestOn(vrf, overrides = {}) {
      const { logs } = await (await arena.connect(stranger).requestWord(1, overrides)).wait();
      const asked = ring.coordinator.interface.parseLog(logs[0]).args;
      expect(arena.interface.parseLog(logs.at(-1)).args.vrf.toObject()).to.deep.equal(vrf);
      expect([asked.keyHash, asked.subId, asked.callbackGasLimit, asked.minimumRequestConfirmations]).to.deep.equal([
        vrf.keyHash,
        vrf.subscriptionId,
        vrf.callbackGas,
        vrf.confirmations,
      ]);
    }

    it("are those of the day's lock, whatever is configured after it", () => expectRequestOn(ring.vrf));

    it("are not left for a caller who gives the least gas that succeeds", async () => {
      await expectRequestOn(ring.vrf, { gasLimit: await arena.connect(stranger).requestWord.estimateGas(1) });
    });

    for (const [what, change] of Object.entries({
      "is cancelled": () => ring.coordinator.cancelSubscription(ring.vrf.subscriptionId, alice),
      "has dropped the Arena": () => ring.coordinator.removeConsumer(ring.vrf.subscriptionId, arena),
    }))
      it(`take who pays from the latest, and nothing else, once the day's subscription ${what}`, async () => {
        await ring.matchmaker.configure(0, 0, { ...latest, payInNative: false });
        await change();
        await expectRequestOn({ ...ring.vrf, subscriptionId: latest.subscriptionId, payInNative: false });
      });

    it("are the latest once Chainlink has retired the day's key", async () => {
      await retireLocalKey(ring);
      await expectRequestOn(latest);
    });

    it("are the latest once Chainlink wants more confirmations", async () => {
      await limitRequests(ring, { minConfirmations: 3 });
      const before = await networkHelpers.takeSnapshot();
      await expectRequestOn(ring.vrf);
      await before.restore();
      await limitRequests(ring, { minConfirmations: 4 });
      await expectRequestOn(latest);
    });

    it("are the latest once Chainlink allows less gas for the callback", async () => {
      await workOnBattles(ring.session);
      await ring.reopen();
      await reconfigure(ring, { callbackGas: 200_000 });
      await ring.begin();
      await ring.move();
      await reconfigure(ring, { callbackGas: 199_999 });
      await limitRequests(ring, { maxCallbackGas: 199_999 });
      const { logs } = await (await arena.requestWord(2)).wait();
      expect(arena.interface.parseLog(logs.at(-1)).args.vrf.callbackGas).to.equal(199_999);
    });

    it("are refused while the latest could give no word either", async () => {
      await limitRequests(ring, { minConfirmations: 10 });
      await refused(arena.requestWord(1), "ConfirmationsOutOfRange", 9, 10, 200);
    });
  });
});
