// The two cheap ways to keep a roster: all of it in one slot, and large ids straight in code.
import { expect } from "chai";
import { readLockedPlayers, readPlayersIn } from "../../src/draw/lists.js";
import { commitmentOf } from "../../src/draw/rules/commitment.js";
import { draw } from "../../src/draw/rules/draw.js";
import { SMALL_ID_LIMIT } from "../../src/draw/rules/ids.js";
import { from, refusedBy } from "../battles/support.js";
import { AT_THE_CAP, ethers, MAX_UINT, MIN_WORK, MUCH_WORK, range, setUp } from "../support/chain.js";

/** For a roster in the order of its handles, which has every large id that was ever enrolled. */
function groupsOf(roster) {
  const groups = new Map();
  let nth = 0;
  for (const id of roster) {
    const isLarge = id >= SMALL_ID_LIMIT;
    const [number, bit] = isLarge ? [512 + Math.floor(nth / 96), BigInt(nth++ % 96)] : [Number(id / 256n), id % 256n];
    const { bits = 0n, largeIds = [] } = groups.get(number) ?? {};
    groups.set(number, { number, bits: bits | (1n << bit), largeIds: isLarge ? [...largeIds, id] : [] });
  }
  return [...groups.values()];
}

describe("Stadium: how rosters are kept", () => {
  let world, stadium;
  from(async () => ({ stadium } = world = await setUp({ venues: 2 })));

  async function expectFrozen(roster) {
    await stadium.lock(AT_THE_CAP);
    await world.freeze();
    expect(await readLockedPlayers(world.deployment, 1n, 0)).to.deep.equal(roster);
    expect(await stadium.commitmentOf(1, 0)).to.equal(commitmentOf(groupsOf(roster)));
  }

  describe("a short roster", () => {
    for (const [kind, roster, isInSlot] of [
      ["id 0 alone", [0n], true],
      ["191 handles wide", [0n, 7n, 190n], true],
      ["192 handles wide", [0n, 7n, 191n], true],
      ["193 handles wide", [0n, 7n, 192n], false],
      ["192 wide and full, up to its group's end", range(320, 192), true],
      ["193 wide, up to its group's end", [319n, 511n], false],
      ["across a group's edge", [255n, 256n], false],
      ["up to id 65,535", [65_344n, 65_535n], true],
      ["id 65,535 alone", [65_535n], true],
      ["from id 65,536", [65_536n, 65_537n], false],
      ["with one player far off", [1n, 2n, 65_536n], false],
      ["with one large id", [1n, 2n, MAX_UINT], false],
    ]) {
      it(`${kind} is kept ${isInSlot ? "in a slot" : "on a page"}, with the same log, commitment and draw`, async () => {
        await world.enroll(roster);
        await expectFrozen(roster);
        const [page, ...others] = await stadium.rosterPages(1, 0);
        expect([page.code === ethers.ZeroAddress, page.start, page.end, others]).to.deep.equal([
          isInSlot,
          0,
          roster.length,
          [],
        ]);

        const groups = groupsOf(roster);
        const entries = ethers.concat(
          groups.map(({ number, bits }) => ethers.solidityPacked(["uint16", "uint256"], [number, bits])),
        );
        const [{ args }] = await stadium.queryFilter("RosterFrozen", page.writtenIn, page.writtenIn);
        expect(args.slice(0, 6)).to.deep.equal([1, 0, 0, entries, commitmentOf(groups), 1]);
        const { shape } = await stadium.lockedRoster(1, 0);
        expect([shape.size, shape.groups, shape.groupEnd]).to.deep.equal([
          roster.length,
          groups.length,
          groups.at(-1).number + 1,
        ]);
        expect(await stadium.lockedPlayers(1, 0, 1, MAX_UINT)).to.deep.equal(roster.slice(1));

        await world.matchmaker.requestWord(1, 0, AT_THE_CAP);
        await world.answer(1n, 0, 7n);
        await world.finish(1n);
        expect(await world.pairing(1n)).to.deep.equal(draw(roster, 7n));
      });
    }

    it("stays as it was locked, though the next day's is long", async () => {
      await world.enroll([3n, 4n]);
      await world.playDay(7n);
      await stadium.reopen(MUCH_WORK);
      await stadium.enroll(0, [1, 300]);
      await world.playDay(7n);
      expect(await stadium.lockedPlayers(1, 0, 0, 9)).to.deep.equal([3n, 4n]);
      expect(await stadium.lockedPlayers(2, 0, 0, 9)).to.deep.equal([1n, 3n, 4n, 300n]);
    });

    it("raises NoSuchPositions for an empty range, or one past its end", async () => {
      await world.enroll([3n, 4n]);
      await expectFrozen([3n, 4n]);
      expect(await stadium.lockedLanes(1, 0, 1, 2)).to.equal("0x0004");
      for (const [start, end] of [
        [1, 1],
        [2, 1],
        [0, 3],
      ])
        await refusedBy(stadium, stadium.lockedLanes(1, 0, start, end), "NoSuchPositions", start, end);
    });
  });

  describe("large ids", () => {
    // Descending, so that their order is not that of their handles.
    const large = (first, count) => range(MAX_UINT - BigInt(first), count, -1n);
    const pagesMade = async () => (await ethers.provider.getTransactionCount(stadium)) - 1;

    for (const [kind, batches, inCode, toPack] of [
      ["95", [large(0, 95)], 0, 0],
      ["96", [large(0, 96)], 1, 0],
      ["97", [large(0, 97)], 1, 0],
      ["192", [large(0, 192)], 2, 0],
      ["95 and then 97", [large(0, 95), large(95, 97)], 1, 1],
      ["1 and then 96", [large(0, 1), large(1, 96)], 0, 1],
      ["96, 50, 46 and 96", [large(0, 96), large(96, 50), large(146, 46), large(192, 96)], 2, 1],
      ["96 after a small id", [[5n, ...large(0, 96)]], 1, 0],
      ["96 with a small id among them", [large(0, 96).toSpliced(95, 0, 5n)], 0, 1],
    ]) {
      it(`${kind} put ${inCode} groups straight into code, and leave ${toPack} to pack`, async () => {
        for (const batch of batches) await stadium.enroll(0, batch, AT_THE_CAP);
        expect([await pagesMade(), await stadium.unpackedGroups()]).to.deep.equal([inCode, toPack]);
        const roster = batches
          .flat()
          .toSorted((one, other) => Number(one >= SMALL_ID_LIMIT) - Number(other >= SMALL_ID_LIMIT));
        expect(await readPlayersIn(world.deployment, 0)).to.deep.equal(roster);

        await expect(stadium.packLargeIds(MUCH_WORK, AT_THE_CAP)).to.emit(stadium, "LargeIdsPacked").withArgs(toPack);
        expect([await pagesMade(), await stadium.unpackedGroups()]).to.deep.equal([inCode + toPack, 0]);
        await expectFrozen(roster);
      });
    }

    it("give a known id among 96 no second handle", async () => {
      const [first, second] = [large(0, 96), large(96, 96)];
      await stadium.enroll(0, first, AT_THE_CAP);
      await stadium.unenroll([first[3]]);
      await stadium.enroll(0, second.toSpliced(95, 0, first[3]), AT_THE_CAP);
      expect([await pagesMade(), await stadium.unpackedGroups()]).to.deep.equal([1, 1]);
      await expectFrozen([...first, ...second]);
    });

    it("raise AlreadyEnrolled for one that is twice among 96, and leave nothing behind", async () => {
      const ids = large(0, 96);
      for (const batch of [ids.with(95, ids[0]), [...ids.with(95, ids[94]), ids[95]]])
        await refusedBy(stadium, stadium.enroll(0, batch, AT_THE_CAP), "AlreadyEnrolled", batch[95]);
      await stadium.enroll(0, ids, AT_THE_CAP);
      await expectFrozen(ids);
    });

    it("can leave, move and return once they are in code", async () => {
      const ids = large(0, 96);
      await stadium.enroll(0, ids, AT_THE_CAP);
      await stadium.unenroll([ids[0], ids[50]]);
      await stadium.move(1, [ids[95], ids[1]]);
      await stadium.enroll(1, [ids[0]]);
      await refusedBy(stadium, stadium.enroll(1, [ids[2]]), "AlreadyEnrolled", ids[2]);
      expect(await readPlayersIn(world.deployment, 1)).to.deep.equal([ids[0], ids[1], ids[95]]);
      await expect(stadium.packLargeIds(MIN_WORK)).to.emit(stadium, "LargeIdsPacked").withArgs(0);
    });
  });
});
