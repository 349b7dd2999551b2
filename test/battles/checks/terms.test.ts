import { expect } from "chai";
import { reportOutput } from "../../../src/command/report.js";
import { VERIFIERS } from "../../../src/registry/verifiers.js";
import { audit, checkEvidence, formatEvidence, parseEvidence, verify } from "../../../src/index.js";
import { workOnBattles } from "../../../src/operate.js";
import { createSubscription } from "../../../src/randomness/chainlink/operations/subscription.js";
import { topicOf } from "../../support/events.js";
import { outcomeOf } from "../../../web/worker/outcome.js";
import { account, range, rpc } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { nodeThat } from "../../support/node-that.js";
import { from, setUpArena } from "../support.js";

describe("settings that are made after a day's moves are known, for an Arena of the first build", () => {
  let ring, query;
  from(async () => {
    ring = await setUpArena({ players: range(1, 4), deployWith: deployFirstBuild });
    await configure({ confirmations: 20 });
    query = { address: ring.stadium.target, day: await ring.begin(), retries: 0 };
    await ring.move([[1, 5]]);
  });

  const configure = (change, rule = 0) =>
    ring.matchmaker.configure(rule, 0, { ...ring.vrf, confirmations: 20, ...change });
  const noticesBy = async (node = rpc) => (await verify(node, query)).report.battles.notices;

  /** The Arena is no consumer of the new subscription. */
  async function blockRequest() {
    const subscriptionId = await createSubscription(account, ring.oracle.coordinator);
    await configure({ subscriptionId });
    await expect(ring.arena.requestWord(1)).to.be.revertedWithCustomError(ring.coordinator, "InvalidConsumer");
    return `version 3 changed subscriptionId from ${ring.vrf.subscriptionId} to ${subscriptionId}`;
  }

  it("are reported if they held the request up or changed it: by the report, a file, the terminal, the page and an audit", async () => {
    const blocking = await blockRequest();
    await configure({ confirmations: 3 });
    await ring.getWord();
    await configure({ callbackGas: 200_000 });
    await workOnBattles(ring.session);

    const { report, evidence } = await verify(rpc, query);
    const { notices } = report.battles;
    expect([report.verdict, ...notices.map(({ kind }) => kind)]).to.deep.equal([
      "verified",
      "changed terms",
      "interim terms",
    ]);
    expect(notices[0].detail).to.contain("locked with: confirmations from 20 to 3.");
    expect(notices[1].detail).to.contain(`before the battles' word was requested: ${blocking}.`);

    const ofFile = checkEvidence(parseEvidence(formatEvidence(evidence)));
    expect([ofFile.verdict, ofFile.battles.notices]).to.deep.equal(["verified", notices]);
    const printed = (shown, detail) => reportOutput(shown, VERIFIERS, detail).lines().join(" ").replace(/\s+/g, " ");
    const onPage = outcomeOf(report, String, []).notices.map(({ detail }) => detail);
    for (const shown of [printed(report), printed(await audit(rpc, query), "summary"), onPage])
      for (const { detail } of notices) expect(shown).to.include(detail);
  });

  it("are reported while they hold the request up, and after the terms were put back", async () => {
    const blocking = await blockRequest();
    const [notice] = await noticesBy();
    expect(notice.detail).to.contain(blocking);
    await configure({});
    await workOnBattles(ring.session);
    await ring.reopen();
    await ring.stadium.lock();
    expect(await noticesBy()).to.deep.equal([notice]);
  });

  it("are not reported if they leave the terms alone, or come after the request", async () => {
    await configure({}, 1);
    await ring.getWord();
    await configure({ confirmations: 3 });
    expect(await noticesBy()).to.deep.equal([]);
  });

  it("are reported with a doubt if the node cannot say when they were made", async () => {
    await blockRequest();
    await configure({});
    await workOnBattles(ring.session);
    const pruned = nodeThat(rpc, "eth_getLogs", (logs, [{ topics }]) =>
      topics[0].includes(topicOf("Configured")) ? Promise.reject(new Error("pruned history unavailable")) : logs,
    );
    const { report } = await verify(pruned, query);
    expect(report.verdict).to.equal("verified");
    expect(report.battles.notices[0].detail).to.match(/logs do not show whether .*: version 3 changed subscriptionId/);
  });

  it("cannot be buried under so many that they are not all read", async () => {
    await blockRequest();
    for (let time = 0; time < 17; time++) await configure({});
    expect((await noticesBy())[0].detail).to.contain("versions 3 to 4 were not read");
  });
});
