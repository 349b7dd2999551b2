import { expect } from "chai";
import { alice, bob, DAY, MUCH_WORK, networkHelpers, range, rpc, setUp, stranger, time } from "../support/chain.js";
import { CUP, deployGame, LEAGUE, losers, PIT, setUpGame, TRAINING, winners } from "./support.js";

describe("The example game", () => {
  // Tokens 1 to 5 are in the League, 6 to 12 staked in the Pit, and 13 and 14 in no venue.
  let world, game, collection, stadium, open;

  before(async () => {
    world = await setUpGame();
    ({ game, collection, stadium } = world);
    open = await networkHelpers.takeSnapshot();
  });
  afterEach(() => open.restore());

  const refuses = (call, error) => expect(call).to.be.revertedWithCustomError(game, error);

  async function lockAndDraw(day = 1, word = 1n) {
    await world.lock();
    await world.draw(day, word);
    return world.expected(day, PIT);
  }

  async function timeOut() {
    await world.lock();
    await time.increase(DAY);
    await stadium.reopen(MUCH_WORK);
  }

  describe("deployment", () => {
    it("takes a Stadium from its deployer, once", async () => {
      const fresh = await deployGame(0);
      await refuses(fresh.game.connect(stranger).setStadium(stadium), "NotDeployer");
      await refuses(game.connect(stadium.runner).setStadium(stadium), "StadiumAlreadySet");
    });

    it("refuses a Stadium with another game, gate, token or number of venues", async () => {
      const fresh = await deployGame(0);
      const stadiumWith = async (token, venues, gate) =>
        (await setUp({ venues, token: token.target, game: fresh.game.target, gate })).stadium;
      await refuses(fresh.game.setStadium(stadium), "StadiumNamesAnotherGame");
      await refuses(
        fresh.game.setStadium(await stadiumWith(fresh.collection, 4, game.target)),
        "StadiumNamesAnotherGate",
      );
      await refuses(fresh.game.setStadium(await stadiumWith(collection, 4)), "StadiumNamesAnotherToken");
      await refuses(fresh.game.setStadium(await stadiumWith(fresh.collection, 5)), "WrongVenueCount");
    });
  });

  describe("stakes", () => {
    it("moves or enrols a staked token, and gives it back before the lock", async () => {
      await game.stake([1, 13]);
      expect([await world.venueOf(1), await world.venueOf(13)]).to.deep.equal([PIT, PIT]);
      expect(await collection.ownerOf(1)).to.equal(game.target);
      await game.withdraw([1]);
      expect([await collection.ownerOf(1), await world.venueOf(1)]).to.deep.equal([alice.address, null]);
      await refuses(game.withdraw([1]), "NotStaker");
    });

    it("takes none while the operator could still move them", async () => {
      const fresh = await deployGame(1);
      const importing = await setUp({ venues: 4, token: fresh.collection.target, game: fresh.game.target });
      await fresh.game.setStadium(importing.stadium);
      await refuses(fresh.game.connect(alice).stake([1]), "StadiumNotOpen");
    });

    it("lets only the owner stake an approved token, and only the staker withdraw it", async () => {
      for (const id of [1, 6])
        await expect(game.connect(bob).stake([id])).to.be.revertedWithCustomError(collection, "ERC721IncorrectOwner");
      await refuses(game.connect(bob).withdraw([6]), "NotStaker");
    });

    it("takes no stake after the lock, and returns none until the Pit is settled", async () => {
      await world.lock();
      await refuses(game.stake([13]), "StadiumNotOpen");
      await refuses(game.withdraw([6]), "StakeAtRisk");
      await world.draw(1);
      await game.settle(1, PIT, 2);
      const [, , [winner, loser]] = await world.expected(1, PIT);
      await refuses(game.withdraw([loser]), "StakeAtRisk");

      await game.settle(1, PIT, 2);
      await refuses(game.withdraw([loser]), "NotStaker");
      await game.withdraw([winner]);
      expect(await collection.ownerOf(winner)).to.equal(alice.address);
    });
  });

  describe("the gate", () => {
    const isRefused = (call, id) =>
      expect(call).to.be.revertedWithCustomError(stadium, "EntryRefused").withArgs(PIT, id);

    it("keeps an owner from entering the Pit without a stake, also after one was withdrawn", async () => {
      await game.withdraw([6]);
      await isRefused(stadium.connect(alice).move(PIT, [1]), 1);
      for (const id of [6, 13]) await isRefused(stadium.connect(alice).enroll(PIT, [id]), id);
      await stadium.connect(alice).enroll(CUP, [6, 13]);
    });

    it("keeps the operator's import out of the Pit, even before the game knows its Stadium", async () => {
      const fresh = await deployGame(2);
      const importing = await setUp({ venues: 4, token: fresh.collection.target, game: fresh.game.target });
      await importing.stadium.enroll(CUP, [1]);
      await isRefused(importing.stadium.move(PIT, [1]), 1);
      await isRefused(importing.stadium.enroll(PIT, [2]), 2);
    });
  });

  describe("owners apart", () => {
    it("names the staker of a token that it holds, and else the token's owner", async () => {
      await collection.transferFrom(alice, bob, 13);
      const owners = await Promise.all([6, 1, 13].map((id) => game.ownerOf(id)));
      expect(owners).to.deep.equal([alice.address, alice.address, bob.address]);
    });

    it("lets no two tokens of one staker meet in the Pit", async () => {
      const two = await setUpGame({ league: 1, pit: 12, spare: 12, apart: true });
      const bobs = range(14, 12);
      for (const id of bobs) await two.collection.transferFrom(alice, bob, id);
      await two.collection.connect(bob).setApprovalForAll(two.game, true);
      await two.game.connect(bob).stake(bobs);
      await two.lock();
      await two.draw(1);
      await two.settle(1);
      const bobsInEach = (await two.fought(1, PIT)).map((pair) => pair.filter((id) => bobs.includes(id)).length);
      expect(bobsInEach).to.deep.equal(Array(12).fill(1));
    });
  });

  describe("settlement", () => {
    it("replays a recomputed draw once for each batch, and clears the bye too", async () => {
      const odd = await setUpGame({ league: 1, pit: 21, order: "recomputed" });
      await odd.lock();
      await odd.draw(1);
      const readers = ["matchAt", "matchesFrom", "seatsFrom", "opponentOf", "byeOf"];
      const replays = [];
      for (const { hash } of await odd.settle(1, 6)) {
        const { calls } = await rpc.request({
          method: "debug_traceTransaction",
          params: [hash, { tracer: "callTracer" }],
        });
        const names = calls.map(({ input }) => odd.matchmaker.interface.getFunction(input.slice(0, 10))?.name);
        replays.push(names.filter((name) => readers.includes(name)).length);
      }
      expect(replays).to.deep.equal([1, 1, 1, 1, 1]);
      expect(await odd.fought(1, PIT))
        .to.have.length(10)
        .and.deep.equal(await odd.expected(1, PIT));
      await odd.stadium.reopen(MUCH_WORK);
      expect(await odd.stadium.venueSize(PIT)).to.equal(0n);
    });

    it("counts wins everywhere, burns only the Pit's losers, and empties the Pit", async () => {
      const pit = await lockAndDraw();
      const league = await world.expected(1, LEAGUE);
      await world.settle(1);
      expect([await world.fought(1, LEAGUE), await world.fought(1, PIT)]).to.deep.equal([league, pit]);
      expect(await world.burnt())
        .to.have.length(3)
        .and.deep.equal(losers(pit));
      for (const [winner, loser] of [...league, ...pit])
        expect([await game.wins(winner), await game.wins(loser)]).to.deep.equal([1n, 0n]);

      await stadium.reopen(MUCH_WORK);
      expect([await stadium.venueSize(LEAGUE), await stadium.venueSize(PIT)]).to.deep.equal([5n, 0n]);
    });

    it("follows the word, whatever the size of the batches", async () => {
      const pit = await lockAndDraw(1, 2n);
      await world.settle(1, 1);
      expect(await world.fought(1, PIT)).to.deep.equal(pit);
      const firstWon = (await world.pairing(1, PIT)).matches.map(([one], index) => one === pit[index][0]);
      expect(firstWon).to.include.members([true, false]);
    });

    it("gives the bye no win, and its stake back", async () => {
      await lockAndDraw();
      await world.settle(1);
      const { bye } = await world.pairing(1, PIT);
      await game.withdraw([bye]);
      expect([await game.wins(bye), await collection.ownerOf(bye)]).to.deep.equal([0n, alice.address]);
    });

    for (const left of [0, 1]) {
      it(`settles a Pit of ${left}, which has no word`, async () => {
        await game.withdraw(world.staked.slice(left));
        await lockAndDraw();
        await world.settle(1);
        await stadium.reopen(MUCH_WORK);
        expect([await stadium.venueSize(PIT), await world.burnt()]).to.deep.equal([0n, []]);
      });
    }

    it("keeps the Stadium locked until the last venue is settled, even an empty one", async () => {
      await lockAndDraw();
      const drawn = await networkHelpers.takeSnapshot();
      for (const last of [TRAINING, PIT]) {
        for (const venue of [TRAINING, LEAGUE, CUP, PIT]) if (venue !== last) await game.settle(1, venue, 9);
        expect(await stadium.canReopen()).to.equal(false);
        await game.settle(1, last, 9);
        expect(await stadium.canReopen()).to.equal(true);
        await drawn.restore();
      }
    });

    it("refuses a venue that is not drawn, and an empty batch", async () => {
      await world.lock();
      await expect(game.settle(1, PIT, 9)).to.be.revertedWithCustomError(world.matchmaker, "DrawNotComplete");
      await refuses(game.settle(1, PIT, 0), "EmptyBatch");
      expect(await world.settle(1)).to.deep.equal([]);
    });

    it("does nothing the second time", async () => {
      await lockAndDraw();
      await world.settle(1);
      for (const venue of [LEAGUE, PIT]) expect((await (await game.settle(1, venue, 9)).wait()).logs).to.deep.equal([]);
    });

    it("happens whole or not at all, whatever the gas", async () => {
      const pit = await lockAndDraw();
      const needed = Number(await game.settle.estimateGas(1, PIT, 9));
      let gasLimit = 30_000;
      const fails = () =>
        game.settle(1, PIT, 9, { gasLimit }).then(
          () => false,
          () => true,
        );
      // Each step is less than a burn costs, so some attempt runs dry inside every one of them.
      while (gasLimit < 2 * needed && (await fails())) gasLimit += 6_000;
      expect(gasLimit).to.be.closeTo(needed, Math.ceil(needed / 10));
      expect([await world.fought(1, PIT), await world.burnt()]).to.deep.equal([pit, losers(pit)]);
    });
  });

  describe("between the lock and the settlement", () => {
    it("leaves a loser in the Pit no way out", async () => {
      const pit = await lockAndDraw();
      const [loser] = losers(pit);
      await collection.setApprovalForAll(game, false);
      for (const dodge of [() => collection.transferFrom(alice, bob, loser), () => collection.burn(loser)])
        await expect(dodge()).to.be.revertedWithCustomError(collection, "ERC721InsufficientApproval");
      await world.settle(1);
      expect(await world.burnt()).to.deep.equal(losers(pit));
    });

    it("changes no result for a token that is sold, or burnt by its owner", async () => {
      await lockAndDraw();
      const league = await world.expected(1, LEAGUE);
      const [sold, burnt] = winners(league);
      await collection.transferFrom(alice, bob, sold);
      await collection.burn(burnt);
      await world.settle(1);
      expect(await world.fought(1, LEAGUE)).to.deep.equal(league);
      expect([await collection.ownerOf(sold), await game.wins(sold)]).to.deep.equal([bob.address, 1n]);
    });
  });

  describe("a day that timed out", () => {
    it("holds its stakes through later days, and burns its losers when it is drawn", async () => {
      await timeOut();
      await refuses(game.withdraw([6]), "StakeAtRisk");
      await lockAndDraw(2);
      await world.settle(2);
      expect(await world.burnt()).to.deep.equal([]);
      await stadium.reopen(MUCH_WORK);
      await refuses(game.withdraw([6]), "StakeAtRisk");

      await world.draw(1);
      await world.settle(1);
      expect(await world.burnt())
        .to.have.length(3)
        .and.deep.equal(losers(await world.expected(1, PIT)));
    });

    it("takes out of the Pit exactly those whose matches were settled by then", async () => {
      const [settled, ...unsettled] = await lockAndDraw();
      await game.settle(1, PIT, 1);
      await time.increase(DAY + 1);
      await stadium.reopen(MUCH_WORK);
      const isIn = (ids) => Promise.all(ids.map(async (id) => (await stadium.venueOf(id))[0]));
      expect([await isIn(settled), await isIn(unsettled.flat())]).to.deep.equal([[false, false], Array(4).fill(true)]);
    });

    it("calls off the matches of the tokens that it left in the Pit, against a new stake too", async () => {
      await timeOut();
      await game.stake([13]);
      await lockAndDraw(2);
      await world.settle(2);
      await stadium.reopen(MUCH_WORK);
      expect(await game.queryFilter(game.filters.CalledOff(2))).to.have.length(4);
      expect([await world.fought(2, PIT), await world.burnt(), await stadium.venueSize(PIT)]).to.deep.equal([
        [],
        [],
        0n,
      ]);
    });

    it("does not remove a survivor who has gone on to another venue", async () => {
      await timeOut();
      await world.draw(1);
      await world.settle(1);
      const [survivor] = winners(await world.expected(1, PIT));
      await game.withdraw([survivor]);
      await stadium.connect(alice).enroll(CUP, [survivor]);
      await lockAndDraw(2);
      await world.settle(2);
      await stadium.reopen(MUCH_WORK);
      expect([await world.venueOf(survivor), await stadium.venueSize(PIT)]).to.deep.equal([CUP, 0n]);
    });

    it("returns the stakes after 60 days without a word, and can still be settled", async () => {
      await timeOut();
      const refundAt = Number((await stadium.dayRecord(1)).lockedAt) + 60 * DAY;
      await time.setNextBlockTimestamp(refundAt - 1);
      await refuses(game.withdraw([6], { gasLimit: 500_000 }), "StakeAtRisk");
      await time.setNextBlockTimestamp(refundAt);
      await game.withdraw(world.staked);
      await world.draw(1);
      await world.settle(1);
      expect([await game.battlesDone(1), await world.burnt()]).to.deep.equal([true, []]);
    });

    it("returns no stake on those grounds once the word has come", async () => {
      await timeOut();
      await world.matchmaker.requestWord(1, PIT);
      await world.answer(1, PIT, 1n);
      await time.increase(61 * DAY);
      await refuses(game.withdraw([6]), "StakeAtRisk");
    });
  });
});
