import { expect } from "chai";
import { toQuantity } from "../../../src/chain/rpc.js";
import { checkEvidence, NETWORKS, verify } from "../../../src/index.js";
import { answerFor } from "../../../src/randomness/chainlink/operations/local.js";
import { checkOracle, identifyOracle } from "../../../src/randomness/chainlink/checks/oracle.js";
import { LOCAL_KEY_HASH } from "../../../src/randomness/chainlink/vrf/local-key.js";
import { ethers, range, rpc, setUp } from "../../support/chain.js";
import { statusesOf } from "../../support/evidence.js";
import { nodeThat } from "../../support/node-that.js";

const SEPOLIA = 11_155_111;
const asSepolia = nodeThat(rpc, "eth_chainId", () => toQuantity(SEPOLIA));

describe("the oracle", () => {
  it("is Chainlink's only with both the coordinator and a key that it publishes for that chain", () => {
    const { coordinator, lanes } = NETWORKS[SEPOLIA];
    const [key] = Object.values(lanes);
    const identify = (chainId, address, keyHash) => identifyOracle({ chainId, coordinator: address }, keyHash);
    expect(checkOracle(identify(SEPOLIA, coordinator, key), SEPOLIA).detail).to.contain("Chainlink publishes");
    expect(identify(1, coordinator, key).kind).to.equal("unknown");
    expect(identify(SEPOLIA, NETWORKS[1].coordinator, key).kind).to.equal("unknown");
    expect(identify(SEPOLIA, coordinator, NETWORKS[1].lanes[200]).kind).to.equal("unknown");
    expect(identify(SEPOLIA, coordinator, LOCAL_KEY_HASH).kind).to.equal("local");
  });

  it("keeps a draw from being verified on a chain where Chainlink has another, unless it is named as trusted", async () => {
    const { stadium, oracle, playDay } = await setUp({ players: range(1, 4) });
    const { report, evidence } = await verify(asSepolia, { address: stadium.target, day: await playDay() });
    expect(report).to.include({ verdict: "incomplete", oracle: "local" });
    expect(report.reason).to.contain("--trust-oracle");

    const { coordinator, keyHash } = oracle;
    const reportTrusting = (trustedOracle) => checkEvidence(evidence, "file", { trustedOracle });
    expect(reportTrusting({ coordinator: stadium.target }).verdict).to.equal("incomplete");
    expect(reportTrusting({ coordinator, keyHash: ethers.ZeroHash }).verdict).to.equal("incomplete");
    for (const trusted of [{ coordinator }, { coordinator, keyHash }]) {
      expect(reportTrusting(trusted)).to.include({ verdict: "verified", oracle: "local" });
      expect(reportTrusting(trusted).scope).to.contain("LOCAL oracle, which you named as trusted");
    }
  });
});

describe("the proof", () => {
  it("is found for each venue in one call to Chainlink's batch coordinator", async () => {
    const { stadium, matchmaker, coordinator, enroll, request, finish } = await setUp({ venues: 2 });
    for (const venue of [0, 1]) await enroll(range(10 * venue, 4), venue);
    const day = await request();
    const answers = [];
    for (const venue of [0, 1]) {
      const call = await answerFor(rpc, coordinator.target, await matchmaker.wordOf(day, venue));
      answers.push(coordinator.interface.parseTransaction(call).args.toArray(true));
    }
    const batch = await ethers.deployContract("BatchVRFCoordinatorV2Plus", [coordinator]);
    const [proofs, terms] = [0, 1].map((part) => answers.map((answer) => answer[part]));
    await batch.fulfillRandomWords(proofs, terms, { gasLimit: 2_000_000 });
    for (const venue of [0, 1]) await finish(day, venue);

    const { report } = await verify(rpc, { address: stadium.target, day });
    expect(report.draws.map(({ verdict, proofHidden }) => [verdict, proofHidden])).to.deep.equal([
      ["verified", false],
      ["verified", false],
    ]);
  });

  it("may be hidden by a wrapper, and then only a published or trusted coordinator's log stands in", async () => {
    const { stadium, matchmaker, oracle, request, finish } = await setUp({ players: range(1, 4) });
    const day = await request();
    const { to, data } = await answerFor(rpc, oracle.coordinator, await matchmaker.wordOf(day, 0));
    const wrapper = await ethers.deployContract("HidingWrapper");
    await wrapper.forward(
      to,
      ethers.getBytes(data).map((byte) => ~byte),
    );
    await finish(day);

    const { report, evidence } = await verify(rpc, { address: stadium.target, day });
    expect([report.verdict, statusesOf(report).proof]).to.deep.equal(["incomplete", "not checked"]);
    const trusting = checkEvidence(evidence, "chain", { trustedOracle: oracle });
    expect(trusting.verdict).to.equal("verified");
    expect(trusting.scope).to.contain("the coordinator's log in place of a hidden proof");
  });

  it("is taken from the block where the node has dropped the transaction from its index", async () => {
    const { stadium, playDay } = await setUp({ players: range(1, 4) });
    const query = { address: stadium.target, day: await playDay() };
    const unindexed = nodeThat(rpc, "eth_getTransactionByHash", () => null);
    expect((await verify(unindexed, query)).report.verdict).to.equal("verified");
  });
});
