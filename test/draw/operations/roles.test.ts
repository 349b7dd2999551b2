import { expect } from "chai";
import { withoutEstimates } from "../../../scripts/support/no-estimates.js";
import { Safe } from "../../../scripts/support/safe.js";
import { HANDOVER_GAS } from "../../../src/draw/operations/deploy.js";
import { acceptRoles, attach, deploy, diagnose, handOver, readRoles, readTerms } from "../../../src/operate.js";
import { deployLocalOracle } from "../../../src/randomness/chainlink/operations/local.js";
import { banks } from "../../battles/support.js";
import { account, alice, bob, ethers, operator, rpc, setUp } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { nodeThat } from "../../support/node-that.js";
import { failureOf } from "../../support/process.js";

const as = ({ address }) => ({ rpc, address });
const findings = async (deployment) =>
  Object.fromEntries((await diagnose(deployment)).map(({ name, status, detail }) => [name, `${status}: ${detail}`]));

describe("a deployment for another operator", () => {
  let oracle, coordinator;
  const deployFor = (address, options, payer = account) =>
    deploy(withoutEstimates(payer), { operator: address, oracle, ...options });

  before(async () => {
    oracle = { ...(await deployLocalOracle(withoutEstimates(account))), subscriptionId: undefined };
    coordinator = await ethers.getContractAt("VRFCoordinatorV2_5", oracle.coordinator);
  });

  it("has a doctor that reads the roles once, so that its sentences and its JSON agree", async () => {
    const { addresses, stadium } = await deployFor(alice.address);
    const reads = [
      stadium.interface.getFunction("pendingOwner").selector,
      coordinator.interface.getFunction("acceptSubscriptionOwnerTransfer").selector,
    ];
    const asked = [];
    const request = (call) => (asked.push(call.params?.[0]?.data?.slice(0, 10)), rpc.request(call));
    const run = inProcess("draw", () => ({ rpc: { request } }));
    const { roles, text } = await run("doctor", undefined, { address: addresses.stadium });
    expect([roles.funds.offeredTo, text.includes(`offered to ${alice.address}`)]).to.deep.equal([alice.address, true]);
    expect(asked.filter((selector) => reads.includes(selector))).to.deep.equal(reads);
  });

  it("leaves the deployer no power, before the operator has done anything", async () => {
    const deployment = await deployFor(alice.address, { battles: { banks } });
    const { subscriptionId: id } = await readTerms(deployment);
    const { subOwner, consumers } = await coordinator.getSubscription(id);
    expect(consumers).to.deep.equal([deployment.addresses.matchmaker, deployment.addresses.arena]);
    for (const attempt of [
      () => coordinator.cancelSubscription(id, operator.address),
      () => coordinator.removeConsumer(id, consumers[0]),
      () => coordinator.addConsumer(id, operator.address),
      () => coordinator.requestSubscriptionOwnerTransfer(id, operator.address),
    ])
      await expect(attempt()).to.be.revertedWithCustomError(coordinator, "MustBeSubOwner");
    await expect(coordinator.acceptSubscriptionOwnerTransfer(id)).to.be.revertedWithCustomError(
      coordinator,
      "MustBeRequestedOwner",
    );
    // PUSH0, DUP1, REVERT: the holder does nothing, whoever calls it.
    expect(await ethers.provider.getCode(subOwner)).to.match(/^0x5f80fd/);
    expect(await readRoles(deployment)).to.deep.equal({
      operator: { holder: alice.address, offeredTo: null },
      funds: { holder: null, offeredTo: alice.address },
    });
    expect((await findings(deployment))["subscription owner"]).to.match(
      /^warning: Nobody. It is offered to .*draw accept/,
    );

    expect((await failureOf(acceptRoles(deployment, account))).message).to.contain(`but to ${alice.address}`);
    expect((await failureOf(handOver(deployment, as(alice), bob.address))).message).to.contain("draw accept");
    expect(await acceptRoles(deployment, as(alice))).to.equal(true);
    expect((await coordinator.getSubscription(id)).subOwner).to.equal(alice.address);
    expect(await acceptRoles(deployment, as(alice))).to.equal(false);
  });

  it("refuses a subscription that the deployer could go on spending, and names its other consumers", async () => {
    const first = await deployFor(account.address);
    const { subscriptionId } = await readTerms(first);
    const approve = ({ warnings }) => Promise.reject(new Error(warnings.join(" ")));
    const refusal = async () =>
      (await failureOf(deployFor(alice.address, { oracle: { ...oracle, subscriptionId } }, { ...account, approve })))
        .message;
    expect(await refusal())
      .to.contain("goes to the operator")
      .and.contain(`can spend it: ${first.addresses.matchmaker}`);
    await coordinator.addConsumer(subscriptionId, account.address);
    expect(await refusal()).to.contain(`${account.address} is a consumer`);
  });

  it("can be run again or finished by hand, wherever it is interrupted", async () => {
    const { subscriptionId } = await readTerms(await deployFor(account.address));
    const interruptedAfter = (allowed) => {
      const request = (call) =>
        call.method === "eth_sendTransaction" && allowed-- === 0
          ? Promise.reject(new Error("insufficient funds"))
          : rpc.request(call);
      return failureOf(
        deployFor(alice.address, { oracle: { ...oracle, subscriptionId } }, { ...account, rpc: { request } }),
      );
    };
    // The Creator, the Matchmaker and its admission; then the Stadium, and the offer to the Handover.
    expect((await interruptedAfter(3)).message)
      .to.contain("cannot pay")
      .and.not.contain("hand-over");
    const [, to, address] = /draw hand-over (\w+) --address (\w+)/.exec((await interruptedAfter(5)).message);
    const deployment = await attach(rpc, address);
    await handOver(deployment, account, to);
    await acceptRoles(deployment, as(alice));
    expect((await readRoles(deployment)).funds).to.deep.equal({ holder: alice.address, offeredTo: null });
  });

  it("costs what was announced for the handover", async () => {
    const gasFor = async (address) => {
      const hashes = [];
      await deployFor(address, {}, { ...account, onBroadcast: ({ hash }) => hashes.push(hash) });
      const receipts = await Promise.all(hashes.map((hash) => ethers.provider.getTransactionReceipt(hash)));
      return receipts.reduce((gas, { gasUsed }) => gas + Number(gasUsed), 0);
    };
    const more = (await gasFor(alice.address)) - (await gasFor(account.address));
    expect(more / Number(HANDOVER_GAS)).to.be.within(0.8, 1);
  });

  it("names a Safe, and has nothing to accept with drand", async () => {
    const safe = await Safe.deploy(account);
    const deployment = await deployFor(safe.address, { source: "drand", oracle: undefined });
    expect(await readRoles(deployment)).to.deep.equal({
      operator: { holder: safe.address, offeredTo: null },
      funds: null,
    });
    expect((await findings(deployment)).operator).to.equal(`ok: ${safe.address}, a Safe that needs 2 of 3 signatures.`);
  });

  it("is refused for an operator that can never act", async () => {
    const game = (await ethers.deployContract("TestGame")).target;
    const unseen = ethers.getAddress(`0x${"ab".repeat(20)}`);
    const onBase = { ...account, rpc: nodeThat(rpc, "eth_chainId", () => "0x2105") };
    for (const [usage, message] of [
      [[ethers.ZeroAddress], "zero address"],
      [[game, { game }], "is the game"],
      [[game, { game: (await Safe.deploy(account)).address }], "--operator and --game swapped"],
      [["alice.eth"], "must be 0x"],
      [[unseen, {}, onBase], "has never seen"],
    ])
      expect((await failureOf(deployFor(...usage))).message).to.contain(message);
  });
});

describe("handing over", () => {
  for (const [build, deployWith] of Object.entries({ first: deployFirstBuild, second: deploy })) {
    it(`is pending until accepted, and can be withdrawn, on the ${build} build`, async () => {
      const { deployment } = await setUp({ deployWith });
      expect(await handOver(deployment, account, bob.address)).to.equal(true);
      expect(await handOver(deployment, account, null)).to.equal(true);
      expect(await acceptRoles(deployment, as(bob))).to.equal(false);

      await handOver(deployment, account, alice.address);
      expect(await handOver(deployment, account, alice.address)).to.equal(false);
      const pending = await findings(deployment);
      for (const role of ["operator", "subscription owner"])
        expect(pending[role]).to.match(new RegExp(`^warning: ${account.address}.* offered to ${alice.address}`));

      await acceptRoles(deployment, as(alice));
      expect(await findings(deployment)).to.include({
        operator: `ok: ${alice.address}, an account with one key.`,
        "subscription owner": "ok: The operator.",
      });
      expect((await failureOf(handOver(deployment, account, bob.address))).message).to.contain("holds no role");
    });
  }

  it("is asked for where the subscription stayed behind", async () => {
    const { deployment, stadium } = await setUp();
    await stadium.transferOwnership(alice.address);
    await acceptRoles(deployment, as(alice));
    expect((await findings(deployment))["subscription owner"]).to.match(
      /^warning: .* not the operator.*draw hand-over/,
    );
    await handOver(deployment, account, alice.address);
    await acceptRoles(deployment, as(alice));
    expect((await readRoles(deployment)).funds.holder).to.equal(alice.address);
  });
});
