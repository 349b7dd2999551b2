import { expect } from "chai";
import { toQuantity } from "../../../src/chain/rpc.js";
import { InputError } from "../../../src/index.js";
import { advanceDay, configure, diagnose, fundSubscription, lockDay, readTerms } from "../../../src/operate.js";
import { createSubscription } from "../../../src/randomness/chainlink/operations/subscription.js";
import { LOCAL_SECRET_KEY } from "../../../src/randomness/chainlink/vrf/local-key.js";
import { publicKeyOf } from "../../../src/randomness/chainlink/vrf/prove.js";
import { account, alice, ethers, networkHelpers, operator, range, rpc, setUp } from "../../support/chain.js";
import { nodeThat } from "../../support/node-that.js";
import { failureOf } from "../../support/process.js";
import { GWEI, registerRemoteKey, REMOTE_KEY_HASH } from "../../support/remote-oracle.js";

describe("the doctor", () => {
  let world, start;
  const findings = async (signer = account, deployment = world.deployment) =>
    (await diagnose(deployment, signer)).filter(({ status }) => status !== "ok");
  const summary = async (...args) => (await findings(...args)).map(({ name, status }) => `${name} ${status}`);
  const setLimits = (confirmations, gas) => world.coordinator.setConfig(confirmations, gas, 0, 40_000, 1, 0, 0, 24, 20);

  async function useSubscriptionWith(wei) {
    const subscriptionId = await createSubscription(account, world.oracle.coordinator);
    await configure(world.deployment, account, { oracle: { subscriptionId } });
    await fundSubscription(account, await readTerms(world.deployment), wei);
  }

  before(async () => {
    world = await setUp({ venues: 3, players: range(1, 4) });
    await world.enroll(range(11, 4), 1);
    await useSubscriptionWith(ethers.parseEther("1"));
    world.oracle = await readTerms(world.deployment);
  });
  beforeEach(async () => (start = await networkHelpers.takeSnapshot()));
  afterEach(() => start.restore());

  it("finds nothing wrong with a fresh deployment", async () => {
    expect(await findings()).to.deep.equal([]);
    expect(await diagnose(world.deployment, account)).to.have.length(11);
  });

  const faults = {
    "key hash": () => world.coordinator.deregisterProvingKey(publicKeyOf(LOCAL_SECRET_KEY)),
    confirmations: () => setLimits(4, 2_500_000),
    "callback gas": () => setLimits(3, 99_999),
    consumer: () => world.coordinator.removeConsumer(world.oracle.subscriptionId, world.matchmaker),
    balance: () => useSubscriptionWith(1n),
    signer: () => networkHelpers.setBalance(account.address, 1_000),
  };
  for (const [name, cause] of Object.entries(faults)) {
    it(`names the ${name}, and nothing is locked`, async () => {
      await cause();
      expect(await summary()).to.deep.equal([`${name} failed`]);
      for (const step of [lockDay, advanceDay]) {
        const error = await failureOf(step(world.session));
        expect(error).to.be.instanceOf(InputError).with.property("message").that.contains(`The ${name}:`);
      }
      expect((await world.stadium.status()).phase).to.equal(0);
    });
  }

  it("can be overruled", async () => {
    await faults.balance();
    expect(await lockDay(world.session, { force: true })).to.equal(1n);
  });

  it("holds the balance to Chainlink's formula, for each venue that needs a word, to the wei", async () => {
    // Chainlink's own example: 500 gwei, a callback of 200,000 and 24% need 0.248 ETH.
    await registerRemoteKey(account, world.oracle.coordinator, 500n * GWEI);
    await configure(world.deployment, account, { oracle: { keyHash: REMOTE_KEY_HASH }, callbackGas: 200_000 });
    await useSubscriptionWith(2n * ethers.parseEther("0.248") - 1n);
    expect(await summary()).to.deep.equal(["oracle warning", "balance failed"]);
    await fundSubscription(account, await readTerms(world.deployment), 1n);
    expect(await summary()).to.deep.equal(["oracle warning", "balance warning"]);
  });

  it("warns of a shared subscription, of gas above the lane's price, and of having no account to check", async () => {
    await world.coordinator.addConsumer(world.oracle.subscriptionId, alice);
    const costly = nodeThat(rpc, "eth_maxPriorityFeePerGas", () => toQuantity(201n * GWEI));
    const found = await diagnose({ ...world.deployment, rpc: costly });
    const warned = found.filter(({ status }) => status === "warning").map(({ name }) => name);
    expect(warned).to.deep.equal(["consumer", "oracle", "signer"]);
  });

  it("says how to replace a cancelled subscription, and that works", async () => {
    await world.coordinator.cancelSubscription(world.oracle.subscriptionId, operator);
    expect((await findings())[0].detail).to.contain("draw configure --subscription");
    await useSubscriptionWith(ethers.parseEther("1"));
    expect(await findings()).to.deep.equal([]);
  });

  it("is satisfied by `configure`, which changes what it is given and makes no version for nothing", async () => {
    const { deployment, matchmaker } = world;
    const version = await matchmaker.settingsVersion();
    await faults.consumer();
    expect([await configure(deployment, account, {}), await configure(deployment, account, {})]).to.deep.equal([
      true,
      false,
    ]);
    expect(await matchmaker.settingsVersion()).to.equal(version);

    await faults.confirmations();
    await configure(deployment, account, { confirmations: 4, rule: "classic" });
    expect(await findings()).to.deep.equal([]);
    expect(await readTerms(deployment)).to.deep.equal({ ...world.oracle, confirmations: 4 });
    expect((await matchmaker.settings(version + 1n)).rule).to.equal(1);
  });
});
