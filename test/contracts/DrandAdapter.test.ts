import { bls12_381 } from "@noble/curves/bls12-381.js";
import { expect } from "chai";
import { network } from "hardhat";
import { hashWords, readWords } from "../../src/core/words.js";
import { DrandAdapter__factory } from "../../src/generated/index.js";
import { DELIVERY_GAS } from "../../src/randomness/drand/operations/cost.js";
import { wordOfBeacon } from "../../src/randomness/drand/rules/beacon.js";
import { firstRoundFrom, KEYS, timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { keyInWords, localBeacon, messageOf, signatureInWords } from "../../src/randomness/drand/rules/signature.js";
import { deploy } from "../../src/operate.js";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import {
  account,
  ethers,
  gasOf,
  MUCH_WORK,
  networkHelpers,
  operator,
  range,
  stranger,
  time,
} from "../support/chain.js";
import { forgeriesOf, inWords, REAL_BEACONS } from "../support/drand.js";
import { failureOf } from "../support/process.js";

const { keyHash } = KEYS.local;
const ENOUGH = { gasLimit: 1_000_000 };

const argumentsFor = (round, ids) => [round, keyInWords("local"), signatureInWords(localBeacon(round)), ids];

async function setUpAdapter(margin = 60) {
  const adapter = await ethers.deployContract("DrandAdapter", [keyHash, margin]);
  const newConsumer = () => ethers.deployContract("NaiveConsumer", [adapter]);
  const consumer = await newConsumer();
  const request = async (from = consumer) => {
    const { logs } = await (await from.request(keyHash, 1)).wait();
    const { requestId: id, round, time: at } = adapter.interface.parseLog(logs[0]).args;
    return { id, round: Number(round), at: Number(at) };
  };
  return { adapter, consumer, newConsumer, request };
}

describe("DrandAdapter", () => {
  describe("a beacon", () => {
    let adapter;
    before(async () => (adapter = await ethers.deployContract("DrandAdapter", [KEYS.quicknet.keyHash, 60])));
    const check = (round, words, key = keyInWords("quicknet")) => adapter.deliver(round, key, words, [], ENOUGH);

    it("passes if it is quicknet's, and is compressed as drand publishes it", async () => {
      const probe = await ethers.deployContract("BlsProbe");
      for (const beacon of REAL_BEACONS) {
        await check(beacon.round, signatureInWords(beacon));
        expect(await probe.compress(signatureInWords(beacon))).to.equal(`0x${beacon.signature}`);
      }
    });

    it("is compressed with the right flag on both sides of half the modulus", async () => {
      const [probe, half] = [await ethers.deployContract("BlsProbe"), (bls12_381.fields.Fp.ORDER - 1n) / 2n];
      const flags = [];
      for (const y of [half - 2n ** 256n + 1n, half, half + 1n, half + 2n ** 256n - 1n])
        flags.push((await probe.compress(inWords(0n, y))).slice(0, 4));
      expect(flags).to.deep.equal(["0x80", "0x80", "0xa0", "0xa0"]);
    });

    for (const [name, { round, words }] of Object.entries(forgeriesOf(REAL_BEACONS[1])))
      it(`fails with ${name}`, () =>
        expect(check(round, words)).to.be.revertedWithCustomError(adapter, "InvalidBeacon").withArgs(round));

    it("fails under another key, and at infinity even under a key at infinity", async () => {
      await expect(adapter.deliver(...argumentsFor(5, []))).to.be.revertedWithCustomError(adapter, "OtherKey");
      const probe = await ethers.deployContract("BlsProbe");
      expect(await probe.verify(Array(8).fill(0), messageOf(5), [0, 0, 0, 0])).to.equal(false);
    });

    it("is hashed to the curve as @noble/curves does it, for 100 messages", async () => {
      const messages = [0n, 2n ** 256n - 1n, ...range(1, 98).map((seed) => hashWords(seed))].map((each) =>
        ethers.toBeHex(each, 32),
      );
      const points = await (await ethers.deployContract("BlsProbe")).hashToCurve(messages);
      for (const [index, message] of messages.entries()) {
        const { x, y } = bls12_381.shortSignatures.hash(ethers.getBytes(message)).toAffine();
        expect(readWords(points[index]), message).to.deep.equal(inWords(x, y));
      }
    });
  });

  it("has a margin of one second to two days, no owner, and two functions that change state", async () => {
    const factory = await ethers.getContractFactory("DrandAdapter");
    for (const margin of [0, 172_801])
      await expect(factory.deploy(keyHash, margin)).to.be.revertedWithCustomError(factory, "MarginOutOfRange");
    for (const margin of [1, 172_800]) expect(await (await factory.deploy(keyHash, margin)).margin()).to.equal(margin);
    const { fragments, fallback, receive } = DrandAdapter__factory.createInterface();
    const mutating = fragments.filter(({ type, constant }) => type === "function" && !constant);
    expect([mutating.map(({ name }) => name), fallback, receive]).to.deep.equal([
      ["deliver", "requestRandomWords"],
      null,
      false,
    ]);
  });

  it("cannot be deployed on a chain without the precompiles", async () => {
    // The coinbase carries the switches of `npm run guards`.
    const { miner: coinbase } = await ethers.provider.getBlock("latest");
    const { provider } = await network.create({ override: { hardfork: "cancun", coinbase } });
    const { data } = await new DrandAdapter__factory().getDeployTransaction(keyHash, 60);
    await provider.request({ method: "evm_mine" });
    const refusal = await failureOf(provider.request({ method: "eth_call", params: [{ data }] }));
    expect(DrandAdapter__factory.createInterface().parseError(refusal.data).name).to.equal("PrecompileFailed");
  });

  it("takes only requests for one word under its key", async () => {
    const { adapter, consumer } = await setUpAdapter();
    await expect(consumer.request(KEYS.quicknet.keyHash, 1)).to.be.revertedWithCustomError(adapter, "OtherKey");
    for (const words of [0, 2])
      await expect(consumer.request(keyHash, words)).to.be.revertedWithCustomError(adapter, "NotOneWord");
  });

  for (const [margin, sharing] of [
    [1, 1],
    [10, 10],
    [1_200, 300],
  ])
    it(`fixes a round at least ${margin} s ahead at every second, and shares it for ${sharing} s`, async () => {
      const { request } = await setUpAdapter(margin);
      const first = await request();
      expect(first.round).to.equal(firstRoundFrom(first.at + margin + sharing));
      if (sharing > 2) await time.increase(sharing - 2);
      const ids = new Set();
      for (let [step, last] = [0, first]; step < 8; step++) {
        const next = await request();
        const isShared = timeOfRound(last.round) >= next.at + margin;
        expect(next.round).to.equal(isShared ? last.round : firstRoundFrom(next.at + margin + sharing));
        expect(timeOfRound(next.round)).to.be.at.least(next.at + margin);
        if (next.at <= first.at + sharing) expect(next.round).to.equal(first.round);
        ids.add((last = next).id);
      }
      expect(ids.size).to.equal(8);
    });

  it("never lets a request take the place of one that waits", async () => {
    const { adapter, consumer, request } = await setUpAdapter();
    const snapshot = await networkHelpers.takeSnapshot();
    const { id, at } = await request();
    await snapshot.restore();
    await networkHelpers.setStorageAt(adapter.target, hashWords(id, 0), BigInt(stranger.address));
    await time.setNextBlockTimestamp(at);
    await expect(consumer.request(keyHash, 1)).to.be.revertedWithCustomError(adapter, "RequestIdTaken").withArgs(id);
  });

  it("lets no consumer shorten another's time of sharing", async () => {
    const { request, newConsumer } = await setUpAdapter();
    const other = await request(await newConsumer());
    await time.increase(55);
    const own = await request();
    expect([own.round > other.round, own.round]).to.deep.equal([true, firstRoundFrom(own.at + 120)]);
  });

  it("gives a request its own round's word once, from anybody and a year late, and no other round's", async () => {
    const { adapter, consumer, request } = await setUpAdapter();
    const { id, round } = await request();
    await time.increase(365 * 86_400);
    const refused = (...given) =>
      expect(adapter.deliver(...argumentsFor(...given))).to.be.revertedWithCustomError(adapter, "NotWaitingForRound");
    for (const other of [round - 1, round + 1]) await refused(other, [id]);
    await refused(round, [id, id]);
    await refused(0, [id + 1n]);
    await expect(adapter.connect(stranger).deliver(...argumentsFor(round, [id]))).to.emit(adapter, "BeaconDelivered");
    await refused(round, [id]);
    expect(await consumer.wordsTaken()).to.equal(1n);
  });

  it("keeps a request whose callback fails, and gives no second word to one that calls back", async () => {
    const { adapter, consumer, request } = await setUpAdapter();
    const { id, round } = await request();
    await consumer.callInCallback(adapter.interface.encodeFunctionData("deliver", argumentsFor(round, [id])));
    await expect(adapter.deliver(...argumentsFor(round, [id]))).to.be.revertedWithCustomError(
      adapter,
      "NotWaitingForRound",
    );
    await consumer.callInCallback("0x");
    await adapter.deliver(...argumentsFor(round, [id]));
    expect(await consumer.wordsTaken()).to.equal(1n);
  });

  describe("for a Matchmaker", () => {
    async function requestDay(venues) {
      const venueNames = Array(venues).fill("");
      const deployment = await deploy(withoutEstimates(account), { source: "drand", venueNames });
      const [stadium, { matchmaker }] = [deployment.stadium.connect(operator), deployment];
      for (const venue of venueNames.keys()) await stadium.enroll(venue, range(1 + 2 * venue, 2));
      await stadium.lockAndRequestWords(1, MUCH_WORK);
      const adapter = await ethers.getContractAt("DrandAdapter", await matchmaker.coordinator());
      const words = () => Promise.all(venueNames.map((_, venue) => matchmaker.wordOf(1, venue)));
      const ids = (await words()).map(({ requestTag }) => requestTag);
      return { adapter, ids, words, round: Number((await adapter.pending(ids[0])).round) };
    }

    it("gives each venue its own word from one beacon, all or none at any gas limit", async () => {
      const { adapter, ids, words, round } = await requestDay(3);
      const given = argumentsFor(round, ids);
      let gasLimit = 150_000;
      while (!(await adapter.deliver(...given, { gasLimit }).catch(() => undefined))) {
        expect((await words()).map(({ answeredIn }) => answeredIn)).to.deep.equal([0n, 0n, 0n]);
        gasLimit += 7_001;
      }
      expect(gasLimit).to.be.above(150_000);
      const values = (await words()).map(({ value }) => value);
      expect(values).to.deep.equal(ids.map((id) => wordOfBeacon(localBeacon(round), id)));
      expect(new Set(values).size).to.equal(3);
    });

    it("takes at most 200,000 gas for a beacon, and 60,000 for each further venue, as estimated [gas]", async () => {
      const gas = [];
      for (const venues of [1, 9]) {
        const { adapter, ids, round } = await requestDay(venues);
        gas.push(await gasOf(adapter.deliver(...argumentsFor(round, ids))));
      }
      const further = (gas[1] - gas[0]) / 8;
      expect([gas[0] <= 200_000, further <= 60_000]).to.deep.equal([true, true]);
      expect(further / DELIVERY_GAS.word).to.be.within(0.95, 1.05);
      expect((gas[0] - further) / DELIVERY_GAS.beacon).to.be.within(0.98, 1.02);
    });
  });
});
