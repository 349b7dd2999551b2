import { expect } from "chai";
import * as fc from "fast-check";
import { readLockedPlayers, readPlayersIn } from "../../src/draw/lists.js";
import { idOfName } from "../../src/draw/rules/ids.js";
import { hashWords } from "../../src/core/words.js";
import { alice, ethers, gasOf, MAX_UINT, MIN_WORK, networkHelpers, operator, range, setUp } from "../support/chain.js";

describe("Stadium: who stands where", () => {
  it("enrols, moves and removes players, singly and in batches", async () => {
    const { stadium, venueOf } = await setUp({ venues: 3 });
    await expect(stadium.enroll(0, [1, 2, 3]))
      .to.emit(stadium, "PlayersEnrolled")
      .withArgs(0, operator, 1, 0, [1, 2, 3]);
    await stadium.enroll(1, [4]);
    await expect(stadium.move(2, [1, 4]))
      .to.emit(stadium, "PlayersMoved")
      .withArgs(2, operator, 1, 0, [1, 4]);
    await expect(stadium.unenroll([2]))
      .to.emit(stadium, "PlayersLeft")
      .withArgs(operator, [2]);

    expect(await Promise.all([1, 2, 3, 4].map(venueOf))).to.deep.equal([2, null, 0, 2]);
    expect(await Promise.all([0, 1, 2].map((venue) => stadium.venueSize(venue)))).to.deep.equal([1n, 0n, 2n]);
  });

  it("refuses an empty batch, which would pass for anyone", async () => {
    const { stadium } = await setUp();
    for (const call of [() => stadium.enroll(0, []), () => stadium.move(0, []), () => stadium.unenroll([])])
      await expect(call()).to.be.revertedWithCustomError(stadium, "NoPlayers");
  });

  it("chains each venue's arrivals by number and block, up to the frozen roster", async () => {
    const { stadium } = await setUp({ venues: 2 });
    const { blockNumber: first } = await (await stadium.enroll(0, [1])).wait();
    await stadium.enroll(1, [2, 3]);
    const moved = await stadium.move(0, [2]);
    await expect(moved).to.emit(stadium, "PlayersMoved").withArgs(0, operator, 2, first, [2]);
    await stadium.unenroll([1]);
    await stadium.lock();
    const anything = () => true;
    await expect(stadium.freeze(0, MIN_WORK))
      .to.emit(stadium, "RosterFrozen")
      .withArgs(1, 0, 0, anything, anything, 2, (await moved.wait()).blockNumber);
  });

  for (const id of [7n, MAX_UINT]) {
    it(`keeps player ${id.toString().slice(0, 6)} in one venue at most`, async () => {
      const { stadium } = await setUp({ venues: 2 });
      const twice = (call) => expect(call).to.be.revertedWithCustomError(stadium, "AlreadyEnrolled").withArgs(id);
      await twice(stadium.enroll(0, [id, id]));
      await twice(stadium.enroll(0, [id, 9_000, id]));
      await stadium.enroll(0, [id]);
      await twice(stadium.enroll(0, [id]));
      await twice(stadium.enroll(1, [6, id]));
    });
  }

  it("refuses a player who is in no venue, and a venue that does not exist", async () => {
    const { stadium } = await setUp({ venues: 2, players: [0n] });
    // An unknown large id has no handle, and must not be taken for handle 0.
    for (const call of [
      () => stadium.move(1, [MAX_UINT]),
      () => stadium.unenroll([5]),
      () => stadium.unenroll([0, 0]),
    ]) {
      await expect(call()).to.be.revertedWithCustomError(stadium, "NotEnrolled");
    }
    await expect(stadium.enroll(2, [1]))
      .to.be.revertedWithCustomError(stadium, "NoSuchVenue")
      .withArgs(2, 2);
    await expect(stadium.move(2, [0])).to.be.revertedWithCustomError(stadium, "NoSuchVenue");
  });

  it("lists small ids ascending, then large ones in the order of their first enrolment", async () => {
    const { stadium, deployment, freeze } = await setUp();
    await stadium.enroll(0, [MAX_UINT, 65_536, 2n ** 17n, 256, 0, 2n ** 128n, 2n ** 17n - 1n, 255, 65_535]);
    await stadium.unenroll([MAX_UINT]);
    await stadium.enroll(0, [MAX_UINT]);
    const order = [0n, 255n, 256n, 65_535n, 65_536n, 2n ** 17n - 1n, MAX_UINT, 2n ** 17n, 2n ** 128n];

    await stadium.lock();
    expect(await readLockedPlayers(deployment, 1n, 0)).to.deep.equal(order);
    await freeze();
    expect(await readLockedPlayers(deployment, 1n, 0)).to.deep.equal(order);
    expect(await stadium.lockedPlayers(1, 0, 5, 2)).to.deep.equal(order.slice(5, 7));
    expect(await stadium.lockedPlayers(1, 0, 9, 2)).to.deep.equal([]);
  });

  it("agrees with a plain map after any run of changes", async () => {
    const ids = [0n, 1n, 255n, 256n, 65_535n, 65_536n, 131_071n, 131_072n, 2n ** 64n, MAX_UINT];
    const change = fc.tuple(fc.constantFrom(...ids), fc.constantFrom(0, 1, 2, null));
    const property = fc.asyncProperty(fc.array(change, { minLength: 25, maxLength: 25 }), async (changes) => {
      const { stadium, deployment } = await setUp({ venues: 3 });
      const model = new Map();
      for (const [id, venue] of changes) {
        if (venue !== null) await (model.has(id) ? stadium.move(venue, [id]) : stadium.enroll(venue, [id]));
        else if (model.has(id)) await stadium.unenroll([id]);
        if (venue === null) model.delete(id);
        else model.set(id, venue);
      }
      for (const venue of [0, 1, 2]) {
        const expected = ids.filter((id) => model.get(id) === venue);
        expect(await readPlayersIn(deployment, venue)).to.have.members(expected);
        expect(await stadium.venueSize(venue)).to.equal(expected.length);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 4 });
  });

  it("takes a 100,000th player, and refuses one more by enrolling or by moving", async () => {
    const { stadium } = await setUp({ venues: 2 });
    // The size of venue 0. The test at full size fills a venue player by player.
    await networkHelpers.setStorageAt(stadium.target, hashWords(0, 5), 99_999);
    await stadium.enroll(0, [5]);
    await stadium.enroll(1, [0]);
    await expect(stadium.enroll(0, [6]))
      .to.be.revertedWithCustomError(stadium, "VenueFull")
      .withArgs(0, 100_000);
    await expect(stadium.move(0, [0])).to.be.revertedWithCustomError(stadium, "VenueFull");
    await stadium.move(0, [5]);
    expect(await stadium.venueSize(0)).to.equal(100_000);
  });

  it("binds a name by making its hash the id", async () => {
    const { stadium, venueOf } = await setUp();
    await expect(stadium.enrollNames(0, ["Zoë", "x".repeat(128)]))
      .to.emit(stadium, "NameBound")
      .withArgs(idOfName("Zoë"), "Zoë");
    expect(await venueOf(BigInt(ethers.id("Zoë")))).to.equal(0);
    expect(await stadium.namesOf([idOfName("Zoë"), 1])).to.deep.equal(["Zoë", ""]);
    for (const name of ["", "x".repeat(129)]) {
      await expect(stadium.enrollNames(0, [name])).to.be.revertedWithCustomError(stadium, "NameLengthOutOfRange");
    }
  });

  it("packs large ids for anyone, which changes no id and makes freezing cheaper", async () => {
    const players = range(2n ** 200n, 200, 2n ** 64n);
    const [plain, packed] = [await setUp(), await setUp()];
    // In batches that fill no group, and so leave the ids in storage.
    for (const { enroll } of [plain, packed])
      for (let start = 0; start < players.length; start += 50) await enroll(players.slice(start, start + 50));
    expect(await packed.stadium.unpackedGroups()).to.equal(2);
    await expect(packed.stadium.connect(alice).packLargeIds(MIN_WORK))
      .to.emit(packed.stadium, "LargeIdsPacked")
      .withArgs(1);
    await expect(packed.stadium.packLargeIds(MAX_UINT)).to.emit(packed.stadium, "LargeIdsPacked").withArgs(1);

    const gas = [];
    for (const { stadium, deployment } of [plain, packed]) {
      await stadium.unenroll(players.slice(3, 9));
      await stadium.lock();
      gas.push(await gasOf(stadium.freeze(0, 5_000_000)));
      expect(await readLockedPlayers(deployment, 1n, 0)).to.deep.equal(players.toSpliced(3, 6));
    }
    expect(await packed.stadium.commitmentOf(1, 0)).to.equal(await plain.stadium.commitmentOf(1, 0));
    expect(gas[1]).to.be.below(gas[0] - 300_000);
  });

  it("reads an empty venue for little gas [gas]", async () => {
    const { stadium } = await setUp();
    expect(await stadium.playersIn.estimateGas(0, 0, 100)).to.be.below(50_000);
  });
});
