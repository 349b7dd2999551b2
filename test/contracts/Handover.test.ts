import { expect } from "chai";
import { Handover__factory } from "../../src/generated/index.js";
import { from } from "../battles/support.js";
import { alice, AT_THE_CAP, ethers, operator, setUp } from "../support/chain.js";

describe("Handover", () => {
  let coordinator, subscriptionId, creator, address;
  const create = (nextOwner) =>
    creator.create(
      Handover__factory.bytecode,
      [coordinator.target, subscriptionId, nextOwner].map((value) => ethers.toBeHex(value, 32)),
      AT_THE_CAP,
    );
  const ownerNow = async () => (await coordinator.getSubscription(subscriptionId)).subOwner;

  from(async () => {
    const world = await setUp();
    [coordinator, subscriptionId] = [world.coordinator, world.oracle.subscriptionId];
    creator = await ethers.deployContract("Creator");
    address = ethers.getCreate2Address(creator.target, ethers.ZeroHash, ethers.keccak256(Handover__factory.bytecode));
  });

  it("takes only a subscription that it was offered", async () => {
    await expect(create(alice.address)).to.be.revertedWithCustomError(coordinator, "MustBeRequestedOwner");
    expect(await ownerNow()).to.equal(operator.address);
  });

  it("holds it only for somebody, and until they accept", async () => {
    await coordinator.requestSubscriptionOwnerTransfer(subscriptionId, address);
    const handover = { interface: Handover__factory.createInterface() };
    await expect(create(ethers.ZeroAddress)).to.be.revertedWithCustomError(handover, "NoNextOwner");

    await create(alice.address);
    expect(await ownerNow()).to.equal(address);
    await coordinator.connect(alice).acceptSubscriptionOwnerTransfer(subscriptionId);
    expect(await ownerNow()).to.equal(alice.address);
  });
});
