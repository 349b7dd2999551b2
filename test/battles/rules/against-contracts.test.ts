import { expect } from "chai";
import * as fc from "fast-check";
import { seeded } from "../../../scripts/support/seeded.js";
import { packRow, pagesOf, rowBytesOf } from "../../../src/battles/rules/banks.js";
import { battleIn, packTape } from "../../../src/battles/rules/chunk.js";
import {
  armouryOf,
  choiceCount,
  GLADIATOR_BANKS,
  packGladiator,
  unpackGladiator,
} from "../../../src/battles/rules/gladiators/armoury.js";
import { balanceOf } from "../../../src/battles/rules/gladiators/balance.js";
import { unpackIntegers } from "../../../src/core/packed.js";
import { audit, gladiators, rebuildWorld } from "../../../src/index.js";
import { relay } from "../../../src/operate.js";
import { ethers, networkHelpers, range, rpc } from "../../support/chain.js";
import { banks, setUpArena } from "../support.js";

const ANY_ROWS = [4, 16, 16, 8];

const anyBanks = fc.tuple(
  ...GLADIATOR_BANKS.map((layout, index) => {
    const value = fc.oneof({ weight: 4, arbitrary: fc.nat(12) }, fc.nat(255));
    const row = fc.tuple(...layout.columns.map(() => value)).map((fields) => packRow(layout, fields.map(BigInt)));
    return fc
      .array(row, { minLength: 1, maxLength: ANY_ROWS[index] })
      .map((rows) => ({ rowBytes: rowBytesOf(layout), rows }));
  }),
);

/** With a state that play can lead to. */
function anySeat(random, armoury, moveBytes) {
  const below = (limit) => Math.floor(random() * limit);
  const experience = [below(130), 119, 1022, below(1024)][below(4)];
  const gladiator = {
    might: 0,
    agility: 0,
    grit: 0,
    wounds: below(4),
    experience,
    kit: below(armoury.weapons.length * armoury.armours.length),
  };
  for (let level = Math.min(Math.floor(experience / 8), 15); level > 0; level--)
    gladiator[["might", "agility", "grit"][below(3)]]++;
  const move = [0, 1, below(256 ** moveBytes), ...Array(5).fill(2 + below(choiceCount(armoury)))][below(8)];
  return { handle: below(2 ** 24), state: packGladiator(gladiator), move: BigInt(move) };
}

describe("Gladiators", () => {
  it("fights alike in Solidity and in TypeScript, whatever the banks, states and moves", async () => {
    const rules = await ethers.deployContract("Gladiators");
    let address = 0x10000;
    const property = fc.asyncProperty(
      fc.oneof(fc.constant(banks), anyBanks),
      fc.nat(),
      fc.bigInt(0n, 2n ** 256n - 1n),
      async (some, lot, seed) => {
        const deployed = [];
        for (const bank of some) {
          const page = ethers.toBeHex(address++, 20);
          await networkHelpers.setCode(page, `0x00${pagesOf(bank)[0]}`);
          deployed.push({ pages: [page], rows: bank.rows.length, rowBytes: bank.rowBytes });
        }
        const [random, game, moveBytes] = [seeded(lot), gladiators(some), Number(await rules.moveBytes(deployed))];
        const seats = Array.from({ length: 255 + (lot % 2) }, () => anySeat(random, armouryOf(some), moveBytes));
        const tape = Object.values(packTape(seats, { stateBytes: 4, moveBytes })).map((hex) => `0x${hex}`);
        const [firstWins, states] = await rules.play(deployed, seed, tape);

        const battles = Array.from({ length: 128 }, (_, index) => battleIn({ seed, seats }, index, game));
        expect(unpackIntegers(states.slice(2), 4)).to.deep.equal(battles.flatMap((battle) => battle.states));
        for (const [index, { players, winner }] of battles.entries())
          if (players.length === 2 && players.every(({ move }) => move !== 1n))
            expect(winner).to.equal(1 - Number((firstWins >> BigInt(2 * index)) & 1n));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("never leaves a player who withholds better off than any move would", () => {
    const [random, game, armoury] = [seeded(1), gladiators(banks), armouryOf(banks)];
    for (let seed = 0n; seed < 3_000n; seed++) {
      const [player, opponent] = [anySeat(random, armoury, 1), anySeat(random, armoury, 1)];
      const [fought, withheld] = [player, { ...player, move: 1n }].map((each) =>
        battleIn({ seed, seats: [each, opponent] }, 0, game),
      );
      const [could, has] = [fought, withheld].map(({ states }) => unpackGladiator(states[0]));
      expect(withheld.winner).not.to.equal(0);
      expect(
        has.wounds >= could.wounds &&
          ["experience", "might", "agility", "grit"].every((field) => has[field] <= could[field]),
      ).to.equal(true);
    }
  });

  it("has tactics that matter, of which none beats all the others; and no kit that is clearly best", () => {
    for (const shares of balanceOf(banks, "tactic", 1_000, 1n).wins)
      expect([
        shares.filter((share) => share > 0.65).length,
        shares.filter((share) => share < 0.35).length,
      ]).to.deep.equal([2, 2]);
    for (const aspect of ["weapon", "armour"])
      for (const shares of balanceOf(banks, aspect, 600, 1n).wins)
        expect(shares.reduce((sum, share) => sum + share) / shares.length).to.be.within(0.42, 0.58);
  });
});

describe("the Arena and the replayer", () => {
  for (const [seed, chunkSeats] of [
    [1, 2],
    [2, 6],
  ]) {
    it(`reach the same hashes over five days in which players come, go and change venues: chunks of ${chunkSeats}`, async () => {
      const random = seeded(seed);
      const pool = [...range(0, 12), ...range(2n ** 17n - 1n, 3), 2n ** 256n - 1n];
      const ring = await setUpArena({ venues: 3, battles: { chunkSeats } });
      await ring.bind(pool);
      const played = new Set();
      for (let day = 1; day <= 5; day++) {
        const present = [];
        for (const id of pool) {
          const [was, venue] = [await ring.venueOf(id), Math.floor(random() * 4)];
          if (venue < 3) present.push(id);
          if (venue < 3) await ring.stadium[was === null ? "enroll" : "move"](venue, [id], { gasLimit: 500_000 });
          else if (was !== null) await ring.stadium.unenroll([id]);
        }
        const moves = present.filter(() => random() < 0.8).map((id) => [id, 2 + Math.floor(random() * 130)]);
        await ring.fight(
          moves,
          present.filter(() => random() < 0.15),
        );
        for (const id of present) played.add(id);
      }
      const address = ring.stadium.target;
      const [world, report] = [await rebuildWorld(rpc, { address }), await audit(rpc, { address })];
      expect([world.reason, report.reason, report.checks.at(-1).name, world.players.length]).to.deep.equal([
        null,
        null,
        "world",
        played.size,
      ]);
      for (const { venue, stateHash } of world.venues) expect(await ring.arena.stateHash(venue)).to.equal(stateHash);
      for (const { id, cell, state } of world.players) expect(await ring.arena.stateOf(id, cell)).to.equal(state);
    });
  }

  it("reach one hash whatever the order in which moves arrive and venues are settled", async () => {
    const ring = await setUpArena({ venues: 2, players: range(1, 5) });
    await ring.enroll(range(6, 3), 1);
    await ring.bind(range(6, 3));
    const day = await ring.begin();
    const { commits, reveals } = await ring.sign(range(1, 8).map((id) => [id, 3n * id]));
    const [start, hashes] = [await networkHelpers.takeSnapshot(), []];
    for (const isBackwards of [false, true]) {
      const parts = (inputs) => (isBackwards ? inputs.toReversed().map((input) => [input]) : [inputs]);
      for (const part of parts(commits)) await relay(ring.session, part);
      await ring.toReveals();
      for (const part of parts(reveals)) await relay(ring.session, part);
      await ring.toRequest();
      // The same word, which the other history's block would not give.
      await ring.arena.requestWord(day);
      await networkHelpers.setBalance(ring.oracle.coordinator, 10n ** 20n);
      const asCoordinator = ring.arena.connect(await ethers.getImpersonatedSigner(ring.oracle.coordinator));
      await asCoordinator.rawFulfillRandomWords((await ring.arena.wordOf(day)).requestTag, [7]);
      for (const venue of isBackwards ? [1, 0] : [0, 1]) await ring.settle(await ring.submissions(venue), venue);
      hashes.push([await ring.arena.stateHash(0), await ring.arena.stateHash(1)]);
      await start.restore();
    }
    expect(hashes[0]).to.deep.equal(hashes[1]).and.not.include(ethers.ZeroHash);
  });
});
