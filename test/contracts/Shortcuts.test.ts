// The calls that take several steps of a day in one transaction.
import { expect } from "chai";
import { drawApart } from "../../src/draw/rules/apart.js";
import { draw } from "../../src/draw/rules/draw.js";
import { from, refusedBy } from "../battles/support.js";
import {
  AT_THE_CAP,
  ethers,
  MIN_WORK,
  MUCH_WORK,
  networkHelpers,
  operator,
  range,
  setUp,
  stranger,
  time,
} from "../support/chain.js";

const FIELDS = [range(1, 5), [], [9n], range(0, 60, 256n)];
const VENUES = [...FIELDS.keys()];

describe("a day's shortcuts", () => {
  let world, stadium, matchmaker;
  const lockAndRequest = (day, work) => stadium.lockAndRequestWords(day, work, AT_THE_CAP);
  const forEach = (read) => Promise.all(VENUES.map(read));
  const requested = () => forEach(async (venue) => (await matchmaker.wordOf(1, venue)).requestedIn !== 0n);
  const completed = () => forEach((venue) => matchmaker.isComplete(1, venue));

  from(async () => {
    ({ stadium, matchmaker } = world = await setUp({ venues: FIELDS.length }));
    for (const venue of VENUES) await world.enroll(FIELDS[venue], venue);
  });

  async function keepApart(modulus) {
    const source = await ethers.deployContract("TestOwners");
    await source.setModulus(modulus);
    await matchmaker.configureDraw(0, 0, world.vrf, 0, source);
  }

  async function expectUntouched() {
    expect((await stadium.status()).phase).to.equal(0);
    expect(await world.coordinator.pendingRequestExists(world.oracle.subscriptionId)).to.equal(false);
  }

  describe("lockAndRequestWords", () => {
    it("freezes every roster, and buys a word of its own for each venue of two or more", async () => {
      await expect(lockAndRequest(1, MUCH_WORK))
        .to.emit(stadium, "Locked")
        .withArgs(1, operator, () => true, 1);
      expect(await forEach((venue) => stadium.lockedPlayers(1, venue, 0, 99))).to.deep.equal(FIELDS);
      expect(await requested()).to.deep.equal([true, false, false, true]);

      for (const venue of [0, 3]) await world.answer(1n, venue);
      await matchmaker.connect(stranger).advanceEach(1, VENUES, MUCH_WORK, AT_THE_CAP);
      const words = await forEach((venue) => world.wordOf(1n, venue));
      expect(words[0]).to.not.equal(words[3]);
      expect(await forEach((venue) => world.pairing(1n, venue))).to.deep.equal(
        FIELDS.map((field, venue) => draw(field, words[venue])),
      );
      await expect(stadium.reopen(MUCH_WORK)).to.emit(stadium, "Reopened");
    });

    it("copies the owners too", async () => {
      await keepApart(3);
      await lockAndRequest(1, MUCH_WORK);
      expect(await forEach(async (venue) => (await matchmaker.apartOf(1, venue)).frozen)).to.deep.equal([5, 0, 0, 60]);
      await world.answer(1n, 3, 7n);
      await world.finish(1n, 3);
      const owners = FIELDS[3].map((id) => id % 3n || null);
      expect((await world.pairing(1n, 3)).matches).to.deep.equal(drawApart(FIELDS[3], owners, 7n).matches);
    });

    it("raises NotTheOpenDay for any other day, and is held to the rules of the lock", async () => {
      for (const day of [0, 2]) await refusedBy(stadium, lockAndRequest(day, MUCH_WORK), "NotTheOpenDay", day, 1);
      const byStranger = () => stadium.connect(stranger).lockAndRequestWords(1, MUCH_WORK, AT_THE_CAP);
      await refusedBy(stadium, byStranger(), "NotDueYet");
      await time.increaseTo((await stadium.status()).dueAt);
      await byStranger();
      await refusedBy(stadium, byStranger(), "NotOpen", 1);
    });

    it("does nothing if the work is too little for the last roster, or for its owners", async () => {
      await refusedBy(stadium, lockAndRequest(1, MIN_WORK - 1), "WorkTooSmall");
      await refusedBy(matchmaker, lockAndRequest(1, MIN_WORK), "DrawNeedsFrozenRoster", 1, 3);
      await keepApart(3);
      await world.enroll(range(10, 150), 0);
      await refusedBy(matchmaker, lockAndRequest(1, MIN_WORK), "DrawNeedsFrozenOwners", 1, 0);
      await expectUntouched();
    });

    it("does nothing if a request is refused, and the plain lock still works", async () => {
      await world.coordinator.removeConsumer(world.oracle.subscriptionId, matchmaker);
      await refusedBy(world.coordinator, lockAndRequest(1, MUCH_WORK), "InvalidConsumer");
      await expectUntouched();
      await expect(stadium.lock()).to.emit(stadium, "Locked");
    });
  });

  describe("freezeOwnersAndRequestWord", () => {
    it("copies the owners that are left and requests, or does neither", async () => {
      await keepApart(3);
      await world.enroll(range(10, 150), 0);
      await stadium.lock();
      await refusedBy(matchmaker, matchmaker.freezeOwnersAndRequestWord(1, 0, MUCH_WORK), "DrawNeedsFrozenRoster");
      await world.freeze();
      await refusedBy(matchmaker, matchmaker.freezeOwnersAndRequestWord(1, 0, MIN_WORK), "DrawNeedsFrozenOwners");
      expect((await matchmaker.apartOf(1, 0)).frozen).to.equal(0);

      await matchmaker.freezeOwners(1, 0, MIN_WORK, AT_THE_CAP);
      await world.freezeOwners(1n, 3);
      for (const venue of [0, 3]) await matchmaker.freezeOwnersAndRequestWord(1, venue, MUCH_WORK, AT_THE_CAP);
      expect((await matchmaker.apartOf(1, 0)).frozen).to.equal(155);
      expect(await requested()).to.deep.equal([true, false, false, true]);
      await refusedBy(matchmaker, matchmaker.freezeOwnersAndRequestWord(1, 0, MUCH_WORK), "WordAlreadyRequested");
    });

    it("is the end of freezeAndRequestWord", async () => {
      await keepApart(3);
      await stadium.lock();
      await expect(matchmaker.freezeAndRequestWord(1, 0, MIN_WORK, AT_THE_CAP)).to.emit(matchmaker, "OwnersFrozen");
      expect(await requested()).to.deep.equal([true, false, false, false]);
    });
  });

  describe("advanceEach", () => {
    const advanceEach = (day, venues, work = MIN_WORK) => matchmaker.advanceEach(day, venues, work, AT_THE_CAP);

    it("advances all of its venues or none", async () => {
      await lockAndRequest(1, MUCH_WORK);
      await world.answer(1n, 0, 7n);
      await refusedBy(matchmaker, advanceEach(1, VENUES), "DrawNeedsWord", 1, 3);
      await refusedBy(matchmaker, advanceEach(1, [0, 1, 0]), "DrawAlreadyComplete", 1, 0);
      await refusedBy(stadium, advanceEach(1, [0, 4]), "NoSuchVenue");
      await refusedBy(stadium, advanceEach(2, [0]), "DayNotLocked", 2);
      await advanceEach(1, []);
      expect(await completed()).to.deep.equal([false, false, false, false]);
      await advanceEach(1, [2, 0]);
      expect(await completed()).to.deep.equal([true, false, true, false]);
    });

    it("gives each venue all of the work", async () => {
      await stadium.unenroll(FIELDS[2]);
      for (const venue of [1, 2]) await world.enroll(range(25_600 * venue, 1_000), venue);
      await lockAndRequest(1, MUCH_WORK);
      for (const venue of [1, 2]) await world.answer(1n, venue, 7n);
      const before = await networkHelpers.takeSnapshot();
      await matchmaker.advance(1, 1, MIN_WORK);
      const alone = [...(await matchmaker.progressOf(1, 1))];
      expect(await matchmaker.isComplete(1, 1)).to.equal(false);
      await before.restore();
      await advanceEach(1, [1, 2]);
      for (const venue of [1, 2]) expect([...(await matchmaker.progressOf(1, venue))]).to.deep.equal(alone);
    });
  });
});
