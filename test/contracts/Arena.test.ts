import { expect } from "chai";
import { artifacts } from "hardhat";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { hashOfBanks } from "../../src/battles/rules/banks.js";
import { findCells } from "../../src/battles/operations/cells.js";
import { workOnBattles } from "../../src/operate.js";
import { banks, from, refusedBy, setUpArena } from "../battles/support.js";
import { limitRequests, reconfigure, registerOtherKey, retireLocalKey } from "../battles/terms.js";
import {
  alice,
  AT_THE_CAP,
  bob,
  DAY,
  ethers,
  networkHelpers,
  operator,
  range,
  setUp,
  stranger,
  time,
} from "../support/chain.js";
import { failureOf } from "../support/process.js";

const STAGES = ["Draws", "Commitments", "Reveals", "Request", "Word", "Tapes"];
const LARGE = 2n ** 200n;
const CALLS_TO_THE_CREATOR = 6;

const duel = (...args) => ethers.deployContract("Duel", args);

describe("Arena, with Chainlink's coordinator", () => {
  let ring, arena;
  const refused = (...args) => refusedBy(arena, ...args);
  const open = async (options) => ({ arena } = ring = await setUpArena(options));

  describe("its stages", () => {
    from(() => open({ players: range(0, 5), venues: 2 }));

    it("each allow one kind of step, for the Arena's day alone, and change at the very second", async () => {
      const steps = {
        Draws: [(day) => arena.begin.staticCall(day)],
        Commitments: [
          (day) => arena.commit.staticCall(day, []),
          (day) => arena.commitOwn.staticCall(day, 0, ethers.ZeroHash),
        ],
        Reveals: [(day) => arena.reveal.staticCall(day, []), (day) => arena.revealByHandle.staticCall(day, [], [])],
        Request: [(day) => arena.requestWord.staticCall(day)],
        Tapes: [
          (day) => arena.settle.staticCall(day, 0, ethers.ZeroHash, []),
          (day) => arena.keepSeats.staticCall(day, 0),
        ],
      };
      async function expectStage(stage) {
        expect([...(await arena.status()), await arena.battlesDone(1)]).to.deep.equal([
          1,
          STAGES.indexOf(stage),
          false,
        ]);
        for (const [needed, calls] of Object.entries(steps))
          for (const call of calls) {
            if (needed !== stage) await refused(call(1), "WrongStage", STAGES.indexOf(needed), STAGES.indexOf(stage));
            else for (const day of [0, 2]) await refused(call(day), "NotArenasDay", day, 1);
          }
      }
      await expectStage("Draws");
      await ring.begin();
      const { commitUntil, revealUntil } = await arena.dayOf(1);
      for (const [second, stage] of [
        [commitUntil - 1n, "Commitments"],
        [commitUntil, "Reveals"],
        [revealUntil - 1n, "Reveals"],
        [revealUntil, "Request"],
      ]) {
        await time.increaseTo(second);
        await expectStage(stage);
      }
      const before = await networkHelpers.takeSnapshot();
      await arena.connect(stranger).requestWord(1);
      await time.increase(400 * DAY);
      await expectStage("Word");
      await before.restore();
      await ring.getWord();
      await expectStage("Tapes");
      await expect(ring.stadium.reopen(1_000_000)).to.be.revertedWithCustomError(ring.stadium, "BattlesPending");
      await expect(ring.settle(await ring.submissions()))
        .to.emit(arena, "DaySettled")
        .withArgs(1);
      expect([await arena.battlesDone(1), await arena.battlesDone(2), await ring.stadium.canReopen()]).to.deep.equal([
        true,
        false,
        true,
      ]);
    });

    it("begin only after the lock and the draws; past the time-out they skip a draw that has no request, for good", async () => {
      await expect(arena.begin(1)).to.be.revertedWithCustomError(ring.stadium, "DayNotLocked");
      await ring.enroll([10n, 11n], 1);
      await ring.stadium.lock();
      await ring.freeze();
      await ring.matchmaker.requestWord(1, 0);
      const timesOutAt = (await ring.stadium.dayRecord(1)).lockedAt + BigInt(DAY);
      const early = await networkHelpers.takeSnapshot();
      await time.increase(400 * DAY);
      await refused(arena.begin(1), "DrawUnfinished", 1, 0);
      await early.restore();
      await ring.answer(1, 0);
      await ring.finish(1, 0);
      await time.increaseTo(timesOutAt - 1n);
      await refused(arena.begin.staticCall(1), "DrawUnfinished", 1, 1);
      await arena.begin(1);
      expect((await arena.dayOf(1)).toObject()).to.include({ venues: 1n, skipped: 2n });

      await ring.matchmaker.requestWord(1, 1);
      await ring.answer(1, 1);
      await ring.finish(1, 1);
      await ring.move();
      await ring.getWord();
      await refused(ring.settle(await ring.submissions(1), 1), "NoChunkLeft", 1, 1);
      await ring.settle(await ring.submissions());
      expect([await arena.battlesDone(1), await arena.stateOf(10, 0)]).to.deep.equal([true, 0]);
    });

    it("are left waiting by the tools for a late draw, unless its word cannot be requested", async () => {
      await ring.stadium.lock();
      await ring.freeze();
      await ring.matchmaker.advance(1, 1, 1_000_000);
      await time.increase(2 * DAY);
      expect((await workOnBattles(ring.session)).stage).to.equal("draws");
      await ring.coordinator.removeConsumer(ring.oracle.subscriptionId, ring.matchmaker);
      expect([(await workOnBattles(ring.session)).day, (await arena.dayOf(1)).skipped]).to.deep.equal([2, 1]);
    });

    it("take late days in order, each with its whole windows, and pass over a day without players", async () => {
      for (const leaving of [[0n], range(1, 4), []]) {
        await ring.playDay();
        await time.increase(DAY);
        await ring.reopen();
        if (leaving.length > 0) await ring.stadium.unenroll(leaving);
      }
      await refused(arena.begin(2), "NotArenasDay", 2, 1);
      for (const day of [1, 2]) {
        expect(await workOnBattles(ring.session)).to.deep.include({ day: BigInt(day), stage: "commitments" });
        await ring.move([[1, 5]]);
      }
      expect(await workOnBattles(ring.session)).to.deep.include({ day: 4n, stage: "draws" });
      expect([await arena.chunkCount(0), (await arena.wordOf(3)).requestedIn]).to.deep.equal([3, 0]);
    });
  });

  describe("the terms of its request", () => {
    let latest;
    from(async () => {
      await open({ players: range(1, 2) });
      await ring.begin();
      await ring.move();
      latest = await reconfigure(ring, {
        keyHash: await registerOtherKey(ring),
        confirmations: 9,
        callbackGas: 150_000,
      });
    });

    async function expectRequestOn(vrf, overrides = {}) {
      const { logs } = await (await arena.connect(stranger).requestWord(1, overrides)).wait();
      const asked = ring.coordinator.interface.parseLog(logs[0]).args;
      expect(arena.interface.parseLog(logs.at(-1)).args.vrf.toObject()).to.deep.equal(vrf);
      expect([asked.keyHash, asked.subId, asked.callbackGasLimit, asked.minimumRequestConfirmations]).to.deep.equal([
        vrf.keyHash,
        vrf.subscriptionId,
        vrf.callbackGas,
        vrf.confirmations,
      ]);
    }

    it("are those of the day's lock, whatever is configured after it", () => expectRequestOn(ring.vrf));

    it("are not left for a caller who gives the least gas that succeeds", async () => {
      await expectRequestOn(ring.vrf, { gasLimit: await arena.connect(stranger).requestWord.estimateGas(1) });
    });

    for (const [what, change] of Object.entries({
      "is cancelled": () => ring.coordinator.cancelSubscription(ring.vrf.subscriptionId, alice),
      "has dropped the Arena": () => ring.coordinator.removeConsumer(ring.vrf.subscriptionId, arena),
    }))
      it(`take who pays from the latest, and nothing else, once the day's subscription ${what}`, async () => {
        await ring.matchmaker.configure(0, 0, { ...latest, payInNative: false });
        await change();
        await expectRequestOn({ ...ring.vrf, subscriptionId: latest.subscriptionId, payInNative: false });
      });

    it("are the latest once Chainlink has retired the day's key", async () => {
      await retireLocalKey(ring);
      await expectRequestOn(latest);
    });

    it("are the latest once Chainlink wants more confirmations", async () => {
      await limitRequests(ring, { minConfirmations: 3 });
      const before = await networkHelpers.takeSnapshot();
      await expectRequestOn(ring.vrf);
      await before.restore();
      await limitRequests(ring, { minConfirmations: 4 });
      await expectRequestOn(latest);
    });

    it("are the latest once Chainlink allows less gas for the callback", async () => {
      await workOnBattles(ring.session);
      await ring.reopen();
      await reconfigure(ring, { callbackGas: 200_000 });
      await ring.begin();
      await ring.move();
      await reconfigure(ring, { callbackGas: 199_999 });
      await limitRequests(ring, { maxCallbackGas: 199_999 });
      const { logs } = await (await arena.requestWord(2)).wait();
      expect(arena.interface.parseLog(logs.at(-1)).args.vrf.callbackGas).to.equal(199_999);
    });

    it("are refused while the latest could give no word either", async () => {
      await limitRequests(ring, { minConfirmations: 10 });
      await refused(arena.requestWord(1), "ConfirmationsOutOfRange", 9, 10, 200);
    });
  });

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

  describe("tapes, on a second day", () => {
    let honest, yesterday;
    const lane = (hex, width, seat) => ethers.dataSlice(hex, width * seat, width * (seat + 1));
    const withLane = (hex, width, seat, value) =>
      ethers.concat([
        ethers.dataSlice(hex, 0, width * seat),
        ethers.toBeHex(value, width),
        ethers.dataSlice(hex, width * (seat + 1)),
      ]);
    const WIDTHS = { handles: 3, states: 4, moves: 1, sources: 6 };
    const fieldOf = (submission, field) => submission[field] ?? submission.tape[field];
    const changed = (submission, field, hex) =>
      field === "sources"
        ? { ...submission, sources: hex }
        : { ...submission, tape: { ...submission.tape, [field]: hex } };

    from(async () => {
      await open({ players: [...range(0, 10), LARGE] });
      await ring.fight();
      yesterday = await findCells(ring.deployment, [...range(0, 10).map(Number), 2 ** 17]);
      await ring.fight();
      await ring.begin();
      await ring.move(
        range(0, 6).map((id) => [id, 20n + id]),
        [0],
      );
      await ring.getWord();
      honest = await ring.submissions();
    });

    it("are refused if any lane of any seat is altered", async () => {
      const errors = {
        handles: /WrongPlayers/,
        states: /WrongState/,
        moves: /WrongMove/,
        sources: /WrongState/,
      };
      const [day, previous] = [3, await arena.stateHash(0)];
      for (const [index, submission] of honest.entries())
        for (const [field, width] of Object.entries(WIDTHS))
          for (let seat = 0; seat < ethers.dataLength(submission.tape.moves); seat++) {
            const hex = fieldOf(submission, field);
            const altered = changed(submission, field, withLane(hex, width, seat, BigInt(lane(hex, width, seat)) ^ 1n));
            const { data } = await failureOf(arena.settle.staticCall(day, 0, previous, honest.with(index, altered)));
            expect(arena.interface.parseError(data).name).to.match(errors[field]);
          }
    });

    it("are refused if the bye goes to a player who has fought", async () => {
      const [first, , last] = honest;
      const handles = withLane(last.tape.handles, 3, 2, lane(first.tape.handles, 3, 0));
      await refused(ring.settle(honest.with(2, changed(last, "handles", handles))), "WrongPlayers", 5);
    });

    it("are refused with an older state, as a newcomer's, or with a seat past a page's end", async () => {
      const [first] = honest;
      const handle = Number(lane(first.tape.handles, 3, 0));
      const claiming = (cell, state) =>
        changed(
          changed(first, "sources", withLane(first.sources, 6, 0, cell)),
          "states",
          withLane(first.tape.states, 4, 0, state),
        );
      await refused(ring.settle([claiming(yesterday(handle).cell, yesterday(handle).state)]), "WrongState", handle);
      await refused(ring.settle([claiming(0, 0)]), "WrongState", handle);
      for (const cell of [0, yesterday(0).cell, 6 * 256 + 200, 99 * 256])
        await refused(arena.stateOf(0, cell), "WrongState", 0);
    });

    it("are refused if an unused handle stands in for player 0", async () => {
      const index = honest.findIndex(({ tape }) => /^0x(.{6})*0{6}/.test(tape.handles));
      const handles = honest[index].tape.handles.replace(/^(0x(?:.{6})*?)0{6}/, "$10200ff");
      await refused(ring.settle(honest.with(index, changed(honest[index], "handles", handles))), "WrongPlayers");
    });

    it("are refused if repeated, reordered, too long or too short, or after another hash; and nothing changes", async () => {
      const before = await arena.stateHash(0);
      await refused(ring.settle([honest[0], honest[0]]), "WrongPlayers", 2);
      await refused(ring.settle([honest[1], honest[0]]), "WrongPlayers", 0);
      await refused(ring.settle([...honest, honest[2]]), "NoChunkLeft", 3, 0);
      for (const field of Object.keys(WIDTHS))
        for (const hex of [`${fieldOf(honest[0], field)}00`, fieldOf(honest[0], field).slice(0, -2)])
          await refused(ring.settle([changed(honest[0], field, hex)]), "WrongTapeLength", 4);
      await refused(arena.settle(3, 0, ethers.ZeroHash, honest), "WrongPriorHash", ethers.ZeroHash, before);
      expect([await arena.stateHash(0), await arena.chunkCount(0)]).to.deep.equal([before, 6]);
    });

    it("are refused once the code of the rules or of a bank's page is another", async () => {
      const pages = (await arena.banks()).flatMap(({ pages }) => [...pages]);
      for (const address of [await arena.rules(), pages[0], pages.at(-1)]) {
        const code = await ethers.provider.getCode(address);
        await networkHelpers.setCode(address, `${code}00`);
        await refused(ring.settle(honest), "RulesChanged");
        await networkHelpers.setCode(address, code);
      }
      await expect(ring.settle(honest)).to.emit(arena, "DaySettled");
    });

    it("lead to the same hash from seats that anybody has kept, against which they are held as well", async () => {
      const start = await networkHelpers.takeSnapshot();
      await ring.settle(honest);
      const hash = await arena.stateHash(0);
      await start.restore();
      await ring.settle([honest[0]]);
      expect(await arena.keptSeatsEnd(3, 0)).to.equal(0);
      await arena.connect(stranger).keepSeats(3, 0);
      expect(await arena.keptSeatsEnd(3, 0)).to.equal(11);
      await refused(ring.settle([honest[0]]), "WrongPlayers", 2);
      await ring.settle([honest[1]]);
      await ring.settle([honest[2]]);
      expect(await arena.stateHash(0)).to.equal(hash);
    });

    it("have no seats to keep in a venue that has no chunk left", () =>
      refused(arena.keepSeats(3, 1), "NoChunkLeft", 3, 1));

    it("lead to the same hash however they are split, and whoever brings them", async () => {
      const start = await networkHelpers.takeSnapshot();
      await ring.settle(honest);
      const hash = await arena.stateHash(0);
      await start.restore();
      for (const [index, by] of [alice, stranger, bob].entries()) {
        await refused(arena.winnerOf(3, 0, 2 * index), "NotSettled", 3, 0, 2 * index);
        await arena.connect(by).settle(3, 0, await arena.stateHash(0), [honest[index]]);
      }
      expect([await arena.stateHash(0), ...(await arena.chunksOf(3, 0))]).to.deep.equal([hash, 7, 3]);
    });

    it("leave each winner to be read, and each state to be proved", async () => {
      await ring.settle(honest);
      const { matches, bye } = await ring.pairing(3);
      for (const [index, players] of matches.entries()) {
        const [decided, winner] = await arena.winnerOf(3, 0, index);
        expect([decided, players.filter((id) => id !== 0n).includes(winner)]).to.deep.equal([true, true]);
      }
      expect([...(await arena.winnerOf(3, 0, 5))]).to.deep.equal([true, bye]);
      for (const index of [6, 2n ** 255n]) await refused(arena.winnerOf(3, 0, index), "NotSettled");
      const { cell, state } = (await findCells(ring.deployment, [2 ** 17]))(2 ** 17);
      expect([await arena.stateOf(LARGE, cell), await arena.stateOf(99, 0)]).to.deep.equal([state, 0]);
      await refused(arena.stateOf(1, cell), "WrongState", 1);
      for (const [first, count, length] of [
        [0, 5, 0],
        [1, 5, 5],
        [8, 2n ** 255n, 2],
        [10, 1, 0],
        [11, 1, 0],
      ])
        expect(await arena.chunksFrom(0, first, count)).to.have.length(length);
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
