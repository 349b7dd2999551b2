// Ways in which audited raffles have failed. docs/security.md lists them all; the rest are tested with their subjects.
import { expect } from "chai";
import { draw } from "../../src/draw/rules/draw.js";
import { diagnose } from "../../src/battles/operations/with-draw.js";
import { keyHashOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";
import {
  alice,
  DAY,
  ethers,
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

const players = range(1, 8);
const OTHER_KEY = publicKeyOf(5n);

describe("failures known from audits", () => {
  it("has the preflight name a key that is gone, and lets the players out if it goes after the request", async () => {
    const { deployment, stadium, matchmaker, coordinator, vrf, request } = await setUp({ players });
    const keyHash = keyHashOf(OTHER_KEY);
    await coordinator.registerProvingKey(OTHER_KEY, 1);
    await matchmaker.configure(0, 0, { ...vrf, keyHash });
    await request();
    await coordinator.deregisterProvingKey(OTHER_KEY);

    const failed = (await diagnose(deployment)).filter(({ status }) => status === "failed");
    expect(failed.map(({ name }) => name)).to.deep.equal(["key hash"]);
    expect(failed[0].detail).to.contain(keyHash);

    await time.increase(DAY);
    await stadium.connect(stranger).reopen(MUCH_WORK);
    await expect(stadium.unenroll([1])).to.emit(stadium, "PlayersLeft");
  });

  it("keeps its coordinator before, during and after a request, whoever asks for another", async () => {
    const { matchmaker, oracle, request, answer } = await setUp({ players });
    // What Chainlink's base contract offers its owner, and what the coordinator calls in a migration.
    const swap = new ethers.Interface(["function setCoordinator(address)"]);
    const data = swap.encodeFunctionData("setCoordinator", [operator.address]);

    for (const step of [() => undefined, request, () => answer(1n)]) {
      await step();
      for (const from of [operator.address, oracle.coordinator])
        await expect(ethers.provider.call({ from, to: matchmaker, data })).to.be.revertedWithoutReason(ethers);
      const { requestTag } = await matchmaker.wordOf(1, 0);
      await expect(matchmaker.rawFulfillRandomWords(requestTag, [1])).to.be.revertedWithCustomError(
        matchmaker,
        "NotCoordinator",
      );
      expect(await matchmaker.coordinator()).to.equal(oracle.coordinator);
    }
  });

  it("takes each step of a day whole or not at all, at any gas limit, and so does each shortcut [gas]", async () => {
    const game = await ethers.deployContract("TestGate");
    await game.setAnswer(1);
    const { stadium, matchmaker, coordinator, oracle, vrf, answer } = await setUp({ players, game: game.target });
    let day = 1n;
    const state = async () => ({
      phase: (await stadium.status()).phase,
      size: await stadium.venueSize(0),
      asked: await coordinator.pendingRequestExists(oracle.subscriptionId),
      recorded: (await matchmaker.wordOf(day, 0)).requestedIn !== 0n,
      owners: (await matchmaker.apartOf(day, 0)).frozen,
      complete: await matchmaker.isComplete(day, 0),
    });

    /** A call that hid an inner failure would succeed at some limit that is too low, with part of its effect. */
    async function sweep(method, args, effect) {
      const call = { from: operator.address, ...(await method.populateTransaction(...args)) };
      const succeeds = (gas) =>
        rpc.request({ method: "eth_call", params: [{ ...call, gas: ethers.toQuantity(gas) }, "pending"] }).then(
          () => true,
          () => false,
        );
      const before = await state();
      let gasLimit = 25_000;
      while (!(await succeeds(gasLimit))) expect((gasLimit += 5_000)).to.be.below(1_000_000);
      await expect(method(...args, { gasLimit: gasLimit - 5_000 })).to.be.rejected;
      expect(await state()).to.deep.equal(before);
      await method(...args, { gasLimit });
      expect(await state()).to.deep.equal({ ...before, ...effect });
    }

    await stadium.queueRemovals([1]);
    await sweep(stadium.lock, [], { phase: 1n });
    await sweep(matchmaker.freezeAndRequestWord, [1, 0, MIN_WORK], { asked: true, recorded: true });
    await answer(1n);
    await sweep(matchmaker.advance, [1, 0, MIN_WORK], { complete: true });
    await sweep(stadium.reopen, [MIN_WORK], { phase: 0n, size: 7n });

    day = 2n;
    await matchmaker.configureDraw(0, 0, vrf, 1, await ethers.deployContract("TestOwners"));
    await sweep(stadium.enroll, [0, [1]], { size: 8n });
    await sweep(stadium.lockAndRequestWords, [day, MIN_WORK], { phase: 1n, owners: 8n, asked: true, recorded: true });
    await answer(day);
    await sweep(matchmaker.advanceEach, [day, [0], MIN_WORK], { complete: true });
  });

  it("draws the same matches and logs though every setting and the operator change between its steps", async () => {
    const field = range(0, 121, 256n);
    const { stadium, matchmaker, coordinator, oracle, vrf, request, answer, pairing } = await setUp({ players: field });
    await coordinator.registerProvingKey(OTHER_KEY, 1);
    const [created] = (await (await coordinator.createSubscription()).wait()).logs;
    const otherTerms = {
      keyHash: keyHashOf(OTHER_KEY),
      subscriptionId: created.args.subId,
      callbackGas: vrf.callbackGas + 1,
      confirmations: vrf.confirmations + 1,
      payInNative: false,
    };
    await stadium.lock();
    const owners = await ethers.deployContract("TestOwners");
    await owners.setModulus(3);
    await matchmaker.configureDraw(1, 1, otherTerms, 1, owners);
    await request({ locked: true });
    expect(await coordinator.pendingRequestExists(oracle.subscriptionId)).to.equal(true);
    await stadium.transferOwnership(alice);
    await stadium.connect(alice).acceptOwnership();
    await answer(1n, 0, 7n);

    const events = [];
    let steps = 0;
    for (; !(await matchmaker.isComplete(1, 0)); steps++) {
      await matchmaker.connect(alice).configure(1, 1 + (steps % 2), otherTerms);
      const { logs } = await (await matchmaker.advance(1, 0, MIN_WORK)).wait();
      events.push(...logs.map(({ eventName }) => eventName));
    }
    expect(steps).to.be.above(2);
    expect(await pairing(1n)).to.deep.equal(draw(field, 7n, "uniform"));
    expect(events.filter((name) => name === "MatchupCreated")).to.have.length(60);
    expect(events).to.not.include("NextRandomNumber");
  });

  it("draws sizes on both sides of a group of small ids, and of a group of large ones", async () => {
    const { stadium, enroll, playDay, pairing } = await setUp({ venues: 2 });
    const fields = [range(0, 257), range(2n ** 17n, 97)];
    for (const [venue, field] of fields.entries()) await enroll(field.slice(0, -2), venue);
    for (const short of [2, 1, 0]) {
      const day = await playDay(7n);
      await stadium.reopen(MUCH_WORK);
      for (const [venue, field] of fields.entries()) {
        expect(await pairing(day, venue)).to.deep.equal(draw(field.slice(0, field.length - short), 7n));
        if (short !== 0) await enroll([field.at(-short)], venue);
      }
    }
  });

  it("draws the last large id that has a handle, and refuses the next with TooManyLargeIds", async () => {
    const { stadium, playDay, pairing } = await setUp({ players: [0n] });
    // The first slot counts the large ids so far.
    await networkHelpers.setStorageAt(stadium.target, 0, 6_242_303);
    await stadium.enroll(0, [2n ** 200n]);
    await expect(stadium.enroll(0, [2n ** 201n]))
      .to.be.revertedWithCustomError(stadium, "TooManyLargeIds")
      .withArgs(6_242_304);
    expect(await pairing(await playDay(7n))).to.deep.equal(draw([0n, 2n ** 200n], 7n));
  });
});
