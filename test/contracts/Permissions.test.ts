// Every function that changes state, in every state of a day, for every role: with a token and without, and
// with owners, groups or nobody kept apart.
import { expect } from "chai";
import { artifacts } from "hardhat";
import { matchmakerAbi, stadiumAbi } from "../../src/draw/contracts.js";
import { Creator__factory, Groups__factory } from "../../src/generated/index.js";
import {
  alice,
  bob,
  DAY,
  ethers,
  HOUR,
  MAX_UINT,
  MIN_WORK,
  MUCH_WORK,
  networkHelpers,
  operator,
  range,
  rpc,
  setUp,
  stranger,
  time,
} from "../support/chain.js";

const [STANDING, FREE, BURNT] = [1n, 2n, 3n];
/** Too many for one least step of either freezing, of the draw, and of the reopening. */
const CROWD = range(256, 120, 64n);

const timeOut = () => time.increase(DAY);
const reopen = ({ stadium }) => stadium.reopen(MUCH_WORK);

/** Each state: the one that it comes from, and the step. Matchmaker calls are always for day 1 and venue 0. */
const STATES = {
  new: [null, () => undefined],
  early: ["new", () => time.increase(HOUR)],
  gateRefusing: ["early", ({ gate }) => gate.set(false, MAX_UINT)],
  gateBroken: ["early", ({ gate }) => gate.set(true, 0)],
  overdue: ["early", () => time.increase(DAY)],
  lockedWhileImporting: ["overdue", ({ stadium }) => stadium.lock()],
  imported: ["early", ({ stadium, token }) => token && stadium.finishImport()],
  due: ["imported", () => time.increase(DAY)],
  locked: ["due", ({ stadium }) => stadium.lock()],
  freezing: ["locked", ({ stadium }) => stadium.freeze(0, MIN_WORK)],
  frozen: ["freezing", ({ freeze }) => freeze()],
  ownersFreezing: ["frozen", ({ matchmaker, apart }) => apart && matchmaker.freezeOwners(1, 0, MIN_WORK)],
  ownersFrozen: ["ownersFreezing", ({ freezeOwners }) => freezeOwners(1n)],
  requested: ["ownersFrozen", ({ matchmaker }) => matchmaker.requestWord(1, 0)],
  requestedAtOnce: ["due", ({ stadium }) => stadium.lockAndRequestWords(1, MUCH_WORK)],
  answered: ["requested", ({ answer }) => answer(1n, 0, 7n)],
  drawing: ["answered", ({ matchmaker }) => matchmaker.advance(1, 0, MIN_WORK)],
  drawn: ["drawing", ({ finish }) => finish(1n, 0).then(() => finish(1n, 1))],
  settled: ["drawn", ({ game }) => game.setAnswer(1)],
  reopening: ["settled", ({ stadium, asGame }) => asGame("queueRemovals", CROWD).then(() => stadium.reopen(MIN_WORK))],
  reopened: ["reopening", reopen],
  lockedTimedOut: ["locked", timeOut],
  frozenTimedOut: ["frozen", timeOut],
  ownersFreezingTimedOut: ["ownersFreezing", timeOut],
  requestedTimedOut: ["requested", timeOut],
  answeredTimedOut: ["answered", timeOut],
  drawnTimedOut: ["drawn", timeOut],
  frozenReopened: ["frozenTimedOut", reopen],
  ownersFreezingReopened: ["ownersFreezingTimedOut", reopen],
  requestedReopened: ["requestedTimedOut", reopen],
  answeredReopened: ["answeredTimedOut", reopen],
  requestedRelocked: ["requestedReopened", ({ stadium }) => time.increase(HOUR).then(() => stadium.lock())],
};

const states = (pattern) => Object.keys(STATES).filter((state) => pattern.test(state));
/** Where there is a token. */
const IMPORTING = ["new", "early", "overdue", ...states(/^gate/)];
const UNLOCKED = [...IMPORTING, "imported", "due"];
const OPEN = [...UNLOCKED, ...states(/reopened/i)];
const UNFROZEN = [...states(/^locked/), "freezing"];
/** Where anybody is kept apart. */
const LACKING_OWNERS = states(/^(frozen|ownersFreezing)/);
const UNDRAWN_IN_TIME = states(/^(frozen|owners(Freezing|Frozen)|requested(AtOnce)?|answered|drawing)$/);
const PENDING = states(/^requested/);
const ANSWERED = [...states(/^answered/), "drawing"];
const COMPLETE = [...states(/^drawn/), "settled", "reopening", "reopened"];

const only = (allowed, actual, error) => !allowed.includes(actual) && error;
const never = (refused, actual, error) => refused.includes(actual) && error;

const whileOpen = ({ state }) => only(OPEN, state, "NotOpen");
const byOperatorOrGame = ({ role }) => only(["operator", "game"], role, "NotOperatorOrGame");
const byOwner = ({ role }) => only(["operator"], role, "OwnableUnauthorizedAccount");
const forPlayers = (cell) =>
  cell.token
    ? only(IMPORTING.includes(cell.state) ? ["holder", "operator"] : ["holder"], cell.role, "NotTokenOwner")
    : byOperatorOrGame(cell);
const pastTheGate = ({ state }) => ({ gateRefusing: "EntryRefused", gateBroken: "OutOfOrder" })[state];
const byOperator = ({ role }) => only(["operator"], role, "NotOperator");
const lockable = ({ state, role, token }) => [
  whileOpen({ state }),
  never(["new", ...states(/reopened/i)], state, "OpenWindowNotOver"),
  role !== "operator" && only(["due", "overdue"], state, "NotDueYet"),
  role !== "operator" && token && never(IMPORTING, state, "ImportNotFinished"),
];
const freezable = ({ state }) => [
  never([...OPEN, "reopening"], state, "NotLocked"),
  only([...UNFROZEN, "requestedRelocked"], state, "RosterAlreadyFrozen"),
];
const unrequested = ({ state }) =>
  never(COMPLETE, state, "DrawAlreadyComplete") || never([...PENDING, ...ANSWERED], state, "WordAlreadyRequested");
const withRoster = ({ state }) => [
  never(UNLOCKED, state, "DayNotLocked"),
  never(UNFROZEN, state, "DrawNeedsFrozenRoster"),
];
const drawable = ({ state }) => [
  ...withRoster({ state }),
  never(COMPLETE, state, "DrawAlreadyComplete"),
  only(ANSWERED, state, "DrawNeedsWord"),
];

/** Each function: its arguments, then its rules. It fails with the first rule's error that applies, or succeeds. */
const TABLE = {
  stadium: {
    enroll: [[1, [FREE]], whileOpen, forPlayers, pastTheGate],
    enrollNames: [[1, ["Ann"]], whileOpen, ({ token }) => token && "NamesNeedNoToken", byOperatorOrGame, pastTheGate],
    move: [[1, [STANDING]], whileOpen, forPlayers, pastTheGate],
    unenroll: [[[STANDING]], whileOpen, forPlayers],
    finishImport: [[], byOwner, ({ token, state }) => only(token ? IMPORTING : [], state, "NotImporting")],
    queueRemovals: [
      [[STANDING]],
      (cell) => (cell.token ? only(["game"], cell.role, "NotGame") : byOperatorOrGame(cell)),
    ],
    evict: [[[BURNT]], ({ token }) => !token && "NoToken"],
    packLargeIds: [[MIN_WORK]],
    lock: [[], lockable],
    lockAndRequestWords: [
      [1, MUCH_WORK],
      ({ state }) => never(states(/re(opened|locked)/i), state, "NotTheOpenDay"),
      lockable,
    ],
    freeze: [[0, MIN_WORK], freezable],
    reopen: [
      [MIN_WORK],
      ({ state }) => never(OPEN, state, "NotLocked"),
      ({ state }) => never([...UNFROZEN, "requestedRelocked"], state, "RosterNotFrozen"),
      ({ state }) => never(UNDRAWN_IN_TIME, state, "DrawPending"),
      ({ state }) => never(["drawn"], state, "BattlesPending"),
    ],
    transferOwnership: [[stranger.address], byOwner],
    acceptOwnership: [[], ({ role }) => only(["nominee"], role, "OwnableUnauthorizedAccount")],
    renounceOwnership: [[], () => "OperatorIsNeeded"],
  },
  matchmaker: {
    configure: [({ vrf }) => [1, 2, vrf], byOperator],
    configureDraw: [({ vrf, token, groups }) => [1, 2, vrf, 1, (token ?? groups).target], byOperator],
    freezeOwners: [
      [1, 0, MIN_WORK],
      withRoster,
      ({ state, apart }) => only(apart ? LACKING_OWNERS : [], state, "NoOwnersToFreeze"),
    ],
    requestWord: [
      [1, 0],
      withRoster,
      ({ state, apart }) => apart && never(LACKING_OWNERS, state, "DrawNeedsFrozenOwners"),
      unrequested,
    ],
    freezeOwnersAndRequestWord: [[1, 0, MUCH_WORK], withRoster, unrequested],
    freezeAndRequestWord: [[1, 0, MUCH_WORK], freezable, unrequested],
    rawFulfillRandomWords: [
      async ({ matchmaker }) => [(await matchmaker.wordOf(1, 0)).requestTag, [5]],
      ({ role }) => only(["coordinator"], role, "NotCoordinator"),
      ({ state }) => only(PENDING, state, "RequestNotPending"),
    ],
    advance: [[1, 0, MIN_WORK], drawable],
    advanceEach: [[1, [0], MIN_WORK], drawable],
  },
  groups: {
    assign: [[[["Reds", [STANDING]]]], byOperatorOrGame, whileOpen],
  },
  creator: {
    // The operator has deployed it.
    create: [["0x00", []], ({ role }) => only(["operator"], role, "NotDeployer")],
  },
};

const ABIS = {
  stadium: stadiumAbi,
  matchmaker: matchmakerAbi,
  groups: Groups__factory.createInterface(),
  creator: Creator__factory.createInterface(),
};

const MODES = {
  "with a token whose owners are kept apart": { withToken: true, apart: "owner" },
  "without a token, and with groups kept apart": { withToken: false, apart: "group" },
  "without a token, and with nobody kept apart": { withToken: false },
};

async function setUpRoles({ withToken, apart }) {
  const game = await ethers.deployContract("TestGame");
  const gate = await ethers.deployContract("FickleGate");
  const token = withToken ? await ethers.deployContract("TestToken") : undefined;
  await token?.mint(alice, [STANDING, FREE]);
  const players = [STANDING, BURNT, ...CROWD];
  const named = { game: game.target, gate: gate.target, token: token?.target };
  const world = await setUp({ venues: 2, players, ...named, apart, level: "trace", minOpenWindow: HOUR });
  const creator = await ethers.getContractAt("Creator", await world.stadium.creator());
  const groups =
    apart === "group"
      ? await ethers.getContractAt("Groups", (await world.matchmaker.drawSettings(1)).owners)
      : await ethers.deployContract("Groups", [world.stadium]);
  await world.stadium.transferOwnership(bob);
  const roles = {
    operator: operator.address,
    nominee: bob.address,
    game: game.target,
    holder: alice.address,
    coordinator: world.oracle.coordinator,
    stranger: stranger.address,
  };
  const asGame = (name, ...args) => game.act(world.stadium, world.stadium.interface.encodeFunctionData(name, args));
  return { ...world, game, gate, token, groups, creator, apart, roles, asGame };
}

async function callsIn(world) {
  const calls = [];
  for (const [contract, functions] of Object.entries(TABLE)) {
    for (const [name, [args, ...rules]] of Object.entries(functions)) {
      const data = world[contract].interface.encodeFunctionData(name, Array.isArray(args) ? args : await args(world));
      calls.push({ name, rules, to: world[contract].target, data });
    }
  }
  return calls;
}

const prober = await artifacts.readArtifact("Prober");
const proberAbi = new ethers.Interface(prober.abi);
const errorNames = new Map();
const gateAbi = new ethers.Interface((await artifacts.readArtifact("FickleGate")).abi);
for (const abi of [...Object.values(ABIS), gateAbi])
  abi.forEachError(({ selector, name }) => errorNames.set(selector, name));

/** For each call from that address, "ok" or the name of its error. Nothing is mined. */
async function outcomesOf(from, calls) {
  const data = proberAbi.encodeFunctionData("probe", [calls.map(({ to }) => to), calls.map(({ data }) => data)]);
  const overrides = {
    [from]: { code: prober.deployedBytecode },
    [ethers.toBeHex(0xc0de, 20)]: { code: await ethers.provider.getCode(from) },
  };
  const answer = await rpc.request({ method: "eth_call", params: [{ to: from, data }, "latest", overrides] });
  return proberAbi.decodeFunctionResult("probe", answer).outcomes.map((outcome) => {
    const { succeeded, selector } = proberAbi.decodeErrorResult("Tried", outcome);
    return succeeded ? "ok" : (errorNames.get(selector) ?? selector);
  });
}

async function checkState(world, state) {
  const calls = await callsIn(world);
  const canReopen = await world.stadium.canReopen();
  const wrong = [];
  for (const [role, from] of Object.entries(world.roles)) {
    const outcomes = await outcomesOf(from, calls);
    const foretold = { lock: await world.stadium.canLock(from), reopen: canReopen };
    for (const [index, { name, rules }] of calls.entries()) {
      const [cell, outcome] = [`${state}, ${name} by ${role}`, outcomes[index]];
      const expected =
        rules.flatMap((rule) => rule({ state, role, token: !!world.token, apart: world.apart })).find(Boolean) ?? "ok";
      if (outcome !== expected) wrong.push(`${cell}: ${outcome}, not ${expected}`);
      if (name in foretold && foretold[name] !== (outcome === "ok")) wrong.push(`${cell}: its view disagrees`);
    }
  }
  expect(wrong.join("\n")).to.equal("");
}

/** Checks `state` and all that come from it, and returns their names. */
async function walk(world, state) {
  const snapshot = await networkHelpers.takeSnapshot();
  await STATES[state][1](world);
  await checkState(world, state);
  const visited = [state];
  for (const [next, [from]] of Object.entries(STATES)) if (from === state) visited.push(...(await walk(world, next)));
  await snapshot.restore();
  return visited;
}

describe("the table of state, action and role", () => {
  it("has every function of these contracts that can change state", () => {
    for (const [contract, abi] of Object.entries(ABIS)) {
      const mutating = abi.fragments.filter(({ type, constant }) => type === "function" && !constant);
      // renounceOwnership only reverts, so the ABI calls it pure.
      const listed = Object.keys(TABLE[contract]).filter((action) => action !== "renounceOwnership");
      expect(listed).to.have.members(mutating.map(({ name }) => name));
      expect([abi.fallback, abi.receive]).to.deep.equal([null, false]);
    }
  });

  for (const [mode, options] of Object.entries(MODES)) {
    it(`holds in every cell, and canLock and canReopen agree with it, ${mode}`, async () => {
      expect(await walk(await setUpRoles(options), "new")).to.have.members(Object.keys(STATES));
    });

    it(`lets no function change a locked roster, for any role, ${mode}`, async () => {
      const world = await setUpRoles(options);
      const { stadium, game, roles } = world;
      await time.increase(HOUR);
      await stadium.lock();
      const succeeded = new Set();
      for (const { name, to, data } of await callsIn(world)) {
        for (const from of [roles.operator, roles.game, roles.holder, roles.stranger]) {
          if ((await outcomesOf(from, [{ to, data }]))[0] !== "ok") continue;
          await (from === roles.game
            ? game.act(to, data)
            : (await ethers.getSigner(from)).sendTransaction({ to, data }));
          succeeded.add(name);
          expect((await stadium.playersIn(0, 0, 999)).ids, name).to.deep.equal([STANDING, BURNT, ...CROWD]);
          expect(await stadium.venueSize(1), name).to.equal(0);
        }
      }
      expect([...succeeded]).to.include.members(["queueRemovals", "freeze", ...(world.token ? ["evict"] : [])]);
    });
  }
});
