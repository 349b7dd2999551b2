import { expect } from "chai";
import { advanceDay, lockAndRequest, lockDay } from "../../../src/draw/operations/day.js";
import { Session } from "../../../src/draw/operations/session.js";
import { dayStatus } from "../../../src/draw/operations/status.js";
import { drawApart } from "../../../src/draw/rules/apart.js";
import { draw } from "../../../src/draw/rules/draw.js";
import { Groups__factory } from "../../../src/generated/index.js";
import { account, MIN_WORK, operator, range, rpc, setUp, stranger } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { failureOf } from "../../support/process.js";

const purposes = ({ sent }) => sent.map(({ purpose }) => purpose).filter((purpose) => purpose !== "answer");
const stages = async ({ deployment }) => (await dayStatus(deployment, 1n)).venues.map(({ stage }) => stage);

/** A session whose requests `watch` sees first. */
function watched(world, watch, options = {}) {
  const request = async (call) => (await watch(call), rpc.request(call));
  return Session.open(world.deployment, { ...account, rpc: { request } }, options);
}

/** The first `together` players are one group, and the others have none. */
async function withOneGroup(players, together, options = {}) {
  const world = await setUp({ players, ...options });
  const groups = await new Groups__factory(operator).deploy(world.stadium.target);
  await groups.assign([{ name: "Reds", ids: players.slice(0, together) }]);
  await world.matchmaker.configureDraw(0, 0, world.vrf, 1, groups.target);
  const keys = players.map((_, index) => (index < together ? "Reds" : undefined));
  const expected = async () => {
    const { matches, bye } = drawApart(players, keys, await world.wordOf(1n), "uniform");
    return { matches, bye };
  };
  return { ...world, expected };
}

describe("a day's transactions", () => {
  for (const [build, options, expected] of [
    ["second", {}, ["request", "draw"]],
    [
      "first",
      { deployWith: deployFirstBuild },
      ["lock", "request", "request", "freeze", "draw", "draw", "draw", "draw"],
    ],
  ]) {
    it(`are as few as the ${build} build allows, for small, single and empty venues`, async () => {
      const world = await setUp({ venues: 4, players: range(1, 16), ...options });
      await world.enroll(range(20, 5), 1);
      await world.enroll([30n], 3);
      await advanceDay(world.session);
      expect(purposes(world.session)).to.deep.equal(expected);
      expect(await stages(world)).to.deep.equal(Array(4).fill("complete"));
      expect(await world.pairing(1n, 1)).to.deep.equal(draw(range(20, 5), await world.wordOf(1n, 1)));
    });
  }

  it("are the lock alone for `lockDay`", async () => {
    const world = await setUp({ players: range(1, 4) });
    await lockDay(world.session);
    expect([purposes(world.session), await stages(world)]).to.deep.equal([["lock"], ["freezing"]]);
  });

  it("draw as many venues together as the budget holds", async () => {
    const world = await setUp({ venues: 24, gasBudget: 500_000 });
    await advanceDay(world.session);
    expect(world.session.gasUsed("draw").length).to.be.within(2, 6);
    expect(await stages(world)).to.deep.equal(Array(24).fill("complete"));
  });

  it("still lock and freeze where the request would revert, and name its fault", async () => {
    const world = await setUp({ players: range(1, 4) });
    await world.coordinator.removeConsumer(world.oracle.subscriptionId, world.matchmaker.target);
    expect((await failureOf(advanceDay(world.session, { force: true }))).revert).to.equal("InvalidConsumer");
    expect([purposes(world.session), await stages(world)]).to.deep.equal([["lock", "freeze"], ["requesting"]]);
  });

  it("freeze the owners with the lock where they fit", async () => {
    const world = await withOneGroup(range(1, 10), 7);
    await advanceDay(world.session);
    expect(purposes(world.session)).to.deep.equal(["request", "draw"]);
    expect((await dayStatus(world.deployment, 1n)).venues[0]).to.include({ ownersFrozen: 10, inside: 2 });
    expect(await world.pairing(1n)).to.deep.equal(await world.expected());
  });

  it("freeze them in steps where they do not, which the status and the progress show", async () => {
    const world = await withOneGroup(range(1, 240), 100);
    await lockDay(world.session);
    await world.freeze();
    await world.matchmaker.freezeOwners(1, 0, MIN_WORK);
    const [venue] = (await dayStatus(world.deployment, 1n)).venues;
    expect(venue.stage).to.equal("owners");
    expect(venue.ownersFrozen).to.be.within(1, 239);

    const told = new Set();
    const options = { gasBudget: 500_000, onProgress: ({ stage }) => told.add(stage) };
    const session = await Session.open(world.deployment, account, options);
    await advanceDay(session);
    expect(purposes(session).join()).to.match(/^(freeze,)+request(,draw)+$/);
    expect(told).to.contain("Freezing the owners of venue 0");
    expect(await world.pairing(1n)).to.deep.equal(await world.expected());
  });

  for (const [step, take] of [
    ["lock", ({ stadium }) => stadium.lock()],
    ["lock and request", ({ stadium }) => stadium.lockAndRequestWords(1, 1_000_000)],
  ]) {
    it(`go on when another's ${step} comes first`, async () => {
      const world = await withOneGroup(range(1, 6), 3);
      let taken;
      const session = await watched(world, ({ method }) => method === "eth_estimateGas" && (taken ??= take(world)));
      expect(await lockAndRequest(session, { force: true })).to.equal(1n);
      expect(session.sent).to.deep.equal([]);
      await advanceDay(session);
      expect(await world.pairing(1n)).to.deep.equal(await world.expected());
    });
  }

  it("go on when a stranger draws one of the venues first", async () => {
    const world = await setUp({ venues: 3 });
    await lockDay(world.session);
    let taken;
    const take = () => world.matchmaker.connect(stranger).advance(1, 1, MIN_WORK);
    await advanceDay(await watched(world, ({ method }) => method === "eth_estimateGas" && (taken ??= take())));
    expect(await stages(world)).to.deep.equal(Array(3).fill("complete"));
  });

  it("fill a small budget, with few simulations", async () => {
    const players = range(1, 3_000);
    const world = await setUp({ players });
    await world.answer(await world.request(), 0, 15n);
    let simulations = 0;
    const count = ({ method }) => (simulations += Number(method === "eth_estimateGas"));
    const session = await watched(world, count, { gasBudget: 500_000 });
    await advanceDay(session);
    const used = session.gasUsed("draw").sort((a, b) => a - b);
    expect(used[Math.floor(used.length / 2)]).to.be.above(460_000);
    expect(simulations).to.be.below(2 * used.length);
    expect(await world.pairing(1n)).to.deep.equal(draw(players, 15n));
  });
});
