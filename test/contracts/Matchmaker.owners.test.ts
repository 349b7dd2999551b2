import { expect } from "chai";
import { hexWords } from "../../src/core/words.js";
import { drawApart } from "../../src/draw/rules/apart.js";
import { draw } from "../../src/draw/rules/draw.js";
import { from, refusedBy } from "../battles/support.js";
import {
  alice,
  AT_THE_CAP,
  bob,
  DAY,
  ethers,
  MAX_UINT,
  MIN_WORK,
  MUCH_WORK,
  networkHelpers,
  operator,
  range,
  setUp,
  stranger,
  time,
} from "../support/chain.js";
import { MANNERS } from "../support/draw-cases.js";

const { ZeroAddress } = ethers;
const WORD = 7n;

describe("Matchmaker: the owners that a draw keeps apart", () => {
  let world, stadium, matchmaker, source;
  const refused = (...args) => refusedBy(matchmaker, ...args);
  const keepApartBy = (owners, order = 0) => matchmaker.configureDraw(0, 0, world.vrf, order, owners);
  const open = async (options) => ({ stadium, matchmaker } = world = await setUp(options));

  async function lockAndFreeze() {
    await stadium.lock();
    await world.freeze();
  }

  const batches = async () => matchmaker.queryFilter("OwnersFrozen", (await stadium.dayRecord(1)).lockedIn);
  const ownersIn = ({ args }) =>
    args.owners
      .slice(2)
      .match(/.{40}/g)
      .map((hex) => BigInt(`0x${hex}`));
  const loggedOwners = async () => (await batches()).flatMap(ownersIn);

  /** Takes day 1 from its frozen owners to its end. */
  async function expectDrawn(players, owners) {
    await matchmaker.requestWord(1, 0);
    await world.answer(1n, 0, WORD);
    await world.finish(1n);
    const { inside, ...pairing } = drawApart(
      players,
      owners.map((owner) => owner || null),
      WORD,
    );
    expect(await loggedOwners()).to.deep.equal(owners);
    expect(await world.pairing(1n))
      .to.deep.equal(pairing)
      .and.not.deep.equal(draw(players, WORD));
    expect((await matchmaker.apartOf(1, 0)).inside).to.equal(inside);
  }

  describe("from any source", () => {
    const players = range(1, 12);
    const owners = players.map((id) => (id <= 8n ? 0xa11cen : 0xb0bn));
    const behave = (ids, manner) => source.setManner(ids, MANNERS.indexOf(manner));

    from(async () => {
      await open({ players, venues: 3 });
      await stadium.enroll(1, [99]);
      source = await ethers.deployContract("TestOwners");
      await source.setAnswers(players, owners);
      await keepApartBy(source);
    });

    for (const [manner, isHeard] of Object.entries({
      Reverts: false,
      SaysNothing: false,
      SaysTooLittle: false,
      BurnsAllGas: false,
      Writes: false,
      SaysTooMuch: true,
      NeedsMostGas: true,
    })) {
      it(`has ${isHeard ? "the" : "no"} owner where ownerOf is "${manner}", within 500,000 gas a step [gas]`, async () => {
        await behave(players.slice(1, 6), manner);
        await lockAndFreeze();
        while ((await matchmaker.apartOf(1, 0)).frozen < players.length)
          await matchmaker.connect(stranger).freezeOwners(1, 0, MIN_WORK, { gasLimit: 500_000 });
        await expectDrawn(players, isHeard ? owners : owners.toSpliced(1, 5, ...Array(5).fill(0n)));
      });
    }

    it("takes the low 160 bits of an answer, so that no high bit parts an owner or poses as a position", async () => {
      await source.setAnswers(
        [1, 2, 3, 4],
        [((MAX_UINT << 160n) & MAX_UINT) | owners[0], 2n ** 160n + 3n, 2n ** 255n, 0],
      );
      await lockAndFreeze();
      await world.freezeOwners(1n);
      await expectDrawn(players, owners.toSpliced(1, 3, 3n, 0n, 0n));
    });

    it("gives each ownerOf the same 100,000 gas at any gas limit, or changes nothing [gas]", async () => {
      await behave([1], "BurnsAllGas");
      await behave([2, 12], "TellsItsGas");
      await behave([3], "NeedsMostGas");
      await lockAndFreeze();
      const before = await networkHelpers.takeSnapshot();
      async function ownersAt(gasLimit) {
        await before.restore();
        await matchmaker.freezeOwners(1, 0, MUCH_WORK, { gasLimit }).catch(() => undefined);
        const logged = await loggedOwners();
        expect((await matchmaker.apartOf(1, 0)).frozen).to.equal(logged.length);
        return logged.join();
      }

      const whole = await ownersAt(16_000_000);
      expect(Number(whole.split(",")[1])).to.be.within(99_700, 100_000);
      // Coarsely all the way up, and then by halves to the least limit that succeeds.
      const outcomes = new Set();
      let [low, high] = [0, Infinity];
      for (
        let gasLimit = 60_000;
        high - low > 100;
        gasLimit = Math.min(gasLimit + 45_000, Math.floor((low + high) / 2))
      ) {
        const outcome = await ownersAt(gasLimit);
        outcomes.add(outcome);
        [low, high] = outcome === "" ? [gasLimit, high] : [low, gasLimit];
        expect(low).to.be.below(1_000_000);
      }
      expect([...outcomes]).to.deep.equal(["", whole]);
    });

    it("names the token that it has too little gas to ask about, with OwnerCheckRanOutOfGas", async () => {
      await behave(players, "BurnsAllGas");
      await lockAndFreeze();
      await refused(matchmaker.freezeOwners(1, 0, MUCH_WORK, { gasLimit: 500_000 }), "OwnerCheckRanOutOfGas");
    });

    it("asks for no word until the last owner is copied, and copies none twice", async () => {
      await behave(players.slice(0, 4), "BurnsAllGas");
      await stadium.lock();
      await refused(matchmaker.freezeOwners(1, 0, MIN_WORK), "DrawNeedsFrozenRoster", 1, 0);
      await world.freeze();
      await refused(matchmaker.freezeOwners(1, 0, MIN_WORK - 1), "WorkTooSmall");
      let steps = 0;
      for (let isFrozen = false; !isFrozen; steps++) {
        await refused(matchmaker.requestWord(1, 0), "DrawNeedsFrozenOwners", 1, 0);
        await refused(matchmaker.advance(1, 0, MUCH_WORK), "DrawNeedsWord", 1, 0);
        isFrozen = await matchmaker.freezeOwners.staticCall(1, 0, MIN_WORK);
        await matchmaker.freezeOwners(1, 0, MIN_WORK, AT_THE_CAP);
      }
      expect(steps).to.be.above(1);
      await refused(matchmaker.freezeOwners(1, 0, MIN_WORK), "NoOwnersToFreeze", 1, 0);
      await expect(matchmaker.requestWord(1, 0)).to.emit(matchmaker, "WordRequested");
    });

    it("has none in a venue of fewer than two", async () => {
      await lockAndFreeze();
      for (const venue of [1, 2]) {
        await refused(matchmaker.freezeOwners(1, venue, MIN_WORK), "NoOwnersToFreeze", 1, venue);
        await expect(matchmaker.advance(1, venue, MIN_WORK)).to.not.emit(matchmaker, "KeptApart");
        expect(await matchmaker.isComplete(1, venue)).to.equal(true);
      }
    });

    it("takes the source that the day was locked with", async () => {
      await lockAndFreeze();
      await keepApartBy(ZeroAddress);
      await world.freezeOwners(1n);
      await expectDrawn(players, owners);
    });

    it("never asks the source again, though the order is recomputed", async () => {
      await keepApartBy(source, 1);
      await lockAndFreeze();
      await world.freezeOwners(1n);
      await networkHelpers.setCode(source.target, "0xfe");
      await expectDrawn(players, owners);
    });

    it("keeps nobody from reopening at the time-out, and can be copied after it for the roster that was locked", async () => {
      await behave(players.slice(0, 3), "NeedsMostGas");
      await lockAndFreeze();
      await matchmaker.freezeOwners(1, 0, MIN_WORK, AT_THE_CAP);
      expect((await matchmaker.apartOf(1, 0)).frozen).to.be.below(players.length);
      await time.increase(DAY);
      await stadium.connect(stranger).reopen(MUCH_WORK);
      await stadium.unenroll([11, 12]);
      await stadium.enroll(0, [0]);
      await world.freezeOwners(1n);
      await expectDrawn(players, owners);
    });

    it("salts, tags, links and commits to them as documented", async () => {
      await behave([2, 3, 10], "BurnsAllGas");
      await lockAndFreeze();
      const nonce = await ethers.provider.getTransactionCount(matchmaker);
      await world.freezeOwners(1n, 0, [MIN_WORK]);
      const logs = await batches();
      expect(logs.length).to.be.above(1);

      const { parentHash } = await logs[0].getBlock();
      const salt = ethers.dataSlice(ethers.keccak256(parentHash + hexWords([1, 0])), 0, 8);
      let [commitment, start, previousIn] = [ethers.zeroPadBytes(salt, 32), 0, 0];
      for (const [nth, log] of logs.entries()) {
        expect(log.args.slice(0, 4)).to.deep.equal([1, 0, start, previousIn]);
        const tags = ownersIn(log)
          .map((owner, offset) => owner || 2n ** 160n + BigInt(start + offset))
          .map((key) => ethers.keccak256(ethers.zeroPadBytes(salt, 32) + hexWords([key])).slice(-20));
        const page = ethers.getCreateAddress({ from: matchmaker.target, nonce: nonce + nth });
        expect(await ethers.provider.getCode(page)).to.equal(`0x00${tags.join("")}`);
        commitment = ethers.keccak256(ethers.concat([commitment, ethers.keccak256(log.args.owners)]));
        [start, previousIn] = [start + tags.length, log.blockNumber];
      }
      expect((await matchmaker.apartOf(1, 0)).toObject()).to.deep.include({
        ...{ salt, commitment, frozen: BigInt(players.length) },
        ...{ pageCount: BigInt(logs.length), frozenIn: BigInt(previousIn) },
      });
    });

    it("is named by the operator alone, must have code, and stays through a plain configure", async () => {
      await refused(matchmaker.connect(alice).configureDraw(0, 0, world.vrf, 0, ZeroAddress), "NotOperator", alice);
      await refused(keepApartBy(alice), "OwnersHaveNoCode", alice);
      await expect(keepApartBy(source, 1)).to.emit(matchmaker, "DrawConfigured").withArgs(3, 1, source);
      await expect(matchmaker.configure(1, 2, world.vrf))
        .to.emit(matchmaker, "DrawConfigured")
        .withArgs(4, 1, source);
      expect(await matchmaker.drawSettings(1)).to.deep.equal([0, ZeroAddress]);
      expect(await matchmaker.drawSettings(4)).to.deep.equal([1, source.target]);
      for (const version of [0, 5])
        for (const reader of [matchmaker.settings, matchmaker.drawSettings])
          await refused(reader(version), "NoSuchSettings", version);
    });
  });

  describe("from the Stadium's token", () => {
    const players = range(1, 80);
    let token;

    from(async () => {
      token = await ethers.deployContract("TestToken");
      await token.mint(alice, players.slice(0, 40));
      await token.mint(bob, players.slice(40));
      await open({ players, token: token.target });
      await keepApartBy(token);
    });

    it("has each owner as of the step that copied them, whatever is sold or burnt between steps and after", async () => {
      await lockAndFreeze();
      await matchmaker.freezeOwners(1, 0, MIN_WORK, AT_THE_CAP);
      expect((await matchmaker.apartOf(1, 0)).frozen).to.be.within(2, 78);
      await token.connect(alice).transferFrom(alice, bob, 1);
      await token.connect(bob).transferFrom(bob, stranger, 79);
      for (const id of [2, 80]) await token.burn(id);
      await world.freezeOwners(1n);
      await token.connect(bob).transferFrom(bob, alice, 78);

      const owners = [...Array(40).fill(alice), ...Array(38).fill(bob), stranger].map(({ address }) => BigInt(address));
      await expectDrawn(players, [...owners, 0n]);
    });

    it("lets the operator name that token or nobody, and else raises OwnersNotAllowed", async () => {
      const groups = await ethers.deployContract("Groups", [stadium]);
      for (const other of [groups, operator]) await refused(keepApartBy(other), "OwnersNotAllowed", other);
      await expect(keepApartBy(ZeroAddress)).to.emit(matchmaker, "DrawConfigured");
    });
  });

  it("copies the owners of large, scattered ids within 500,000 gas a step, whoever burns gas [gas]", async () => {
    const players = [...range(0, 150, 256n), ...range(2n ** 200n, 60)];
    await open({ players });
    source = await ethers.deployContract("TestOwners");
    await source.setManner(
      players.filter((_, position) => position % 30 > 26),
      MANNERS.indexOf("BurnsAllGas"),
    );
    await keepApartBy(source);
    await lockAndFreeze();
    while ((await matchmaker.apartOf(1, 0)).frozen < players.length)
      await matchmaker.freezeOwners(1, 0, MIN_WORK, { gasLimit: 500_000 });
    await matchmaker.requestWord(1, 0);
    await world.answer(1n, 0, WORD);
    while (!(await matchmaker.isComplete(1, 0))) await matchmaker.advance(1, 0, MIN_WORK, { gasLimit: 500_000 });
    expect(await world.pairing(1n)).to.deep.equal(draw(players, WORD));
  });
});
