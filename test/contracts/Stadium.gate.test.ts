import { expect } from "chai";
import { idOfName } from "../../src/draw/rules/ids.js";
import { from, refusedBy } from "../battles/support.js";
import { alice, ethers, MUCH_WORK, networkHelpers, setUp, stranger } from "../support/chain.js";

const ANSWERS = { refuses: 0, admits: 1, reverts: 2, "burns all gas": 3 };

describe("Stadium: the gate", () => {
  let world, stadium, gate, token;
  const asGame = (name, ...args) => gate.act(stadium, stadium.interface.encodeFunctionData(name, args));
  const refused = (call, venue, id) => refusedBy(stadium, call, "EntryRefused", venue, id);

  async function open(options) {
    gate = await ethers.deployContract("TestGate");
    await gate.setAnswer(1);
    ({ stadium } = world = await setUp({ venues: 2, game: gate.target, players: [1n, 2n, 3n, 4n], ...options }));
  }

  /** `act` takes a function's name and its arguments. Venue 1 is shut to 2, who is enrolled, and to 6, who is not. */
  async function expectGated(act) {
    for (const id of [2, 6]) await gate.ban(1, id);
    await refused(act("enroll", 1, [5, 6]), 1, 6);
    await refused(act("move", 1, [2, 1]), 1, 2);
    expect(await stadium.venueSize(1)).to.equal(0);
    await act("enroll", 0, [6]);
    await act("enroll", 1, [5]);
    await act("move", 1, [1]);
    expect(await Promise.all([1, 2, 5, 6].map(world.venueOf))).to.deep.equal([1, 0, 1, 0]);
  }

  describe("without a token", () => {
    from(open);

    it("is the game that says so by ERC-165", async () => {
      expect(await stadium.gate()).to.equal(gate);
    });

    it("raises EntryRefused for the operator", () => expectGated((name, ...args) => stadium[name](...args)));

    it("raises EntryRefused for the game itself", () => expectGated(asGame));

    it("is asked about a name by its id", async () => {
      await gate.ban(1, idOfName("Eve"));
      await refused(stadium.enrollNames(1, ["Ann", "Eve"]), 1, idOfName("Eve"));
      await refused(asGame("enrollNames", 1, ["Eve"]), 1, idOfName("Eve"));
      await expect(stadium.enrollNames(0, ["Eve"])).to.emit(stadium, "PlayersEnrolled");
    });

    it("lets nobody in when it fails, and passes its reason on", async () => {
      await gate.setAdmission(ANSWERS.reverts);
      await refusedBy(gate, stadium.enroll(0, [5]), "Broken");
      await refusedBy(gate, stadium.move(1, [1]), "Broken");
      await gate.setAdmission(ANSWERS["burns all gas"]);
      await expect(stadium.enroll(0, [5], { gasLimit: 16_000_000 })).to.be.rejected;
      expect(await world.venueOf(5)).to.equal(null);
    });
  });

  describe("with a token", () => {
    from(async () => {
      token = await ethers.deployContract("TestToken");
      await token.mint(alice, [1, 2, 3, 4, 5, 6]);
      await open({ token: token.target });
    });

    it("raises EntryRefused for the import", () => expectGated((name, ...args) => stadium[name](...args)));

    it("raises EntryRefused for the owner", () =>
      expectGated((name, ...args) => stadium.connect(alice)[name](...args)));

    for (const failure of ["refuses", "reverts", "burns all gas"]) {
      it(`keeps nobody from leaving and no day from its end, if it ${failure}`, async () => {
        await stadium.enroll(0, [5, 6]);
        await gate.setAdmission(ANSWERS[failure]);
        await stadium.connect(alice).unenroll([1]);
        await token.burn(2);
        await stadium.connect(stranger).evict([2]);
        await asGame("queueRemovals", [3]);

        const day = await world.playDay(7n);
        expect((await world.pairing(day)).matches.flat()).to.have.members([3n, 4n, 5n, 6n]);
        await token.burn(4);
        await stadium.connect(stranger).evict([4]);
        await expect(stadium.connect(stranger).reopen(MUCH_WORK)).to.emit(stadium, "Reopened");
        expect((await stadium.playersIn(0, 0, 9)).ids).to.deep.equal([5n, 6n]);
      });
    }
  });

  for (const [kind, code] of Object.entries({
    "has no ERC-165": "0x5f5ffd",
    "takes any call in silence": "0x00",
    "answers true to any call": "0x60015f5260205ff3",
    "burns all gas": "0xfe",
  })) {
    it(`is not a game that ${kind}, even if that becomes a gate later`, async () => {
      const game = ethers.toBeHex(BigInt(ethers.id(kind)) >> 96n, 20);
      await networkHelpers.setCode(game, code);
      const { stadium } = await setUp({ game: ethers.getAddress(game) });
      expect(await stadium.gate()).to.equal(ethers.ZeroAddress);
      // With empty storage this one refuses everybody.
      await networkHelpers.setCode(game, await (await ethers.deployContract("TestGate")).getDeployedCode());
      await expect(stadium.enroll(0, [1])).to.emit(stadium, "PlayersEnrolled");
    });
  }
});
