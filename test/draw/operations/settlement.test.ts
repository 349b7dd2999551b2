import { expect } from "chai";
import { advanceDay } from "../../../src/battles/operations/with-draw.js";
import { settleDay } from "../../../src/draw/operations/day.js";
import { CheckUp } from "../../../src/draw/operations/keeper/check-up.js";
import { Session } from "../../../src/draw/operations/session.js";
import { findGame } from "../../../src/draw/operations/settlement/game.js";
import { Settler } from "../../../src/draw/operations/settlement/settler.js";
import { CUP, LEAGUE, losers, PIT, setUpGame, TRAINING } from "../../examples/support.js";
import {
  account,
  AT_THE_CAP,
  bob,
  DAY,
  ethers,
  MUCH_WORK,
  networkHelpers,
  range,
  rpc,
  setUp,
  stranger,
  time,
} from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { Duties } from "../../../src/draw/operations/keeper/duties.js";
import { Settlements } from "../../../src/draw/operations/keeper/settlements.js";
import { inProcess } from "../../support/in-process.js";
import { signingFor, withKeeper } from "./keeper/in-process.js";
import { until } from "./keeper/support.js";

const FAULTS = [
  ...["None", "Reverts", "BurnsGas", "TakesNoStep", "TakesOneStep", "RefusesTheThirdStep", "ClaimsTooMany"],
  ...["CannotCount", "WaitsForMoves", "HasNoInterface", "ClaimsEveryInterface"],
];
const STEPS = 10n;

const draw = inProcess("draw", () => ({ rpc }));
const failureOf = (promise) =>
  promise.then(
    () => expect.fail("It did not fail."),
    ({ message }) => message,
  );

/** Two venues of four players, and a game of ten steps in each. */
async function setUpStepped(options = {}) {
  const game = await ethers.deployContract("SteppedGame", [2, STEPS]);
  const world = await setUp({ venues: 2, players: range(1, 4), game: game.target, ...options });
  await world.enroll(range(5, 4), 1);
  return {
    ...world,
    game,
    give: (fault) => game.setFault(FAULTS.indexOf(fault)),
    taken: async (day = 1) => [await game.taken(day, 0), await game.taken(day, 1)],
    open: (sender = account) => Session.open(world.deployment, sender, { gasBudget: 1_000_000 }),
    status: (flags = {}) => draw("status", undefined, { address: world.stadium.target, ...flags }),
  };
}

describe("Settling a game in steps", () => {
  describe("the example game", () => {
    for (const order of ["stored", "recomputed"])
      it(`fills the gas budget, and gets the rule's results, with a ${order} order`, async () => {
        const world = await setUpGame({ league: 120, pit: 7, order });
        await world.lock();
        await world.draw(1);
        const session = await Session.open(world.deployment, account, { gasBudget: 700_000 });
        await advanceDay(session, { day: 1n, settle: false });
        expect(session.sent).to.deep.equal([]);

        await advanceDay(session, { day: 1n });
        for (const venue of [TRAINING, LEAGUE, CUP, PIT])
          expect(await world.fought(1, venue)).to.deep.equal(await world.expected(1, venue));
        expect(await world.stadium.canReopen()).to.equal(true);
        // The empty Training goes first, and the League's last batch has what is left.
        const ofLeague = session.gasUsed("settle").slice(1, -3);
        expect(ofLeague).to.have.length.within(2, 3);
        for (const gas of ofLeague) expect(gas).to.be.within(600_000, 700_000);
      });

    it("is run by the keeper alone", async () => {
      const world = await setUpGame();
      await time.increase(DAY);
      const { logged } = await withKeeper(world, ({ logs }) => logs("reopened"));
      expect([logged("failed"), logged("verified").length]).to.deep.equal([[], 1]);
      expect(await world.burnt()).to.deep.equal(losers(await world.expected(1, PIT)));
      expect((await world.stadium.dayRecord(1)).timedOut).to.equal(false);
    });
  });

  it("works on a Stadium of the first build", async () => {
    const world = await setUpStepped({ deployWith: deployFirstBuild });
    await advanceDay(world.session);
    expect([await world.taken(), await world.stadium.canReopen()]).to.deep.equal([[STEPS, STEPS], true]);
  });

  describe("a studio's own game", () => {
    let world, open;
    before(async () => {
      world = await setUpStepped();
      open = await networkHelpers.takeSnapshot();
    });
    afterEach(() => open.restore());

    /** Fails `times` times with one memory, as a keeper has. */
    async function keepTrying(times, sender = account) {
      const [session, settler, failures] = [
        await world.open(sender),
        new Settler(await findGame(world.deployment)),
        [],
      ];
      while (failures.length < times) failures.push(await failureOf(settler.settle(session, 1n)));
      return { session, failures };
    }

    it("has each venue settled once that is drawn", async () => {
      await world.request();
      await world.answer(1, 1);
      await world.finish(1, 1);
      await settleDay(world.session, 1n);
      expect(await world.taken()).to.deep.equal([0n, STEPS]);
      await advanceDay(world.session, { day: 1n });
      expect(await world.taken()).to.deep.equal([STEPS, STEPS]);
    });

    for (const fault of ["HasNoInterface", "ClaimsEveryInterface"])
      it(`is not called if it is of the kind ${fault}`, async () => {
        await world.give(fault);
        await advanceDay(world.session);
        expect(await world.taken()).to.deep.equal([0n, 0n]);
        const { text, game } = await world.status();
        expect(game).to.include({ settles: false, awaited: true, done: false });
        expect(text).to.include(`Day 1 waits for the game ${world.game.target}. It does not report ISettlement`);
        expect(text).to.include("Next: finish the day in the game");
      });

    for (const [fault, paidFor, taken, last] of [
      ["Reverts", 0, 0n, /revert/],
      ["BurnsGas", 0, 0n, /Even the smallest step to settle fails/],
      ["CannotCount", 0, 0n, /revert/],
      ["ClaimsTooMany", 0, 0n, /where ISettlement allows 20 for 4 players/],
      ["RefusesTheThirdStep", 1, 2n, /revert/],
      ["TakesNoStep", 3, 0n, /3 transactions failed or took fewer steps/],
      ["TakesOneStep", 3, 3n, /3 transactions failed or took fewer steps/],
    ])
      it(`costs ${paidFor} transactions, and holds up no other venue, with the fault ${fault}`, async () => {
        await world.playDay(1n);
        await world.give(fault);
        const { session, failures } = await keepTrying(5);
        for (const failure of failures) expect(failure).to.include("The game has not settled venue 0 of day 1.");
        expect(failures.at(-1)).to.match(last);
        expect([session.sent.length - 1, await world.taken()]).to.deep.equal([paidFor, [taken, STEPS]]);
      });

    it("stops paying for transactions that pass their simulation and fail on the chain", async () => {
      await world.playDay(1n);
      await world.game.settle(1, 1, STEPS);
      // Hardhat throws for a transaction that reverts, where a public node gives its hash.
      const node = {
        async request(request) {
          if (request.method !== "eth_sendTransaction") return rpc.request(request);
          await world.give("Reverts");
          const hash = await rpc.request(request).catch((error) => error.transactionHash);
          await world.give("None");
          return hash;
        },
      };
      const before = await stranger.getNonce();
      const { failures } = await keepTrying(10, { rpc: node, address: stranger.address });
      expect([(await stranger.getNonce()) - before, failures.at(-1)]).to.satisfy(
        ([sent, last]) => sent === 3 && last.includes("no more are sent"),
      );
    });

    it("takes it for no fault when a rival gets there first", async () => {
      await world.playDay(1n);
      const overtake = async ({ method, params }) => {
        if (method !== "eth_sendTransaction") return;
        const [day, venue] = world.game.interface.decodeFunctionData("settle", params[0].data);
        await world.game.connect(bob).settle(day, venue, 4, AT_THE_CAP);
      };
      await settleDay(await world.open({ rpc: signingFor(stranger, overtake), address: stranger.address }), 1n);
      expect(await world.taken()).to.deep.equal([STEPS, STEPS]);
    });

    it("has status say what is left, and what to do", async () => {
      expect((await world.status()).game).to.include({ settles: true, day: null, awaited: false });
      await world.playDay(1n);
      await world.game.settle(1, 0, 3);
      const waiting = await world.status();
      const game = { address: world.game.target, settles: true, day: "1" };
      expect(waiting.game).to.deep.equal({ ...game, done: false, awaited: true, stepsLeft: ["7", "10"] });
      expect(waiting.text).to.include(`for the game ${game.address}. Steps left: 7 in venue 0, 10 in venue 1.`);
      expect(waiting.text).to.match(/Next: draw advance$/);

      await world.give("CannotCount");
      expect((await world.status()).text).to.include("Its `stepsLeft` gives no answer.");
      await world.give("None");
      await time.increase(DAY);
      await world.stadium.reopen(MUCH_WORK);
      expect((await world.status()).text).to.match(/Day 1 waits for the game.*Next: draw advance --day 1$/s);

      const done = await draw("advance", undefined, { address: world.stadium.target, day: 1 });
      expect(done.game).to.deep.equal({ ...game, done: true, awaited: false, stepsLeft: ["0", "0"] });
      expect(done.text).to.include("is done with day 1.");
    });

    it("has the keeper wait, with no problem, for a game that waits for its players", async () => {
      await world.playDay();
      await world.give("WaitsForMoves");
      await withKeeper(world, async ({ keeper, logs }) => {
        await logs("mined", { purpose: "settle" });
        expect((await world.status()).text).to.include("It has no step to take");
        expect(keeper.health.problems).to.deep.equal([]);
        await world.give("None");
        await logs("reopened");
      });
    });

    it("has the keeper report a broken game, keep the evidence, go on, and settle that day once it is mended", async () => {
      await world.playDay();
      await world.give("Reverts");
      await withKeeper(
        world,
        async ({ keeper, logs, logged, files }) => {
          await until(() => !keeper.health.healthy);
          expect(keeper.health.problems.map(({ duty }) => duty)).to.deep.equal(["settlement 1"]);
          expect(files()).to.have.length(1);
          await time.increase(DAY);
          await logs("reopened");
          await time.increase(DAY);
          await until(() => keeper.health.earlierDays.includes(1n));
          expect(logged("finished")).to.deep.equal([]);
          await world.give("None");
          await logs("finished", { day: 1n, timedOut: true });
          expect([await world.taken(), keeper.health.earlierDays]).to.deep.equal([[STEPS, STEPS], []]);
        },
        { patienceMs: 1 },
      );
    });

    it("has the keeper send one transaction a round for an earlier day, so that the present one does not wait", async () => {
      await world.playDay();
      const [session, settlements] = [
        await world.open(),
        new Settlements(new Duties(1, () => undefined, new AbortController().signal), 1n),
      ];
      await settlements.settleLatest(session, 2n);
      for (const sent of [1, 2]) {
        await settlements.settleEarlier(session, 2n);
        expect(session.sent).to.have.length(sent);
      }
    });

    it("has the keeper forget a failure of the doctor's once it has locked a day", async () => {
      await world.give("WaitsForMoves");
      const balance = (wei) => networkHelpers.setBalance(stranger.address, wei);
      const had = await ethers.provider.getBalance(stranger.address);
      await balance(0);
      await withKeeper(world, async ({ keeper, logs }) => {
        await logs("doctor", { check: "signer", level: "error" });
        await balance(had);
        await time.increase(DAY);
        await logs("locked");
        expect(keeper.health.doctor.filter(({ status }) => status === "failed")).to.deep.equal([]);
      });
    });

    it("has the keeper warn of funds that last a week without the settlement, and not with it", async () => {
      const settled = { purpose: "settle", gasUsed: 1e9 };
      const [checkUp, session] = [new CheckUp(1, () => undefined), await world.open({ rpc, address: bob.address })];
      await networkHelpers.setBalance(bob.address, 10n ** 18n);
      const ofSigner = async () => {
        checkUp.endDay();
        await checkUp.run(session, undefined);
        return checkUp.findings.filter(({ name }) => name === "signer").map(({ status }) => status);
      };
      expect(await ofSigner()).to.deep.equal([]);
      checkUp.count(settled);
      expect(await ofSigner()).to.deep.equal(["warning"]);
    });

    it("has a new keeper draw and settle a day that timed out before its word", async () => {
      await world.request();
      await time.increase(DAY);
      await world.stadium.reopen(MUCH_WORK);
      await time.increase(2);
      await world.playDay();
      await withKeeper(world, () => until(() => world.game.battlesDone(1)));
      expect(await world.taken(2)).to.deep.equal([STEPS, STEPS]);
    });
  });
});
