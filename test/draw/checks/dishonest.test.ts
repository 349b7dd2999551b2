import { expect } from "chai";
import { KNOWN_BUILDS } from "../../../src/chain/evidence/known-builds.js";
import { findBuild } from "../../../src/draw/checks/code.js";
import { battleId, checkEvidence, formatEvidence, parseEvidence, verify } from "../../../src/index.js";
import { DAY_ONE as day, setUpDishonest } from "../../support/backdoor.js";
import { ethers, networkHelpers, range, rpc, setUp } from "../../support/chain.js";
import { statusesOf } from "../../support/evidence.js";
import { deployToken, fromRequest, playApart, untilRequest, wallet } from "../../support/kept-apart.js";

const PLAYERS = range(1, 9);
const CHOSEN_WORD = 777n;

const swapped = (order) => order.with(3, order[4]).with(4, order[3]);

/** The report from the chain, after checking that the exported file gives the same findings offline. */
async function reportOn({ stadium }) {
  const { report, evidence } = await verify(rpc, { address: stadium.target, day, forFile: true });
  const offline = checkEvidence(parseEvidence(formatEvidence(evidence)));
  expect([offline.verdict, offline.reason?.replace("Within the file, day", "Day") ?? null]).to.deep.equal([
    report.verdict,
    report.reason,
  ]);
  expect(offline.draws[0].checks).to.deep.equal(report.draws[0].checks);
  return report;
}

async function expectCaught(world, check, reason) {
  const report = await reportOn(world);
  const checks = statusesOf(report);
  expect(report.verdict, report.reason).to.equal("mismatch");
  expect(report.reason).to.contain(reason);
  expect(Object.keys(checks).filter((name) => checks[name] === "failed")).to.deep.equal([check]);
}

describe("a dishonest contract", () => {
  let world, start;
  before(async () => {
    world = await setUpDishonest(PLAYERS);
    start = await networkHelpers.takeSnapshot();
  });
  beforeEach(() => start.restore());

  async function untilWord() {
    await world.request();
    await world.answer(day);
  }

  async function requestId() {
    return (await world.matchmaker.queryFilter("WordRequested")).at(-1).args.requestId;
  }

  it("is incomplete even when it plays fair, since its code is unknown", async () => {
    await world.playDay();
    const report = await reportOn(world);
    expect(report.verdict).to.equal("incomplete");
    expect(report.reason).to.contain("no build of the drawproof contracts");
    expect(report.scope).to.contain("UNKNOWN code");
    expect(statusesOf(report)).to.include({ roster: "passed", request: "passed", proof: "passed", replay: "passed" });
  });

  describe("that swaps a pair", () => {
    for (const [level, events] of ["matches", "trace", "compact"].entries()) {
      it(`is caught by its logs at the level ${events}, though it stores the true result`, async () => {
        await world.matchmaker.configure(0, level, world.vrf);
        await untilWord();
        const order = await world.honestOrder();
        const [{ hash }] = await world.announceOrder(swapped(order));
        await world.storeOrder(order);
        const difference =
          events === "compact"
            ? "leaves the replay at position 3 (match 1)"
            : `In match 2, playerOne is ${order[3]} by the logs and ${order[4]} by the replay`;
        await expectCaught(world, "replay", `${difference}, in transaction ${hash}.`);
      });
    }

    it("is caught by its stored result, though its logs are true", async () => {
      await world.playDay();
      const order = await world.honestOrder();
      await world.storeOrder(swapped(order));
      await expectCaught(world, "replay", `In match 1, playerTwo is ${order[4]} by the contract and ${order[3]} by`);
    });

    it("is caught when it logs a further match beside the true ones", async () => {
      await untilWord();
      await ethers.provider.send("evm_setAutomine", [false]);
      await world.matchmaker.advance(day, 0, 2_000_000, { gasLimit: 3_000_000 });
      await ethers.provider.send("evm_setAutomine", [true]);
      const { hash } = await world.doors.matchmaker.announce("MatchupCreated", [
        day,
        0,
        1,
        2,
        battleId(day, 0, 1n, 2n),
      ]);
      await expectCaught(world, "replay", `Transaction ${hash} logs a result that the replay does not have`);
    });
  });

  describe("that drops a player", () => {
    it("is caught when another plays twice instead", async () => {
      await untilWord();
      const order = await world.honestOrder();
      await world.announceOrder(order.with(0, order[5]));
      await expectCaught(world, "replay", `In match 0, playerOne is ${order[5]} by the logs and ${order[0]} by`);
    });

    it("is caught when it withholds the bye", async () => {
      await world.playDay();
      const { bye } = await world.pairing(day);
      await world.doors.matchmaker.lie("byeOf", [day, 0], [false, 0]);
      await expectCaught(world, "replay", `The bye is nobody's by the contract and ${bye} by the replay`);
    });

    it("is caught when it withholds a match", async () => {
      await world.playDay();
      const matches = (await world.matchmaker.matchesFrom(day, 0, 0, 3)).toArray(true);
      await world.doors.matchmaker.lie("matchesFrom", [day, 0, 0, 4], [matches]);
      await expectCaught(world, "replay", "The number of matches is 3 by the contract and 4 by the replay");
    });
  });

  describe("that rolls again", () => {
    it("is caught by the first request, which its state no longer points to", async () => {
      await untilWord();
      const [first] = await world.matchmaker.queryFilter("WordRequested");
      await world.forgetRequest();
      await networkHelpers.mine(50);
      const second = await world.matchmaker.requestWord(day, 0);
      await world.answer(day);
      await world.finish(day);
      await expectCaught(world, "request", `in transaction ${first.transactionHash} and again in ${second.hash}`);
    });

    it("is not verified if it hides a request, which only the coordinator then logs", async () => {
      await world.requestQuietly();
      await world.playDay();
      expect(await world.coordinator.queryFilter("RandomWordsRequested")).to.have.length(2);
      expect((await reportOn(world)).verdict).to.equal("incomplete");
    });
  });

  describe("that changes the roster after the lock", () => {
    for (const [change, args] of [
      ["enroll", [0, [50]]],
      ["unenroll", [[4]]],
    ]) {
      it(`is caught by the log of \`${change}\`, in a block that it does not point to`, async () => {
        await world.stadium.lock();
        const { hash } = await world.whileUnlocked(() => world.stadium[change](...args));
        await world.request({ locked: true });
        await world.answer(day);
        await world.finish(day);
        await expectCaught(world, "roster", `A roster was changed after the lock, in transaction ${hash}`);
      });
    }

    it("is caught when it freezes another roster once it knows the word", async () => {
      await untilWord();
      await world.whileUnlocked(() => world.stadium.unenroll([4]));
      await world.forgetRoster();
      const { hash } = await world.stadium.freeze(0, 1_000_000);
      await world.finish(day);
      await expectCaught(world, "roster", `written after the word was requested, in transaction ${hash}`);
    });

    it("is caught when it commits to another roster than it logged", async () => {
      await world.playDay();
      const [logged, other] = [await world.stadium.commitmentOf(day, 0), ethers.id("another roster")];
      await world.doors.stadium.lie("commitmentOf", [day, 0], [other]);
      await expectCaught(world, "roster", `hashes to ${logged}, not to its commitment ${other}`);
    });
  });

  describe("that makes a word up", () => {
    async function deliverChosenWord() {
      const id = await requestId();
      await world.storeWord(CHOSEN_WORD);
      await world.doors.matchmaker.announce("RequestFulfilled", [id, [CHOSEN_WORD]]);
    }

    it("is caught while the coordinator still waits for the proof", async () => {
      await world.request();
      await deliverChosenWord();
      await world.finish(day);
      await expectCaught(world, "proof", "has a word, but the coordinator has not answered its request");
    });

    it("is caught by the coordinator's log, when the real answer comes later and is refused", async () => {
      await world.request();
      await deliverChosenWord();
      await world.finish(day);
      await world.answer(day);
      await expectCaught(world, "proof", `The word is ${CHOSEN_WORD} by the contract and `);
      expect((await reportOn(world)).reason).to.match(/by the coordinator's log\.$/);
    });

    it("is caught when it replaces the real answer", async () => {
      await untilWord();
      const real = await world.wordOf(day);
      await world.storeWord(CHOSEN_WORD);
      await world.finish(day);
      await expectCaught(world, "proof", `The word is ${CHOSEN_WORD} by the contract and ${real} by its log`);
    });

    it("is caught when it never asked for one", async () => {
      await world.stadium.lock();
      await world.freeze();
      await world.storeWord(CHOSEN_WORD);
      await world.finish(day);
      await expectCaught(world, "request", "has a word, but by its own record never requested one");
    });

    it("is caught when it draws without waiting for one", async () => {
      await world.request();
      await world.storeWord(CHOSEN_WORD);
      await world.finish(day);
      await world.forgetAnswer();
      await expectCaught(world, "request", "has a result, but by its own record no word");
    });
  });

  describe("that answers nonsense", () => {
    async function expectUnreadable(reason) {
      const { report } = await verify(rpc, { address: world.stadium.target, day });
      expect(report.verdict).to.equal("incomplete");
      expect(report.reason).to.contain(reason);
    }

    it("cannot keep the verifier reading matches for ever", async () => {
      await world.playDay();
      await world.doors.matchmaker.lie("matchCount", [day, 0], [2n ** 200n]);
      await expectUnreadable("larger venue than drawproof's can have");
    });

    it("cannot pass another day off as the one that was asked for", async () => {
      await world.playDay();
      const [outline] = (await world.matchmaker.history(0, day, 1)).toArray(true);
      await world.doors.matchmaker.lie("history", [0, day, 1], [[outline, outline]]);
      await expectUnreadable("other days than were asked for");
    });
  });
});

describe("a dishonest contract that should keep owners apart", () => {
  // So many that a shuffle parts them all by itself once in a hundred million times.
  const holdings = [range(1, 30), range(31, 30)];
  let world, token, start;
  before(async () => {
    token = await deployToken(holdings);
    world = await setUpDishonest(holdings.flat(), { token: token.target, apart: "owner", order: "recomputed" });
    start = await networkHelpers.takeSnapshot();
  });
  beforeEach(() => start.restore());

  async function untilWord() {
    await untilRequest(world);
    await world.matchmaker.requestWord(day, 0);
    await world.answer(day);
  }

  async function lieOfApart(change) {
    const apart = (await world.matchmaker.apartOf(day, 0)).toObject();
    await world.doors.matchmaker.lie("apartOf", [day, 0], [{ ...apart, ...change }]);
  }

  it("passes those checks when it plays fair", async () => {
    await playApart(world);
    expect(statusesOf(await reportOn(world))).to.include({ code: "not checked", owners: "passed", replay: "passed" });
  });

  it("is caught when it skips the repair", async () => {
    await untilWord();
    await world.announceOrder(await world.honestOrder());
    await expectCaught(world, "replay", "by the logs and");
  });

  for (const hidden of [false, true])
    it(`is caught when it takes other owners once it knows the word${hidden ? ", in a block that it does not point to" : ""}`, async () => {
      await untilWord();
      await token.burn(1);
      await token.mint(wallet(1), [1]);
      const { hash } = await world.freezeOwnersAgain({ hidden });
      await world.finish(day);
      await expectCaught(world, "owners", `Owners were written after the word was requested, in transaction ${hash}`);
    });

  it("is caught when it commits to other owners than it logged", async () => {
    await playApart(world);
    await lieOfApart({ commitment: ethers.id("other owners") });
    await expectCaught(world, "owners", `not to their commitment ${ethers.id("other owners")}`);
  });

  it("is caught when it asks for the word with an owner still open", async () => {
    await fromRequest(world, await untilRequest(world));
    await lieOfApart({ frozen: 59 });
    await expectCaught(world, "owners", "with the owners of only 59 of 60 players frozen");
  });

  it("is caught when it tells a game of matches inside an owner that it does not have", async () => {
    await playApart(world);
    await lieOfApart({ inside: 1 });
    await expectCaught(world, "replay", "matches inside a group is 1 by the contract and 0 by the replay");
  });
});

describe("the real code, slightly changed", () => {
  let world, code;
  before(async () => {
    world = await setUp({ players: PLAYERS });
    await world.playDay();
    ({ code } = (await verify(rpc, { address: world.stadium.target, day })).evidence);
  });

  function flipped(hex, offset) {
    const bytes = ethers.getBytes(hex);
    bytes[offset] ^= 1;
    return ethers.hexlify(bytes);
  }

  for (const contract of ["stadium", "matchmaker"]) {
    const { length, immutables } = KNOWN_BUILDS.at(-1)[contract];

    it(`is no known ${contract} with another byte, or with one copy of an immutable unlike the others`, () => {
      const copies = Object.values(immutables).flatMap((offsets) => (offsets.length > 1 ? offsets : []));
      const aroundImmutables = Object.values(immutables).flatMap(([offset]) => [offset - 1, offset + 32]);
      expect(findBuild(code)).to.equal(KNOWN_BUILDS.at(-1));
      for (const offset of [0, length - 1, ...aroundImmutables, ...copies.map((copy) => copy + 31)])
        expect(findBuild({ ...code, [contract]: flipped(code[contract], offset) }), `byte ${offset}`).to.equal(
          undefined,
        );
    });

    it(`is incomplete on chain with the ${contract}'s last byte changed, which never runs`, async () => {
      await networkHelpers.setCode(world[contract].target, flipped(code[contract], length - 1));
      const report = await reportOn(world);
      await networkHelpers.setCode(world[contract].target, code[contract]);
      expect(report.verdict).to.equal("incomplete");
      expect(statusesOf(report)).to.include({ code: "not checked", replay: "passed" });
      expect((await reportOn(world)).verdict).to.equal("verified");
    });
  }
});
