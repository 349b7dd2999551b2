// anvil and `hardhat node` over HTTP, each started once and with four days drawn on it.
import { EVENT_LEVELS } from "../../src/draw/contracts.js";
import { ask, getBlock, toQuantity } from "../../src/chain/rpc.js";
import { firstAccount, send } from "../../src/chain/send.js";
import { httpRpc, verify } from "../../src/index.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { reopenDay, requestWord } from "../../src/draw/operations/day.js";
import { advanceDay, lockDay, deploy } from "../../src/battles/operations/with-draw.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { MIN_WORK } from "../../src/chain/sender.js";
import { Session } from "../../src/draw/operations/session.js";
import { startHardhatNode } from "./hardhat-node.js";
import { withProxy } from "./provider-proxy.js";

/** The days of the five first players, by what they log. */
export const SMALL_DAYS = { trace: 1n, matches: 2n, compact: 3n };
/** At `trace`, in several transactions that share blocks, after many arrivals that lie blocks apart. */
export const BUSY_DAY = 4n;
const LATE_ARRIVALS = 22;

async function deployOn({ url, rpc }) {
  const account = await firstAccount(rpc);
  const oracle = await deployLocalOracle(account);
  const deployment = await deploy(account, { oracle });
  const { stadium, matchmaker } = deployment;
  const address = deployment.addresses.stadium;
  const session = await Session.open(deployment, account);

  const chain = {
    url,
    rpc,
    address,
    deployment,
    session,
    /** The transaction that placed each player, by id. */
    placedBy: {},

    mine: (blocks) => ask(rpc, "hardhat_mine", toQuantity(blocks)),
    head: async () => (await getBlock(rpc)).number,

    async enroll(ids) {
      const { hash } = await send(account, await stadium.enroll.populateTransaction(0, ids));
      for (const id of ids) chain.placedBy[id] = hash;
    },

    /** Locks the open day, has its word answered, and returns the day. */
    async request(level = "matches") {
      const { keyHash, subscriptionId } = oracle;
      const vrf = { keyHash, subscriptionId, callbackGas: 100_000, confirmations: 3, payInNative: true };
      await ask(rpc, "evm_increaseTime", 10);
      await send(account, await matchmaker.configure.populateTransaction(0, EVENT_LEVELS.indexOf(level), vrf));
      const day = await lockDay(session);
      await requestWord(session, day, 0);
      return day;
    },

    async playDay(level = "matches") {
      const day = await advanceDay(session, { day: await chain.request(level) });
      await reopenDay(session);
      return day;
    },

    /** Runs `change`, and then puts the chain back. */
    async undoing(change) {
      const [snapshot, placedBy] = [await ask(rpc, "evm_snapshot"), { ...chain.placedBy }];
      try {
        return await change();
      } finally {
        await ask(rpc, "evm_revert", snapshot);
        chain.placedBy = placedBy;
      }
    },

    /** Runs `read(node, query)`, by default `verify`, through a provider that behaves so. Adds the calls that it saw. */
    through(behave, { timeoutMs, ...query } = {}, read = verify) {
      return withProxy(url, behave, async (proxy) => ({
        ...(await read(httpRpc(proxy.url, { timeoutMs }), { address, day: 1n, firstPauseMs: 1, ...query })),
        calls: proxy.calls,
      }));
    },
  };
  return chain;
}

async function drawTwoStepsABlock({ rpc, deployment: { matchmaker }, session, mine }, day) {
  const { to, data } = await matchmaker.advance.populateTransaction(day, 0, MIN_WORK);
  const step = { from: session.account.address, to, data, gas: toQuantity(2 * MIN_WORK) };
  await ask(rpc, "evm_setAutomine", false);
  while (!(await matchmaker.isComplete(day, 0))) {
    for (const transaction of [step, step]) await ask(rpc, "eth_sendTransaction", transaction);
    await mine(1);
  }
  await ask(rpc, "evm_setAutomine", true);
}

async function playHistory(chain) {
  for (const ids of [[1n, 2n], [3n, 2n ** 200n], [4n]]) {
    await chain.enroll(ids);
    await chain.mine(12);
  }
  for (const level of Object.keys(SMALL_DAYS)) await chain.playDay(level);
  for (let arrival = 0; arrival < LATE_ARRIVALS; arrival++) {
    await chain.enroll(Array.from({ length: 7 }, (_, index) => 100 + 7 * arrival + index));
    await chain.mine(5);
  }
  await drawTwoStepsABlock(chain, await chain.request("trace"));
  await reopenDay(chain.session);
  return chain;
}

const starters = { anvil: () => startAnvil(["--slots-in-an-epoch", "2"]), "hardhat node": startHardhatNode };
const [chains, running] = [{}, []];

after(() => {
  for (const node of running) node.stop();
});

/** The chain is shared, so a test that changes it does so within `undoing`. */
function chainOn(kind) {
  return (chains[kind] ??= starters[kind]().then(async (node) => {
    running.push(node);
    return playHistory(await deployOn(node));
  }));
}

/** A suite for each kind of node. `chain` is filled in before its tests run. */
export function describeOnEachNode(title, suite) {
  for (const kind of Object.keys(starters)) describeOn(kind, title, suite);
}

export function describeOn(kind, title, suite) {
  describe(`end to end: ${title}, on ${kind}`, () => {
    const chain = {};
    before(async () => void Object.setPrototypeOf(chain, await chainOn(kind)));
    suite(chain, kind);
  });
}
