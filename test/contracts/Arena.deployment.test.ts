import { expect } from "chai";
import { artifacts } from "hardhat";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { hashOfBanks } from "../../src/battles/rules/banks.js";
import { workOnBattles } from "../../src/operate.js";
import { banks, from, refusedBy, setUpArena } from "../battles/support.js";
import { alice, AT_THE_CAP, DAY, ethers, networkHelpers, operator, range, setUp } from "../support/chain.js";

const CALLS_TO_THE_CREATOR = 6;

const duel = (...args) => ethers.deployContract("Duel", args);

describe("Arena, as it is deployed", () => {
  let ring, arena;
  const refused = (...args) => refusedBy(arena, ...args);
  const open = async (options) => ({ arena } = ring = await setUpArena(options));

  describe("its creation", () => {
    const configOf = async ({ stadium, signers }) => ({
      ...{ stadium: stadium.target, signers: signers.target, rules: (await duel(1, 1, false)).target },
      ...{ banks: [], banksHash: hashOfBanks([]), commitWindow: 1, revealWindow: 1, chunkSeats: 2 },
    });
    from(() => open());

    it("leaves its block and its creator in the code", async () => {
      const plain = await ethers.deployContract("Arena", [await configOf(ring)]);
      expect([await plain.deployedIn(), await plain.creator()]).to.deep.equal([
        await ethers.provider.getBlockNumber(),
        operator.address,
      ]);
      expect(await arena.creator()).to.equal(await ring.stadium.creator());
    });

    it("is refused if the creator's answers disagree in the Stadium, the rules or the coordinator", async () => {
      const code = blankCreationCode(await artifacts.readArtifact("Arena"));
      const config = await configOf(ring);
      const sameOracle = await setUp({ oracle: ring.oracle });
      const otherOracle = await setUp();
      async function createWith(change, call) {
        const [usual, odd] = [config, { ...config, ...change }].map((each) => arena.interface.encodeDeploy([each]));
        const creator = await ethers.deployContract("FickleCreator", [usual, odd, call]);
        return creator.create(code, AT_THE_CAP);
      }
      const refusals = async (change) => {
        const names = [];
        for (let call = 0; call < CALLS_TO_THE_CREATOR; call++)
          names.push(
            await createWith(change, call).then(
              () => null,
              ({ data }) => arena.interface.parseError(data).name,
            ),
          );
        return names.filter((name) => name !== null);
      };
      // An odd answer counts where the field is taken from it, and where it is the last, which the rest are held against.
      expect(await refusals({ stadium: sameOracle.stadium.target })).to.deep.equal(Array(2).fill("ArgumentsChanged"));
      expect(await refusals({ rules: (await duel(1, 2, false)).target })).to.deep.equal(
        Array(2).fill("ArgumentsChanged"),
      );
      expect(await refusals({ stadium: otherOracle.stadium.target })).to.deep.equal(Array(3).fill("ArgumentsChanged"));
    });
  });

  describe("with a studio's own rules", () => {
    const prizes = { rowBytes: 32, rows: range(2n ** 255n, 800) };

    it("decides forfeits itself, and reads a bank across its pages", async () => {
      const rules = await duel(32, 32, false);
      await open({ players: range(1, 6), battles: { rules: rules.target, banks: [prizes] } });
      await ring.begin();
      const { matches } = await ring.pairing(1);
      const [[a, b], [c, d], [e, f]] = matches;
      await ring.move(
        [
          [a, 5],
          [c, 5],
          [d, 6],
          [e, 2n ** 256n - 1n],
          [f, 2],
        ],
        [a, c, d],
      );
      await workOnBattles(ring.session);
      const winners = await Promise.all([0, 1, 2].map(async (index) => [...(await arena.winnerOf(1, 0, index))]));
      expect(winners).to.deep.equal([
        [true, b],
        [false, 0],
        [true, e],
      ]);
      await refused(arena.winnerOf(1, 0, 3), "NotSettled");

      const bank = (await arena.banks())[0].toArray(true);
      expect(bank[0]).to.have.length(2);
      for (const index of [0, 766, 767, 799]) expect(await rules.rowAt(bank, index)).to.equal(prizes.rows[index]);
      await expect(rules.rowAt(bank, 800)).to.be.revertedWithCustomError(rules, "NoSuchRow");
    });

    it("refuses states of the wrong length", async () => {
      await open({ players: [1n], battles: { rules: (await duel(1, 1, true)).target, banks: [] } });
      await ring.begin();
      await ring.move();
      await ring.getWord();
      await refused(ring.settle(await ring.submissions()), "RulesMisbehaved");
    });

    it("is not deployed with settings that could not work", async () => {
      await open();
      const listed = (await arena.banks()).map(({ pages, rows, rowBytes }) => ({ pages: [...pages], rows, rowBytes }));
      const config = {
        stadium: ring.stadium,
        signers: ring.signers,
        rules: await arena.rules(),
        banks: listed,
        banksHash: hashOfBanks(banks),
        commitWindow: 1,
        revealWindow: DAY - 2,
        chunkSeats: 256,
      };
      const deploy = (change) => ethers.deployContract("Arena", [{ ...config, ...change }], { gasLimit: 16_000_000 });
      const own = async (bank) => ({ rules: await duel(1, 1, false), banks: [{ ...listed[0], ...bank }] });
      const running = "0x00000000000000000000000000000000000c0de0";
      await networkHelpers.setCode(running, `0x5b${"00".repeat(6 * 23)}`);
      for (const [error, change] of [
        ["HasNoCode", { signers: alice }],
        ["WrongBanks", { banksHash: ethers.ZeroHash }],
        ...[{ commitWindow: 0 }, { revealWindow: 0 }, { commitWindow: 2 }].map((each) => ["WindowsOutOfRange", each]),
        ...[0, 3, 258].map((chunkSeats) => ["ChunkSeatsOutOfRange", { chunkSeats }]),
        ["WidthOutOfRange", { rules: await duel(0, 1, false) }],
        ["WidthOutOfRange", { rules: await duel(1, 33, false) }],
        ["MalformedBank", await own({ rows: 7 })],
        ["MalformedBank", await own({ rowBytes: 0 })],
        ["MalformedBank", await own({ pages: [] })],
        ["MalformedBank", await own({ pages: [running] })],
      ])
        await refused(deploy(change), error);
      const gladiators = await ethers.getContractAt("Gladiators", config.rules);
      const bankWith = (index, change) => listed.with(index, { ...listed[index], ...change });
      for (const unfit of [
        listed.slice(0, 3),
        [...listed, listed[0]],
        listed.toReversed(),
        bankWith(0, { rows: 0 }),
        bankWith(0, { rows: 257 }),
        bankWith(1, { rows: 65 }),
        bankWith(3, { rows: 9 }),
      ])
        await expect(gladiators.moveBytes(unfit)).to.be.revertedWithCustomError(gladiators, "UnsuitableBanks");
      expect(await (await deploy({})).chunkSeats()).to.equal(256);
    });
  });
});
