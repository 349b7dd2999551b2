import { expect } from "chai";
import { draw } from "../../src/draw/rules/draw.js";
import { hashWords } from "../../src/core/words.js";
import { answerFor, answerRequest } from "../../src/randomness/chainlink/operations/local.js";
import { firstWordOf, keyHashOf, outputSeedOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";
import {
  account,
  DAY,
  ethers,
  gasOf,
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

describe("WordConsumer, through the Matchmaker and Chainlink's coordinator", () => {
  for (const payment of ["native", "link"]) {
    it(`takes the word of a real proof, paid in ${payment}`, async () => {
      const { stadium, matchmaker, coordinator, oracle, freeze, wordOf } = await setUp({ players, payment });
      await stadium.lock();
      await freeze();
      const requestId = await matchmaker.requestWord.staticCall(1, 0);
      await expect(matchmaker.connect(stranger).requestWord(1, 0))
        .to.emit(matchmaker, "RequestSent")
        .withArgs(requestId);
      await expect(matchmaker.advance(1, 0, MUCH_WORK)).to.be.revertedWithCustomError(matchmaker, "DrawNeedsWord");
      expect(await wordOf(1)).to.equal(0);

      const before = await coordinator.getSubscription(oracle.subscriptionId);
      const call = await answerFor(rpc, oracle.coordinator, await matchmaker.wordOf(1, 0));
      const word = firstWordOf(outputSeedOf(coordinator.interface.parseTransaction(call).args.proof));
      await expect(stranger.sendTransaction(call)).to.emit(matchmaker, "RequestFulfilled").withArgs(requestId, [word]);
      expect(await wordOf(1)).to.equal(word);

      const after = await coordinator.getSubscription(oracle.subscriptionId);
      const paid = { native: after.nativeBalance < before.nativeBalance, link: after.balance < before.balance };
      expect(paid).to.deep.equal({ native: payment === "native", link: payment === "link" });
    });
  }

  it("is answered by no proof that was altered", async () => {
    const { matchmaker, coordinator, oracle, request } = await setUp({ players });
    const call = await answerFor(rpc, oracle.coordinator, await matchmaker.wordOf(await request(), 0));
    const [proof, terms] = coordinator.interface.parseTransaction(call).args.toArray(true);
    await expect(coordinator.fulfillRandomWords(proof.with(1, publicKeyOf(5n)), terms, false)).to.be.revertedWith(
      "First mul check failed",
    );
  });

  it("matches answers to venues by request, in any order", async () => {
    const { stadium, request, answer, wordOf } = await setUp({ venues: 3 });
    await stadium.enroll(0, [1, 2]);
    const day = await request();
    for (const venue of [2, 0, 1]) await answer(day, venue, BigInt(100 + venue));
    expect(await Promise.all([0, 1, 2].map((venue) => wordOf(day, venue)))).to.deep.equal([100n, 101n, 102n]);
  });

  it("gives no role a second request, before the answer, after it or after the time-out", async () => {
    const { stadium, matchmaker, request, answer } = await setUp({ players });
    const day = await request();
    const timeOut = async () => time.increase(DAY).then(() => stadium.reopen(MUCH_WORK));
    for (const next of [timeOut, () => answer(day), () => stadium.lock(), () => undefined]) {
      for (const signer of [operator, stranger]) {
        await expect(matchmaker.connect(signer).requestWord(day, 0)).to.be.revertedWithCustomError(
          matchmaker,
          "WordAlreadyRequested",
        );
      }
      await next();
    }
  });

  it("takes a word only from the coordinator, only for a pending request, and only once", async () => {
    const { matchmaker, oracle, request, wordOf } = await setUp({ venues: 2, players });
    const day = await request();
    const { requestTag } = await matchmaker.wordOf(day, 0);
    await expect(matchmaker.rawFulfillRandomWords(requestTag, [1])).to.be.revertedWithCustomError(
      matchmaker,
      "NotCoordinator",
    );

    const asCoordinator = matchmaker.connect(await ethers.getImpersonatedSigner(oracle.coordinator));
    // This word is venue 1's subject, so a repeated answer would be led to venue 1's pending request.
    const word = BigInt(ethers.solidityPackedKeccak256(["uint256", "uint256"], [day, 1]));
    await asCoordinator.rawFulfillRandomWords(requestTag, [word]);
    for (const id of [requestTag, 0, 12345]) {
      await expect(asCoordinator.rawFulfillRandomWords(id, [2])).to.be.revertedWithCustomError(
        matchmaker,
        "RequestNotPending",
      );
    }
    expect(await wordOf(day)).to.equal(word);
  });

  it("takes no second answer after a word that equals its own subject", async () => {
    const { matchmaker, oracle, request, answer } = await setUp({ players });
    const day = await request();
    await answer(day, 0, hashWords(day, 0));
    const asCoordinator = matchmaker.connect(await ethers.getImpersonatedSigner(oracle.coordinator));
    const { requestTag } = await matchmaker.wordOf(day, 0);
    await expect(asCoordinator.rawFulfillRandomWords(requestTag, [2])).to.be.revertedWithCustomError(
      matchmaker,
      "RequestNotPending",
    );
  });

  it("refuses a request whose id ends as an earlier one did, which would overwrite that word", async () => {
    const { stadium, matchmaker, freeze } = await setUp({ players });
    await stadium.lock();
    await freeze();
    // No two ids can be found that share 160 bits, so the earlier word is put in its place.
    const tag = BigInt.asUintN(160, await matchmaker.requestWord.staticCall(1, 0));
    await networkHelpers.setStorageAt(matchmaker.target, hashWords(tag, 2), 7);
    await expect(matchmaker.requestWord(1, 0)).to.be.revertedWithCustomError(matchmaker, "RequestIdNotFresh");
  });

  it("spends the same small gas on the callback at 2 and at 10,000 players [gas]", async () => {
    const gas = [];
    for (const size of [2, 10_000]) {
      const { matchmaker, oracle, request } = await setUp({ players: range(1, size) });
      const { requestTag } = await matchmaker.wordOf(await request(), 0);
      const coordinator = await ethers.getImpersonatedSigner(oracle.coordinator);
      const transaction = await matchmaker.connect(coordinator).rawFulfillRandomWords(requestTag, [1]);
      const calldataGas = ethers.getBytes(transaction.data).reduce((sum, byte) => sum + (byte === 0 ? 4 : 16), 0);
      gas.push((await gasOf(transaction)) - 21_000 - calldataGas);
    }
    expect(gas[0]).to.equal(gas[1]);
    expect(gas[0]).to.be.below(100_000 / 5);
  });

  it("cannot be vetoed by submitting the proof with too little gas [gas]", async () => {
    const { matchmaker, coordinator, oracle, request } = await setUp({ players });
    const day = await request();
    const pending = await matchmaker.wordOf(day, 0);
    const call = await answerFor(rpc, oracle.coordinator, pending);
    let gasLimit = 60_000;
    while (
      await stranger.sendTransaction({ ...call, gasLimit }).then(
        () => false,
        () => true,
      )
    )
      gasLimit += 4_000;
    expect(gasLimit).to.be.above(100_000);
    expect((await matchmaker.wordOf(day, 0)).answeredIn).to.not.equal(0);
    expect(await coordinator.pendingRequestExists(oracle.subscriptionId)).to.equal(false);
  });

  it("binds the draw though the subscription is starved: anyone funds it and submits the same proof", async () => {
    const { stadium, matchmaker, coordinator, oracle, vrf, request, finish, pairing } = await setUp({ players });
    const [created] = (await (await coordinator.createSubscription()).wait()).logs;
    const subscriptionId = created.args.subId;
    await coordinator.addConsumer(subscriptionId, matchmaker);
    await matchmaker.configure(0, 0, { ...vrf, subscriptionId });
    const day = await request();
    const call = await answerFor(rpc, oracle.coordinator, await matchmaker.wordOf(day, 0));
    await expect(operator.sendTransaction(call)).to.be.revertedWithCustomError(coordinator, "InsufficientBalance");

    await time.increase(DAY);
    await stadium.reopen(MUCH_WORK);
    await expect(coordinator.cancelSubscription(subscriptionId, operator)).to.be.revertedWithCustomError(
      coordinator,
      "PendingRequestExists",
    );
    await coordinator.connect(stranger).fundSubscriptionWithNative(subscriptionId, { value: ethers.parseEther("1") });
    await stranger.sendTransaction(call);
    await finish(day);
    expect(await pairing(day)).to.deep.equal(
      draw(players, firstWordOf(outputSeedOf(coordinator.interface.parseTransaction(call).args.proof))),
    );
  });

  it("is answered locally after the EVM has forgotten the request's block", async () => {
    const { matchmaker, oracle, request } = await setUp({ players });
    const day = await request();
    const snapshot = await networkHelpers.takeSnapshot();
    await networkHelpers.mine(300);
    await answerRequest(account, oracle.coordinator, await matchmaker.wordOf(day, 0));
    expect((await matchmaker.wordOf(day, 0)).answeredIn).to.not.equal(0);
    // Under coverage, blocks that follow a run of empty ones report a gas limit too small for a deployment.
    await snapshot.restore();
  });

  describe("settings", () => {
    let unchanged;
    before(async () => (unchanged = await setUp()));

    for (const [error, change] of [
      ["UnknownKeyHash", { keyHash: ethers.ZeroHash }],
      ["CallbackGasOutOfRange", { callbackGas: 99_999 }],
      ["CallbackGasOutOfRange", { callbackGas: 2_500_001 }],
      ["ConfirmationsOutOfRange", { confirmations: 2 }],
      ["ConfirmationsOutOfRange", { confirmations: 201 }],
      ["InvalidSubscription", { subscriptionId: 1 }],
    ]) {
      it(`are refused with ${JSON.stringify(change).slice(0, 30)} as ${error}`, async () => {
        const { matchmaker, coordinator, vrf } = unchanged;
        const refuser = error === "InvalidSubscription" ? coordinator : matchmaker;
        await expect(matchmaker.configure(0, 0, { ...vrf, ...change })).to.be.revertedWithCustomError(refuser, error);
      });
    }

    it("are not requested under once their key has been retired, which would trap the subscription", async () => {
      const { stadium, matchmaker, coordinator, vrf } = await setUp({ players });
      await coordinator.registerProvingKey(publicKeyOf(5n), 1);
      await matchmaker.configure(0, 0, { ...vrf, keyHash: keyHashOf(publicKeyOf(5n)) });
      await stadium.lock();
      await coordinator.deregisterProvingKey(publicKeyOf(5n));
      await expect(matchmaker.freezeAndRequestWord(1, 0, MUCH_WORK)).to.be.revertedWithCustomError(
        matchmaker,
        "UnknownKeyHash",
      );
    });

    it("are fixed at the lock: a change reaches only the next day", async () => {
      const { stadium, matchmaker, coordinator, vrf, request, answer, finish, pairing, wordOf } = await setUp({
        players,
      });
      await coordinator.registerProvingKey(publicKeyOf(5n), 1);
      const changed = {
        ...vrf,
        keyHash: keyHashOf(publicKeyOf(5n)),
        callbackGas: 200_000,
        confirmations: 9,
        payInNative: false,
      };
      const lastRequest = async () => {
        const { keyHash, callbackGasLimit, minimumRequestConfirmations } = (
          await coordinator.queryFilter("RandomWordsRequested")
        ).at(-1).args;
        return [keyHash, callbackGasLimit, minimumRequestConfirmations];
      };

      await stadium.lock();
      await matchmaker.configure(1, 2, changed);
      const day = await request({ locked: true });
      expect(await lastRequest()).to.deep.equal([vrf.keyHash, 100_000n, 3n]);
      await answer(day);
      const [receipt] = await finish(day);
      expect(await pairing(day)).to.deep.equal(draw(players, await wordOf(day), "uniform"));
      expect(receipt.logs.filter(({ eventName }) => eventName === "MatchupCreated")).to.have.length(4);

      await stadium.reopen(MUCH_WORK);
      await request();
      expect(await lastRequest()).to.deep.equal([changed.keyHash, 200_000n, 9n]);
      for (const version of [0, 3])
        await expect(matchmaker.settings(version)).to.be.revertedWithCustomError(matchmaker, "NoSuchSettings");
    });
  });
});
