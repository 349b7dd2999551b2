// A recomputed draw that one call announces keeps only its block, beside its request. No reader may show that.
import { expect } from "chai";
import { draw } from "../../src/draw/rules/draw.js";
import { from, refusedBy } from "../battles/support.js";
import { AT_THE_CAP, ethers, MAX_UINT, MIN_WORK, MUCH_WORK, networkHelpers, range, setUp } from "../support/chain.js";

const FIELDS = [[...range(1, 20), MAX_UINT], range(100, 4), [999n], []];
const WORD = 7n;

describe("Matchmaker: the progress of a draw that one call recomputes", () => {
  let world, matchmaker;

  from(async () => {
    ({ matchmaker } = world = await setUp({ venues: FIELDS.length }));
    await matchmaker.configureDraw(0, 0, world.vrf, 1, ethers.ZeroAddress);
    for (const [venue, field] of FIELDS.entries()) await world.enroll(field, venue);
    await world.request();
  });

  const advance = async (venue) =>
    (await (await matchmaker.advance(1, venue, MUCH_WORK, AT_THE_CAP)).wait()).blockNumber;

  async function expectPending(venue) {
    expect(await matchmaker.isComplete(1, venue)).to.equal(false);
    expect((await matchmaker.progressOf(1, venue)).toArray().filter(Boolean)).to.deep.equal([]);
    expect((await matchmaker.history(venue, 1, 1))[0].completedIn).to.equal(0);
    await refusedBy(matchmaker, matchmaker.seatsFrom(1, venue, 0, 1), "DrawNotComplete", 1, venue);
  }

  async function expectComplete(venue, block) {
    const [size, hasLargeIds] = [BigInt(FIELDS[venue].length), venue === 0];
    expect((await matchmaker.progressOf(1, venue)).toObject()).to.deep.equal({
      ...{ size, width: hasLargeIds ? 3n : 2n, hasLargeIds, loaded: 0n, rolled: 0n, pageCount: 0n },
      ...{ drawn: size, announced: size, announcedIn: BigInt(block), complete: true },
    });
    const [{ requestedIn, answeredIn, completedIn }] = await matchmaker.history(venue, 1, 1);
    const word = await matchmaker.wordOf(1, venue);
    expect([requestedIn, answeredIn, completedIn]).to.deep.equal([word.requestedIn, word.answeredIn, block]);
    expect(await matchmaker.isComplete(1, venue)).to.equal(true);
    expect(await world.pairing(1n, venue)).to.deep.equal(draw(FIELDS[venue], WORD));
    await refusedBy(matchmaker, matchmaker.advance(1, venue, MIN_WORK), "DrawAlreadyComplete", 1, venue);
    await refusedBy(matchmaker, matchmaker.requestWord(1, venue), "DrawAlreadyComplete", 1, venue);
  }

  // The block is noted as a distance of two bytes, up to 65,534.
  for (const distance of [1, 65_534, 65_535, 65_536, 131_072]) {
    it(`is whole if the word came ${distance} blocks before`, async () => {
      await world.answer(1n, 0, WORD);
      await expectPending(0);
      if (distance > 1) await networkHelpers.mine(distance - 1, { interval: 0 });
      const block = await advance(0);
      expect((await matchmaker.wordOf(1, 0)).answeredIn).to.equal(block - distance);
      await expectComplete(0, block);
      await expectPending(1);
    });
  }

  it("is whole for fewer than two players, before a word that was bought and after it", async () => {
    for (const venue of [2, 3]) {
      const block = await advance(venue);
      await expectComplete(venue, block);
      await world.answer(1n, venue, WORD);
      await expectComplete(venue, block);
    }
  });

  it("lets the Stadium reopen, and stays through the next day", async () => {
    const blocks = [];
    for (const venue of FIELDS.keys()) {
      expect(await world.stadium.canReopen()).to.equal(false);
      await world.answer(1n, venue, WORD);
      blocks.push(await advance(venue));
    }
    await world.stadium.reopen(MUCH_WORK);
    await world.stadium.unenroll([MAX_UINT, 100, 999]);
    await world.stadium.lock();
    for (const [venue, block] of blocks.entries()) {
      await expectComplete(venue, block);
      expect(await matchmaker.isComplete(2, venue)).to.equal(false);
    }
  });
});
