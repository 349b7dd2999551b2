import { expect } from "chai";
import { draw } from "../../src/draw/rules/draw.js";
import { idOfName } from "../../src/draw/rules/ids.js";
import { ethers, MAX_UINT, MIN_WORK, MUCH_WORK, range, setUp, stranger } from "../support/chain.js";
import { published } from "../support/examples.js";

/** As an existing decoder knows them. */
const publishedEvents = new ethers.Interface([
  "event RequestSent(uint256 requestId)",
  "event RequestFulfilled(uint256 requestId, uint256[] randomWords)",
  "event NextRandomNumber(uint256 next, uint256 current, uint256 m, uint256 a)",
  "event MatchupCreated(uint256 dayIndex, uint8 venue, uint256 playerOne, uint256 playerTwo, bytes32 battleId)",
]);

const eventsOf = (receipts, name) => receipts.flatMap(({ logs }) => logs).filter(({ eventName }) => eventName === name);

/** Draws venue 0 under a chosen word, and returns the world with the draw's receipts. */
async function drawWith({ word, names = undefined, ...options }) {
  const world = await setUp(options);
  if (names) await world.stadium.enrollNames(0, names);
  const day = await world.request();
  await world.answer(day, 0, word);
  return { ...world, day, receipts: await world.finish(day) };
}

describe("Matchmaker", () => {
  describe("the published example", () => {
    for (const rule of ["classic", "uniform"]) {
      it(`comes out under ${rule}`, async () => {
        const { pairing, day } = await drawWith({ word: published.word, names: published.roster, rule });
        expect(await pairing(day)).to.deep.equal({
          matches: published[rule].map((match) => match.map(idOfName)),
          bye: null,
        });
      });
    }

    it("is read from the logs by a decoder of the published events", async () => {
      const { matchmaker, day, receipts } = await drawWith({
        word: published.word,
        names: published.roster,
        rule: "classic",
        level: "trace",
      });
      publishedEvents.forEachEvent((event) =>
        expect(matchmaker.interface.getEvent(event.name).format("full")).to.equal(event.format("full")),
      );
      const decoded = (name) => eventsOf(receipts, name).map((log) => publishedEvents.parseLog(log).args);

      const rolls = decoded("NextRandomNumber");
      expect(rolls.map(({ next }, roll) => Number(next % BigInt(10 - roll)))).to.deep.equal(published.indices);
      expect(rolls.map(({ current }) => current)).to.deep.equal([
        published.word,
        ...rolls.slice(0, -1).map(({ next }) => next),
      ]);
      expect([rolls[0].m, rolls[0].a]).to.deep.equal([2n ** 64n, 0xd1342543de82ef95n]);

      const expected = published.classic.map((match) => {
        const fields = [day, 0n, ...match.map(idOfName)];
        return [
          ...fields,
          ethers.keccak256(
            ethers.AbiCoder.defaultAbiCoder().encode(["uint256", "uint8", "uint256", "uint256"], fields),
          ),
        ];
      });
      expect(decoded("MatchupCreated").reverse()).to.deep.equal(expected);
    });
  });

  for (const size of [0, 1, 2, 3, 10, 11, 16, 17]) {
    it(`reads back every match, opponent and bye of ${size} players, for a past day`, async () => {
      // 10 and 16 are the most handles of three bytes and of two that fit in a slot.
      const players = size === 10 || size === 11 ? [...range(0, size - 1), MAX_UINT] : range(0, size);
      const { stadium, matchmaker, day, playDay, receipts } = await drawWith({ players, word: published.word });
      await stadium.reopen(MUCH_WORK);
      await stadium.enroll(0, [70]);
      await playDay();

      const { matches, bye } = draw(players, published.word);
      expect(await matchmaker.matchCount(day, 0)).to.equal(matches.length);
      for (const [index, [one, two]] of matches.entries()) {
        expect((await matchmaker.matchAt(day, 0, index)).toArray().slice(0, 2)).to.deep.equal([one, two]);
        expect(await matchmaker.opponentOf(day, 0, one)).to.deep.equal([true, two, index]);
        expect(await matchmaker.opponentOf(day, 0, two)).to.deep.equal([true, one, index]);
      }
      expect(await matchmaker.byeOf(day, 0)).to.deep.equal([bye !== null, bye ?? 0]);
      expect(eventsOf(receipts, "ByeAwarded").map(({ args }) => args.player)).to.deep.equal(bye === null ? [] : [bye]);
      if (bye !== null) expect(await matchmaker.opponentOf(day, 0, bye)).to.deep.equal([false, 0, 0]);

      await expect(matchmaker.matchAt(day, 0, matches.length)).to.be.revertedWithCustomError(matchmaker, "NoSuchMatch");
      expect(await matchmaker.matchesFrom(day, 0, matches.length, MAX_UINT)).to.deep.equal([]);
      // 65,536 is player 0 if cut to two bytes, and an unknown large id has handle 0.
      for (const outsider of [70, 65_536, 2n ** 200n]) {
        await expect(matchmaker.opponentOf(day, 0, outsider)).to.be.revertedWithCustomError(
          matchmaker,
          "PlayerNotInDraw",
        );
      }
    });
  }

  it("finishes venues of 0 and 1 without a word, after which nobody can buy one", async () => {
    const { stadium, matchmaker, freeze, pairing } = await setUp({ venues: 2, players: [0n] });
    await stadium.lock();
    await freeze();
    for (const venue of [0, 1]) {
      await expect(matchmaker.advance(1, venue, MIN_WORK))
        .to.emit(matchmaker, "DrawCompleted")
        .withArgs(1, venue, 0);
      await expect(matchmaker.requestWord(1, venue)).to.be.revertedWithCustomError(matchmaker, "DrawAlreadyComplete");
    }
    expect([await pairing(1n, 0), await pairing(1n, 1)]).to.deep.equal([
      { matches: [], bye: 0n },
      { matches: [], bye: null },
    ]);
  });

  it("refuses to advance before the lock or after the end, and to be read in between", async () => {
    const { matchmaker, request, answer, finish } = await setUp({ players: range(1, 600) });
    const stadium = await ethers.getContractFactory("Stadium");
    await expect(matchmaker.advance(1, 0, MUCH_WORK)).to.be.revertedWithCustomError(stadium, "DayNotLocked");
    const day = await request();
    await expect(matchmaker.requestWord(day, 1)).to.be.revertedWithCustomError(stadium, "NoSuchVenue");
    await answer(day);
    await expect(matchmaker.advance(day, 0, MIN_WORK - 1)).to.be.revertedWithCustomError(matchmaker, "WorkTooSmall");
    await matchmaker.advance(day, 0, MIN_WORK);
    for (const [name, ...args] of [
      ["matchCount"],
      ["matchAt", 0],
      ["matchesFrom", 0, 1],
      ["opponentOf", 1],
      ["byeOf"],
    ]) {
      await expect(matchmaker[name](day, 0, ...args)).to.be.revertedWithCustomError(matchmaker, "DrawNotComplete");
    }
    await finish(day, 0, [MAX_UINT]);
    await expect(matchmaker.advance(day, 0, MUCH_WORK)).to.be.revertedWithCustomError(
      matchmaker,
      "DrawAlreadyComplete",
    );
  });

  it("makes the progress that a plain wallet asked for when it estimates gas, and none with less [gas]", async () => {
    const players = range(1, 2_001);
    const [plenty, estimated] = [await setUp({ players }), await setUp({ players })];
    for (const world of [plenty, estimated]) await world.answer(await world.request(), 0, 7n);
    const wallet = estimated.matchmaker.connect(stranger);
    const progress = async ({ matchmaker }) => {
      const { loaded, rolled, drawn, announced } = await matchmaker.progressOf(1, 0);
      return [loaded, rolled, drawn, announced];
    };

    for (const work of [MIN_WORK, 900_000, 900_000, 900_000, 900_000, 900_000]) {
      const before = await progress(estimated);
      const gasLimit = await wallet.advance.estimateGas(1, 0, work);
      for (const share of [30n, 60n, 85n]) {
        await expect(wallet.advance(1, 0, work, { gasLimit: (gasLimit * share) / 100n }))
          .to.revert(ethers)
          .catch((error) => expect(error.message).to.match(/out of gas/));
        expect(await progress(estimated)).to.deep.equal(before);
      }
      await wallet.advance(1, 0, work, { gasLimit });
      await plenty.matchmaker.advance(1, 0, work, { gasLimit: 16_000_000 });
      expect(await progress(estimated))
        .to.deep.equal(await progress(plenty))
        .and.not.deep.equal(before);
    }
  });
});
