import { expect } from "chai";
import { arenaAbi } from "../../../src/battles/contract.js";
import { audit, checkEvidence, formatEvidence, parseEvidence, verify, verifyAgainstChain } from "../../../src/index.js";
import { deployArena, Session, workOnBattles } from "../../../src/operate.js";
import { createSubscription } from "../../../src/randomness/chainlink/operations/subscription.js";
import { LOCAL_SECRET_KEY } from "../../../src/randomness/chainlink/vrf/local-key.js";
import { publicKeyOf } from "../../../src/randomness/chainlink/vrf/prove.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { account, alice, range, rpc, setUp, time } from "../../support/chain.js";
import { topicOf } from "../../support/events.js";
import { nodeThat } from "../../support/node-that.js";
import { failureOf } from "../../support/process.js";
import { banks, from, setUpArena } from "../support.js";
import { limitRequests, reconfigure, retireLocalKey } from "../terms.js";

const resealed = (evidence) => ({ ...evidence, checksum: checksumOf(evidence) });
const withBattles = (evidence, changes) => resealed({ ...evidence, battles: { ...evidence.battles, ...changes } });

describe("the terms of the battles' word, after the operator has made other settings", () => {
  let ring, query, latest;
  from(async () => {
    ring = await setUpArena({ players: range(1, 4) });
    query = { address: ring.stadium.target, day: await ring.begin(), retries: 0 };
    await ring.move([[1, 5]]);
    latest = await reconfigure(ring, { confirmations: 9 });
  });

  const cancel = () => ring.coordinator.cancelSubscription(ring.vrf.subscriptionId, alice);
  const configure = (change) => ring.matchmaker.configure(0, 0, { ...latest, ...change });
  const withoutConfigured = nodeThat(rpc, "eth_getLogs", (logs) =>
    logs.filter(({ topics }) => topics[0] !== topicOf("Configured")),
  );

  /** Fights the battles, and expects every way to verify them. Gives the notices, which are the same in each. */
  async function noticesOfTheDay() {
    await workOnBattles(ring.session);
    const { report, evidence } = await verify(rpc, query);
    const { notices, checks } = report.battles;
    expect(checks.find(({ name }) => name === "terms").status).to.equal("passed");
    const file = parseEvidence(formatEvidence(evidence));
    const ofBlindNode = (await verify(withoutConfigured, query)).report;
    for (const each of [report, checkEvidence(file), await verifyAgainstChain(rpc, file), ofBlindNode])
      expect([each.verdict, each.battles.notices], each.reason).to.deep.equal(["verified", notices]);
    return notices.map(({ kind, detail }) => `${kind}: ${detail}`);
  }

  it("are the lock's, so the new ones neither hold the tools up nor call for a notice", async () => {
    await configure({ subscriptionId: await createSubscription(account, ring.oracle.coordinator) });
    expect(await noticesOfTheDay()).to.deep.equal([]);
  });

  it("are said to have another subscription, if the day's was cancelled", async () => {
    await cancel();
    const [notice, ...others] = await noticesOfTheDay();
    expect(others).to.deep.equal([]);
    expect(notice).to.match(/^changed terms: .*with: subscriptionId from \d+ to \d+\. .* has been cancelled/);
    const { checks } = await audit(rpc, query);
    expect(checks.find(({ name }) => name === "battles of day 1").detail).to.contain("has been cancelled");
  });

  it("are said to have another subscription, if the day's has dropped the Arena", async () => {
    await ring.coordinator.removeConsumer(ring.vrf.subscriptionId, ring.arena);
    expect((await noticesOfTheDay())[0]).to.match(/with: subscriptionId from \d+ to \d+\. .*not have it as a consumer/);
  });

  it("are said to be later ones, if Chainlink no longer allows the day's", async () => {
    await limitRequests(ring, { minConfirmations: 4 });
    await ring.getWord();
    await configure({ confirmations: 12 });
    const [notice] = await noticesOfTheDay();
    expect(notice).to.match(/confirmations from 3 to 9\. .*Chainlink has retired the day's key, or no longer allows/);
  });

  it("are found among many settings by their log, and accuse nobody without it", async () => {
    for (let confirmations = 10; confirmations <= 26; confirmations++) await configure({ confirmations });
    await limitRequests(ring, { minConfirmations: 4 });
    await workOnBattles(ring.session);
    expect((await verify(rpc, query)).report.battles.notices[0].detail).to.contain("confirmations from 3 to 26.");
    const { verdict, reason } = (await verify(withoutConfigured, query)).report;
    expect(`${verdict}: ${reason}`).to.match(/^incomplete: .*logs do not show the settings/);
  });

  it("are a mismatch if neither the lock nor later settings have them, or a file makes such settings up", async () => {
    await workOnBattles(ring.session);
    const { evidence } = await verify(rpc, query);
    const logs = evidence.battles.logs.map((log) => {
      if (log.topics[0] !== topicOf("InputsClosed")) return log;
      const { day, requestId } = arenaAbi.parseLog(log).args;
      const vrf = { ...ring.vrf, confirmations: 4 };
      return { ...log, data: arenaAbi.encodeEventLog("InputsClosed", [day, requestId, vrf]).data };
    });
    const [locked] = evidence.settings;
    const claiming = (change) => ({ settings: [{ ...locked, ...change }], beforeRequest: true });
    for (const interim of [undefined, claiming({ version: 2, confirmations: 5 }), claiming({ confirmations: 4 })]) {
      const { verdict, code, reason } = checkEvidence(withBattles(evidence, { logs, ...(interim && { interim }) }));
      expect([verdict, code]).to.deep.equal(["mismatch", "terms.mismatch"]);
      expect(reason).to.contain("no later settings have them: confirmations from 3 to 4.");
    }
    for (const version of [2, 3]) {
      const { verdict, reason } = await verifyAgainstChain(
        rpc,
        withBattles(evidence, { interim: claiming({ version }) }),
      );
      expect(`${verdict}: ${reason}`).to.contain(`mismatch: In the settings of version ${version}`);
    }
  });

  it("are what the tools want funds for, and say how to add", async () => {
    await retireLocalKey(ring);
    await ring.coordinator.registerProvingKey(publicKeyOf(LOCAL_SECRET_KEY), 10n ** 15n);
    expect((await failureOf(workOnBattles(ring.session))).message).to.contain("Add it with `draw fund --day 1`.");
    await cancel();
    expect((await failureOf(workOnBattles(ring.session))).message).to.contain("Add it with `draw fund`.");
  });

  it("can be paid for by an Arena that is deployed after the lock", async () => {
    const world = await setUp({ players: range(1, 2) });
    await world.playDay();
    await reconfigure({ ...world, arena: alice });
    const deployment = await deployArena(world.deployment, account, { banks, commitWindow: 600, revealWindow: 600 });
    const session = await Session.open(deployment, account);
    await workOnBattles(session);
    await time.increase(1_200);
    expect((await workOnBattles(session)).lastSettledDay).to.equal(1n);
  });
});
