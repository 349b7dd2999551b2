import { expect } from "chai";
import { alice, bob, DAY, ethers, MUCH_WORK, operator, setUp, stranger, time } from "../support/chain.js";

const YES = 1;

async function setUpWithGame(options = {}) {
  const game = await ethers.deployContract("TestGame");
  await game.setAnswer(YES);
  const world = await setUp({ venues: 2, game: game.target, ...options });
  const asGame = (name, ...args) => game.act(world.stadium, world.stadium.interface.encodeFunctionData(name, args));
  return { ...world, game, asGame };
}

/** Alice has tokens 1 to 3 and Bob 4; the operator has imported 1, 2 and 4. */
async function setUpWithToken() {
  const token = await ethers.deployContract("TestToken");
  await token.mint(alice, [1, 2, 3]);
  await token.mint(bob, [4]);
  return { ...(await setUpWithGame({ token: token.target, players: [1n, 2n, 4n] })), token };
}

describe("Stadium: who may act", () => {
  describe("without a token", () => {
    it("lets the operator and the game act for players", async () => {
      const { asGame, venueOf } = await setUpWithGame({ players: [1n] });
      await asGame("enroll", 0, [2]);
      await asGame("move", 1, [2]);
      await asGame("unenroll", [1]);
      expect([await venueOf(1), await venueOf(2)]).to.deep.equal([null, 1]);
    });

    it("hands the operator's role over in two steps, and never gives it up", async () => {
      const { stadium, matchmaker, vrf } = await setUp();
      await expect(stadium.renounceOwnership()).to.be.revertedWithCustomError(stadium, "OperatorIsNeeded");
      await stadium.transferOwnership(alice);
      await expect(matchmaker.connect(alice).configure(0, 0, vrf)).to.be.revertedWithCustomError(
        matchmaker,
        "NotOperator",
      );
      await stadium.connect(alice).acceptOwnership();
      await matchmaker.connect(alice).configure(0, 0, vrf);
      await expect(stadium.enroll(0, [1])).to.be.revertedWithCustomError(stadium, "NotOperatorOrGame");
    });
  });

  describe("with a token", () => {
    it("lets only a token's current owner act for it", async () => {
      const { stadium, token, asGame, venueOf } = await setUpWithToken();
      await stadium.connect(alice).enroll(1, [3]);
      await expect(stadium.connect(bob).move(1, [4, 1]))
        .to.be.revertedWithCustomError(stadium, "NotTokenOwner")
        .withArgs(1, bob);
      await expect(stadium.connect(bob).enroll(0, [99])).to.be.revertedWithCustomError(stadium, "NotTokenOwner");
      await expect(asGame("unenroll", [1])).to.be.revertedWithCustomError(stadium, "NotTokenOwner");
      await expect(stadium.enrollNames(0, ["Ann"])).to.be.revertedWithCustomError(stadium, "NamesNeedNoToken");

      await token.connect(alice).transferFrom(alice, bob, 1);
      await expect(stadium.connect(alice).unenroll([1])).to.be.revertedWithCustomError(stadium, "NotTokenOwner");
      await stadium.connect(bob).move(1, [1]);
      expect([await venueOf(1), await venueOf(3)]).to.deep.equal([1, 1]);
    });

    for (const [ending, ...args] of [["finishImport"], ["lock"], ["lockAndRequestWords", 1, MUCH_WORK]]) {
      it(`ends the import for good with ${ending}`, async () => {
        const { stadium, freeze } = await setUpWithToken();
        await expect(stadium.connect(stranger).finishImport()).to.be.revertedWithCustomError(
          stadium,
          "OwnableUnauthorizedAccount",
        );
        await expect(stadium[ending](...args)).to.emit(stadium, "ImportFinished");
        if (ending !== "finishImport") {
          await freeze();
          await time.increase(DAY);
          await stadium.reopen(MUCH_WORK);
        }
        for (const call of [() => stadium.enroll(0, [3]), () => stadium.move(1, [1]), () => stadium.unenroll([1])]) {
          await expect(call()).to.be.revertedWithCustomError(stadium, "NotTokenOwner");
        }
      });
    }

    it("lets no stranger end the import by a lock, however late, as canLock foretells", async () => {
      const { stadium } = await setUpWithToken();
      await time.increase(30 * DAY);
      const canLock = () => Promise.all([stranger, operator].map((caller) => stadium.canLock(caller)));
      const asStranger = stadium.connect(stranger);
      expect(await canLock()).to.deep.equal([false, true]);
      for (const call of [() => asStranger.lock(), () => asStranger.lockAndRequestWords(1, MUCH_WORK)])
        await expect(call()).to.be.revertedWithCustomError(stadium, "ImportNotFinished");
      await stadium.enroll(0, [3]);

      await stadium.finishImport();
      expect(await canLock()).to.deep.equal([true, true]);
      await expect(asStranger.lock()).to.not.emit(stadium, "ImportFinished");
      expect(await canLock()).to.deep.equal([false, false]);
    });

    it("lets anyone evict a burnt token, and nobody a live one", async () => {
      const { stadium, token, venueOf } = await setUpWithToken();
      await token.burn(2);
      await expect(stadium.connect(stranger).evict([2, 1]))
        .to.be.revertedWithCustomError(stadium, "TokenStillExists")
        .withArgs(1);
      await stadium.connect(stranger).evict([2]);
      expect([await venueOf(1), await venueOf(2)]).to.deep.equal([0, null]);
    });

    it("evicts no live token at any gas limit, though a starved ownerOf fails like a burn", async () => {
      const { stadium, token, venueOf } = await setUpWithToken();
      await token.setGasToFindOwner(4_100_000);
      // From about 3,000,000 on, the 64th that the Stadium keeps back would pay for the eviction.
      for (const gasLimit of [4_000_000, 1_000_000, 100_000]) {
        await expect(stadium.connect(stranger).evict([1], { gasLimit })).to.be.revertedWithCustomError(
          stadium,
          "TokenCheckRanOutOfGas",
        );
      }
      expect(await venueOf(1)).to.equal(0);
    });

    it("draws a token that is sold or burnt while locked, and removes it only at the reopening", async () => {
      const { stadium, token, asGame, request, answer, finish, venueOf } = await setUpWithToken();
      await stadium.lock();
      await token.burn(2);
      await stadium.connect(stranger).evict([2]);
      await expect(stadium.queueRemovals([4])).to.be.revertedWithCustomError(stadium, "NotGame");
      await asGame("queueRemovals", [4, 4, 77]);
      await token.connect(alice).transferFrom(alice, bob, 1);

      const day = await request({ locked: true });
      expect(await stadium.lockedPlayers(day, 0, 0, 9)).to.deep.equal([1n, 2n, 4n]);
      expect([await venueOf(2), await venueOf(4)]).to.deep.equal([0, 0]);
      await answer(day);
      await finish(day, 0);
      await finish(day, 1);
      await stadium.reopen(MUCH_WORK);

      expect([await venueOf(1), await venueOf(2), await venueOf(4)]).to.deep.equal([0, null, null]);
      expect(await stadium.lockedPlayers(day, 0, 0, 9)).to.deep.equal([1n, 2n, 4n]);
    });

    it("keeps a removal that is queued while open for the next reopening", async () => {
      const { stadium, asGame, playDay, venueOf } = await setUpWithToken();
      await asGame("queueRemovals", [4]);
      await playDay();
      expect(await venueOf(4)).to.equal(0);
      await stadium.reopen(MUCH_WORK);
      expect(await venueOf(4)).to.equal(null);
    });
  });
});
