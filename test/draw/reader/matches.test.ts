import { expect } from "chai";
import { draw, idOfName } from "../../../src/index.js";
import { createReader, InputError, UnavailableError } from "../../../src/reader.js";
import { DAY, MUCH_WORK, range, rpc, setUp, stranger, time } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { playApart, setUpGroups } from "../../support/kept-apart.js";
import { asResult, readerOf, resultOf, withCalls, withGasCap } from "./support.js";

const NAMES = ["Ada", "Zoë <b>", "7", "名".repeat(20)];

describe("the reader's matches", () => {
  for (const [title, options] of Object.entries({
    "a stored order with a trace": { level: "trace" },
    "a recomputed order with compact logs": { order: "recomputed", level: "compact", rule: "classic" },
    "the first build": { deployWith: deployFirstBuild },
  }))
    it(`are the Matchmaker's for ${title}, by venue and by player`, async () => {
      const players = [0n, ...range(10, 18), 2n ** 256n - 1n];
      const world = await setUp({ venues: 3, venueNames: ["Gold", "Étain", ""], players, ...options });
      await world.enroll([5n], 2);
      await world.stadium.enrollNames(0, ["Odd"]);
      await world.stadium.enrollNames(1, NAMES);
      const [day, reader] = [await world.playDay(1n), readerOf(world)];
      const names = new Map([...NAMES, "Odd"].map((name) => [idOfName(name), name]));
      const named = (id) => ({ id, name: names.get(id) ?? null });

      for (const venue of [0, 1, 2]) {
        const { matches, bye } = await resultOf(world, day, venue);
        expect(asResult(await reader.matches({ venue }))).to.deep.equal({ matches, bye });
        for (const [number, [one, two, battleId]] of [...matches.entries()].slice(-2))
          for (const [id, other, side] of [
            [one, two, "one"],
            [two, one, "two"],
          ])
            expect(await reader.matchOf(names.get(id) ?? id)).to.deep.include({
              ...{ status: "matched", day, venue, number, side, battleId },
              ...{ player: named(id), opponent: named(other) },
            });
        if (bye !== null)
          expect(await reader.matchOf(bye)).to.deep.include({ status: "bye", venue, player: named(bye) });
      }
      const tin = await reader.matches({ venue: "étain" });
      expect(tin.matches.flatMap(({ playerOne, playerTwo }) => [playerOne.name, playerTwo.name])).to.have.members(
        NAMES,
      );
      for (const nobody of [7, "Eve", 2n ** 200n]) expect((await reader.matchOf(nobody)).status).to.equal("absent");

      await world.stadium.reopen(MUCH_WORK);
      await world.stadium.move(2, [10]);
      await world.stadium.unenroll([11]);
      for (const id of [10, "11"]) expect(await reader.matchOf(id)).to.include({ day, venue: 0, venueName: "Gold" });
      expect((await reader.matchOf(99)).status).to.equal("absent");
      expect((await reader.matchOf(10, { venue: 2 })).status).to.equal("absent");
    });

  it("are pending, and never absent or empty, at each stage before the draw", async () => {
    const world = await setUp({ players: range(1, 4) });
    const reader = readerOf(world);
    async function expectPending(stage, strangers, day = undefined) {
      const [state, venue] = [await reader.day(day), await reader.matches({ day })];
      expect(state.stage).to.equal(stage);
      expect(state.venues).to.deep.equal([{ venue: 0, name: "", stage, players: 4 }]);
      expect(venue).to.include({ status: "pending", stage }).and.not.to.have.property("matches");
      expect(await reader.matchOf(1, { day })).to.include({ status: "pending", stage, venue: 0 });
      expect((await reader.matchOf(9, { day })).status).to.equal(strangers);
      return state;
    }
    const { dueAt } = await world.stadium.status();
    expect(await expectPending("open", "pending")).to.include({ day: 1n, dueAt: Number(dueAt), lockedAt: null });
    expect(await expectPending("future", "pending", 2)).to.include({ day: 2n, dueAt: null });
    await world.stadium.lock();
    expect(await expectPending("locked", "absent")).to.include({ lockedAt: await time.latest(), reopened: false });
    await world.request({ locked: true });
    await time.increase(DAY);
    await world.stadium.reopen(MUCH_WORK);
    await world.stadium.unenroll([1]);
    await world.enroll([9n, 10n]);
    expect(await expectPending("locked", "absent")).to.include({ day: 1n, reopened: true });
    await world.answer(1n, 0, 1n);
    await expectPending("drawing", "absent");
    await world.finish(1n);
    expect((await reader.matchOf(1)).status).to.equal("matched");
    expect((await readerOf(world, rpc, { confirmations: 1 }).matchOf(1)).status).to.equal("pending");
  });

  it("are read for 1,000 players in a few requests, also where a replay is over the node's gas", async () => {
    const players = range(1, 1_000);
    const world = await setUp({ players, order: "recomputed", level: "compact" });
    await world.playDay(5n);
    const { matches } = draw(players, 5n);
    let calls = 0;
    const counted = withCalls((call) => (calls++, rpc.request(call)));
    const pairsBy = async (node) => asResult(await readerOf(world, node).matches()).matches.map(([a, b]) => [a, b]);
    expect(await pairsBy(counted)).to.deep.equal(matches);
    expect(calls).to.be.below(15);
    const found = await readerOf(world, withGasCap(160_000)).matchOf(matches[499][1]);
    expect([found.number, found.opponent.id]).to.deep.equal([499, matches[499][0]]);
  });

  it("are computed with the frozen groups where the node cannot replay", async () => {
    const world = await setUpGroups({ Red: range(1, 10), Blue: range(11, 10), "": [21n] }, { order: "recomputed" });
    const day = await playApart(world);
    const { selector } = world.matchmaker.interface.getFunction("seatsFrom");
    const node = withCalls((call) =>
      call.params[0].data.startsWith(selector) ? Promise.reject(new Error("out of gas")) : rpc.request(call),
    );
    expect(asResult(await readerOf(world, node).matches())).to.deep.equal(await resultOf(world, day));
    await expect(readerOf(world).matchesOf(stranger.address)).to.be.rejectedWith(InputError, "Ask by player");
  });

  describe("of one drawn day", () => {
    let world;
    before(async () => {
      world = await setUp({ venues: 2, players: range(1, 4), firstDay: 3n });
      await world.playDay(1n);
      await world.stadium.reopen(MUCH_WORK);
    });

    it("are found by the Matchmaker's address, through a wallet that drops revert data", async () => {
      const node = withCalls((call) => rpc.request(call).catch(() => Promise.reject(new Error("execution reverted"))));
      const reader = createReader(node, { address: world.matchmaker.target.toLowerCase() });
      expect([(await reader.matchOf(1)).status, (await reader.matchOf(5)).status]).to.deep.equal(["matched", "absent"]);
    });

    it("are an error if any one call fails or comes back empty", async () => {
      for (const fail of [() => Promise.resolve("0x"), () => Promise.reject(new Error("internal error"))]) {
        let [calls, failing] = [0, -1];
        const reader = readerOf(
          world,
          withCalls((call) => (calls++ === failing ? fail() : rpc.request(call))),
        );
        await reader.day();
        calls = 0;
        await reader.matchOf(1);
        const total = calls;
        expect(total).to.be.above(3);
        for (failing = 0; failing < total; failing++) {
          calls = 0;
          await expect(reader.matchOf(1)).to.be.rejectedWith(UnavailableError);
        }
      }
    });

    it("are refused on another chain, and not awaited for ever", async () => {
      let chain = null;
      const node = { request: async (call) => (call.method === "eth_chainId" && chain) || rpc.request(call) };
      const reader = readerOf(world, node);
      await reader.day();
      chain = "0x1";
      await expect(reader.day()).to.be.rejectedWith(InputError, "on chain 1, and the Stadium is on chain 31337");
      await expect(readerOf(world, rpc, { chainId: 1 }).day()).to.be.rejectedWith(InputError, "on chain 31337");
      const silent = readerOf(world, { request: () => new Promise(() => {}) }, { timeoutMs: 1 });
      await expect(silent.day()).to.be.rejectedWith(UnavailableError, "did not answer");
    });

    it("name what is wrong with a question", async () => {
      const [reader, at] = [readerOf(world), (address) => createReader(rpc, { address })];
      for (const [ask, message] of [
        [() => reader.day(2), "Its first is day 3"],
        [() => reader.day(-1), "A day is a whole number"],
        [() => reader.matchOf(2 ** 60), "as a bigint"],
        [() => reader.matchOf(" "), "A player is an id"],
        [() => reader.matches(), "Say which"],
        [() => reader.matches({ venue: "Pit" }), "does not exist"],
        [() => reader.matchesOf("alice.eth"), "The owner must be an address"],
        [() => at(stranger.address.replace(/[a-f]/, (letter) => letter.toUpperCase())), "wrong checksum"],
        [() => at(stranger.address).day(), "There is no contract"],
        [() => at(world.coordinator.target).day(), "neither a drawproof Stadium"],
        [() => readerOf(world, {}), "neither `request` nor `send`"],
        [() => readerOf(world, "ws://127.0.0.1"), "must start with http"],
        [() => reader.watchDays(() => {}, { pollMs: 0 }), "pollMs is a whole number"],
      ])
        await expect((async () => ask())()).to.be.rejectedWith(InputError, message);
    });
  });
});
