import { expect } from "chai";
import { readLockedPlayers } from "../../src/draw/lists.js";
import { draw } from "../../src/draw/rules/draw.js";
import {
  DAY,
  ethers,
  gasOf,
  HOUR,
  MIN_WORK,
  MUCH_WORK,
  networkHelpers,
  operator,
  range,
  setUp,
  stranger,
  time,
} from "../support/chain.js";

/** Tries an action in a block at `timestamp`, and checks that its view said the same there. Leaves no trace. */
async function allowedAt(timestamp, view, action) {
  const snapshot = await networkHelpers.takeSnapshot();
  await time.setNextBlockTimestamp(timestamp);
  const foretold = await view({ blockTag: "pending" });
  const allowed = await action().then(
    () => true,
    () => false,
  );
  await snapshot.restore();
  expect(foretold).to.equal(allowed);
  return allowed;
}

async function around(timestamp, view, action) {
  const outcomes = [];
  for (const offset of [-1, 0, 1]) outcomes.push(await allowedAt(Number(timestamp) + offset, view, action));
  return outcomes;
}

const lockAround = (stadium, signer, timestamp) =>
  around(
    timestamp,
    (at) => stadium.canLock(signer, at),
    () => stadium.connect(signer).lock(),
  );
const reopenAround = (stadium, timestamp) =>
  around(
    timestamp,
    (at) => stadium.canReopen({ ...at, gasLimit: 500_000 }),
    () => stadium.connect(stranger).reopen(MUCH_WORK, { gasLimit: 500_000 }),
  );

describe("Stadium: the day", () => {
  it("raises NoSuchVenue for freezing a venue that it has not", async () => {
    const { stadium } = await setUp({ players: [1n, 2n] });
    await stadium.lock();
    await expect(stadium.freeze(1, MUCH_WORK)).to.be.revertedWithCustomError(stadium, "NoSuchVenue").withArgs(1, 1);
  });

  describe("deployment", () => {
    let world;
    before(async () => (world = await setUp()));

    async function deployWith(changes) {
      const { oracle, vrf } = world;
      const address = ethers.getCreateAddress({ from: operator.address, nonce: (await operator.getNonce()) + 1 });
      const matchmaker = await ethers.deployContract("Matchmaker", [address, oracle.coordinator, 0, 0, vrf]);
      const roles = { operator, matchmaker, token: ethers.ZeroAddress, game: ethers.ZeroAddress };
      const schedule = { firstDay: 0, firstLockTime: 0, period: DAY, minOpenWindow: 1, timeout: HOUR };
      return ethers.deployContract("Stadium", [{ ...roles, ...schedule, venueNames: ["Pit"], ...changes }]);
    }

    for (const [error, changes] of [
      ["VenueCountOutOfRange", { venueNames: [] }],
      ["VenueCountOutOfRange", { venueNames: Array(65).fill("") }],
      ["PeriodOutOfRange", { period: 0 }],
      ["PeriodOutOfRange", { period: 366 * DAY + 1 }],
      ["OpenWindowOutOfRange", { minOpenWindow: 0 }],
      ["OpenWindowOutOfRange", { minOpenWindow: DAY + 1 }],
      ["TimeoutOutOfRange", { timeout: HOUR - 1 }],
      ["TimeoutOutOfRange", { timeout: 30 * DAY + 1 }],
      ["TokenHasNoCode", { token: stranger.address }],
    ]) {
      it(`refuses ${JSON.stringify(changes).slice(0, 40)} with ${error}`, async () => {
        await expect(deployWith(changes)).to.be.revertedWithCustomError(world.stadium, error);
      });
    }

    it("refuses a Matchmaker that serves another Stadium", async () => {
      const { stadium, matchmaker } = world;
      await expect(deployWith({ matchmaker })).to.be.revertedWithCustomError(stadium, "MatchmakerNamesAnotherStadium");
    });

    it("can start at day 0, and takes a lock time in the past as a time of day", async () => {
      const stadium = await deployWith({ firstLockTime: 5 * HOUR });
      const { day, dueAt } = await stadium.status();
      expect([day, Number(dueAt) % DAY]).to.deep.equal([0n, 5 * HOUR]);
      expect(Number(dueAt) - (await time.latest())).to.be.within(1, DAY);
    });
  });

  describe("locking", () => {
    it("is open to the operator after the open window, and to anyone from the due time", async () => {
      const { stadium } = await setUp({ minOpenWindow: HOUR });
      const { openedAt, dueAt } = await stadium.status();
      expect(await lockAround(stadium, operator, openedAt + BigInt(HOUR))).to.deep.equal([false, true, true]);
      expect(await lockAround(stadium, stranger, dueAt)).to.deep.equal([false, true, true]);
    });

    it("shuts out an enrolment that follows it in the same block", async () => {
      const { stadium, venueOf } = await setUp();
      await ethers.provider.send("evm_setAutomine", [false]);
      const sent = [];
      for (const [name, ...args] of [["enroll", 0, [1]], ["lock"], ["enroll", 0, [2]]]) {
        sent.push(await stadium[name](...args, { gasLimit: 500_000 }));
      }
      await ethers.provider.send("evm_mine", []);
      await ethers.provider.send("evm_setAutomine", [true]);

      const receipts = await Promise.all(sent.map(({ hash }) => ethers.provider.getTransactionReceipt(hash)));
      expect(receipts.map(({ status }) => status)).to.deep.equal([1, 1, 0]);
      expect(new Set(receipts.map(({ blockNumber }) => blockNumber)).size).to.equal(1);
      expect([await venueOf(1), await venueOf(2)]).to.deep.equal([0, null]);
    });

    it("costs the same at any size [gas]", async () => {
      const gas = [];
      for (const options of [{}, { players: range(1, 10_000), venues: 8 }])
        gas.push(await gasOf((await setUp(options)).stadium.lock()));
      expect(gas[0]).to.equal(gas[1]);
    });

    it("skips missed periods, numbers days without gaps, and keeps the open window", async () => {
      const { stadium, playDay } = await setUp({ firstDay: 300n, minOpenWindow: HOUR });
      const first = Number((await stadium.status()).dueAt);
      await time.increaseTo(first + 3 * DAY + 23.5 * HOUR);
      expect(await playDay()).to.equal(300n);
      await expect(stadium.reopen(MUCH_WORK))
        .to.emit(stadium, "Reopened")
        .withArgs(300, first + 5 * DAY);
      expect((await stadium.status()).day).to.equal(301);
      await expect(stadium.lock()).to.be.revertedWithCustomError(stadium, "OpenWindowNotOver");
    });

    it("lets an early lock use up its due time, but a run of them no more than that", async () => {
      const { stadium, playDay } = await setUp();
      const first = Number((await stadium.status()).dueAt);
      for (let day = 0; day < 4; day++) {
        await playDay();
        await stadium.reopen(MUCH_WORK);
        expect((await stadium.status()).dueAt).to.equal(first + DAY);
      }
    });
  });

  describe("freezing", () => {
    const players = [...range(0, 150, 700n), ...range(2n ** 255n, 200)];

    it("gives the same list and commitment at any split, each least step within 500,000 gas [gas]", async () => {
      const [whole, split] = [await setUp({ players }), await setUp({ players })];
      await whole.stadium.lock();
      await whole.freeze();
      await split.stadium.lock();
      while (!(await split.stadium.lockedRoster(1, 0)).frozen) {
        await expect(split.matchmaker.requestWord(1, 0)).to.be.revertedWithCustomError(
          split.matchmaker,
          "DrawNeedsFrozenRoster",
        );
        await split.stadium.connect(stranger).freeze(0, MIN_WORK, { gasLimit: 500_000 });
      }

      expect((await split.stadium.rosterPages(1, 0)).length).to.be.above(5);
      expect(await split.stadium.commitmentOf(1, 0)).to.equal(await whole.stadium.commitmentOf(1, 0));
      expect(await readLockedPlayers(split.deployment, 1n, 0)).to.deep.equal(players);
      expect(await split.stadium.lockedPlayers(1, 0, 140, 120)).to.deep.equal(players.slice(140, 260));
    });

    it("is refused while open, twice, and in crumbs", async () => {
      const { stadium } = await setUp({ players: [1n] });
      await expect(stadium.freeze(0, MUCH_WORK)).to.be.revertedWithCustomError(stadium, "NotLocked");
      await expect(stadium.lockedPlayers(1, 0, 0, 1)).to.be.revertedWithCustomError(stadium, "DayNotLocked");
      await expect(stadium.dayRecord(1)).to.be.revertedWithCustomError(stadium, "DayNotLocked");
      await stadium.lock();
      await expect(stadium.commitmentOf(1, 0)).to.be.revertedWithCustomError(stadium, "RosterNotFrozen");
      await expect(stadium.freeze(0, MIN_WORK - 1)).to.be.revertedWithCustomError(stadium, "WorkTooSmall");
      await stadium.freeze(0, MIN_WORK);
      await expect(stadium.freeze(0, MIN_WORK)).to.be.revertedWithCustomError(stadium, "RosterAlreadyFrozen");
    });

    it("is refused if its page cannot be deployed", async () => {
      const { stadium } = await setUp({ players: [1n, 256n] });
      await stadium.lock();
      // Code at the page's address fails the creation as too little gas does, and as quietly.
      await networkHelpers.setCode(ethers.getCreateAddress({ from: stadium.target, nonce: 1 }), "0x00");
      await expect(stadium.freeze(0, MIN_WORK, { gasLimit: 16_000_000 })).to.be.revertedWithCustomError(
        stadium,
        "PageNotDeployed",
      );
    });
  });

  describe("reopening", () => {
    const timesOutAt = async (stadium, day) => Number((await stadium.dayRecord(day)).lockedAt) + DAY;

    it("waits for every venue's draw, and is then open to anyone", async () => {
      const { stadium, request, answer, finish } = await setUp({ venues: 2, players: range(1, 4) });
      await expect(stadium.reopen(MUCH_WORK)).to.be.revertedWithCustomError(stadium, "NotLocked");
      const day = await request();
      await answer(day);
      await finish(day, 0);
      expect(await stadium.canReopen()).to.equal(false);
      await expect(stadium.reopen(MUCH_WORK))
        .to.be.revertedWithCustomError(stadium, "DrawPending")
        .withArgs(1, await timesOutAt(stadium, day));
      await finish(day, 1);
      expect(await stadium.canReopen()).to.equal(true);
      await expect(stadium.connect(stranger).reopen(MUCH_WORK)).to.emit(stadium, "ReopeningBegun").withArgs(day, false);
      expect(await stadium.canReopen()).to.equal(false);
    });

    it("waits for the game's battles", async () => {
      const game = await ethers.deployContract("TestGame");
      const { stadium, playDay } = await setUp({ game: game.target });
      await playDay();
      await expect(stadium.reopen(MUCH_WORK)).to.be.revertedWithCustomError(stadium, "BattlesPending");
      await game.setAnswer(1);
      await expect(stadium.reopen(MUCH_WORK)).to.emit(stadium, "Reopened");
    });

    for (const [behaviour, answer] of Object.entries({ "stays silent": 0, reverts: 2, "burns all gas": 3 })) {
      it(`comes at the time-out if the game ${behaviour}`, async () => {
        const game = await ethers.deployContract("TestGame");
        const { stadium, playDay } = await setUp({ game: game.target });
        await game.setAnswer(answer);
        const day = await playDay();
        expect(await reopenAround(stadium, await timesOutAt(stadium, day))).to.deep.equal([false, true, true]);
      });
    }

    it("comes at the time-out if no request can be made, and the draw can still follow", async () => {
      const { stadium, matchmaker, coordinator, oracle, freeze, answer, finish, pairing, wordOf } = await setUp({
        players: range(1, 6),
      });
      await coordinator.removeConsumer(oracle.subscriptionId, matchmaker);
      await stadium.lock();
      await time.increase(DAY);
      expect(await stadium.canReopen()).to.equal(false);
      await expect(stadium.reopen(MUCH_WORK)).to.be.revertedWithCustomError(stadium, "RosterNotFrozen");
      await freeze();
      await expect(matchmaker.requestWord(1, 0)).to.be.revertedWithCustomError(coordinator, "InvalidConsumer");
      await stadium.connect(stranger).reopen(MUCH_WORK);

      await coordinator.addConsumer(oracle.subscriptionId, matchmaker);
      await matchmaker.connect(stranger).requestWord(1, 0);
      await answer(1n);
      await finish(1n);
      expect(await pairing(1n)).to.deep.equal(draw(range(1, 6), await wordOf(1n)));
    });

    it("does not cancel a draw: a late word completes it on the roster that was locked", async () => {
      const { stadium, request, answer, finish, playDay, pairing, wordOf } = await setUp({ players: range(1, 7) });
      const late = await request();
      expect(await reopenAround(stadium, await timesOutAt(stadium, late))).to.deep.equal([false, true, true]);
      await time.increase(DAY);
      await stadium.reopen(MUCH_WORK);
      await stadium.unenroll([1, 2]);
      await stadium.enroll(0, [50]);
      const next = await playDay();

      await answer(late);
      await finish(late);
      expect((await stadium.dayRecord(late)).timedOut).to.equal(true);
      expect(await pairing(late)).to.deep.equal(draw(range(1, 7), await wordOf(late)));
      expect(await pairing(next)).to.deep.equal(draw([...range(3, 5), 50n], await wordOf(next)));
    });

    it("applies a long queue of removals in steps, and stays shut until the last", async () => {
      const players = range(0, 60, 256n);
      const { stadium, playDay } = await setUp({ players });
      await playDay();
      await stadium.queueRemovals(players.slice(1));
      let steps = 0;
      for (; (await stadium.status()).phase !== 0n; steps++) {
        await expect(stadium.enroll(0, [1])).to.be.revertedWithCustomError(stadium, "NotOpen");
        expect(await stadium.canReopen()).to.equal(true);
        await stadium.connect(stranger).reopen(MIN_WORK, { gasLimit: 500_000 });
      }
      expect(steps).to.be.above(2);
      expect((await stadium.playersIn(0, 0, 99)).ids).to.deep.equal([0n]);
    });

    it("stays within 500,000 gas a step for 24 venues that all lose a player [gas]", async () => {
      const { stadium, playDay } = await setUp({ venues: 24 });
      for (let venue = 0; venue < 24; venue++) await stadium.enroll(venue, [venue]);
      await playDay(1n);
      await stadium.queueRemovals(range(0, 24));
      while ((await stadium.status()).phase !== 0n) await stadium.reopen(MIN_WORK, { gasLimit: 500_000 });
      expect(await stadium.venueSize(23)).to.equal(0);
    });
  });
});
