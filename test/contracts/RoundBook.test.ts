import { expect } from "chai";
import { artifacts } from "hardhat";
import { addressFrom, blankCreationCode } from "../../src/chain/creation/blank.js";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { VRFCoordinatorV2_5__factory } from "../../src/generated/index.js";
import { deployBook } from "../../src/book/operations/deploy.js";
import { answerFor } from "../../src/randomness/chainlink/operations/local.js";
import { toVrfSettings } from "../../src/randomness/chainlink/operations/terms.js";
import { firstWordOf, outputSeedOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { account, alice, bob, ethers, gasOf, MAX_UINT, operator, rpc, stranger } from "../support/chain.js";

const FORMAT = ethers.zeroPadBytes(ethers.toUtf8Bytes("swiss"), 16);
const KINDS = { writePart: 0, commit: 1, post: 2, amend: 3 };
const WRITES = Object.keys(KINDS);

/** With a limit of its own a transaction runs once, and not again for its estimate. */
const ENOUGH = { gasLimit: 1_000_000 };

const hash = (types, values) => ethers.keccak256(ethers.AbiCoder.defaultAbiCoder().encode(types, values));

describe("RoundBook, with Chainlink's coordinator", () => {
  let book, coordinator, vrf;

  before(async () => {
    const deployed = await deployBook(withoutEstimates(account));
    book = deployed.book.contract.connect(operator);
    coordinator = VRFCoordinatorV2_5__factory.connect(deployed.terms.coordinator, operator);
    vrf = toVrfSettings(deployed.terms);
  });

  async function register(by = operator, title = "Cup") {
    await book.connect(by).register(FORMAT, 1, title, ENOUGH);
    return book.eventCount();
  }

  it("takes its coordinator from its creator only if it is given none, and names that creator", async () => {
    const plain = await ethers.deployContract("RoundBook", [coordinator]);
    expect([await plain.coordinator(), await plain.creator()]).to.deep.equal([coordinator.target, operator.address]);
    const code = blankCreationCode(await artifacts.readArtifact("RoundBook"));
    expect(addressFrom(await book.creator(), ethers.keccak256(code))).to.equal(book.target);
    await expect(operator.sendTransaction({ data: code, gasLimit: 5_000_000 })).to.be.revertedWithoutReason(ethers);
  });

  const latest = (id) => book.headOf(id);

  async function write(name, id, { by = operator, previous, parts = 0, data = "0x01", settings = vrf, ...gas } = {}) {
    const rest = { writePart: [data], commit: [parts, data, settings] }[name] ?? [parts, data];
    return book.connect(by)[name](id, previous ?? (await latest(id)), ...rest, { ...ENOUGH, ...gas });
  }

  const refused = (call, error, ...args) =>
    expect(call)
      .to.be.revertedWithCustomError(book, error)
      .withArgs(...args);

  const fund = (subscriptionId) =>
    coordinator.connect(stranger).fundSubscriptionWithNative(subscriptionId, { value: ethers.parseEther("1") });

  /** Settings with a new subscription, which has no funds. */
  async function subscribe(by) {
    const [created] = (await (await coordinator.connect(by).createSubscription()).wait()).logs;
    await coordinator.connect(by).addConsumer(created.args.subId, book);
    return { ...vrf, subscriptionId: created.args.subId };
  }

  /** The call that answers a round with a real proof, and the word that it gives. */
  async function proofFor(id, round = 1) {
    const call = await answerFor(rpc, coordinator.target, await book.wordOf(id, round));
    const word = firstWordOf(outputSeedOf(coordinator.interface.parseTransaction(call).args.proof));
    return { call: { ...call, ...ENOUGH }, word };
  }

  async function answer(id, round = 1) {
    const { call, word } = await proofFor(id, round);
    await stranger.sendTransaction(call);
    return word;
  }

  describe("registration", () => {
    it("numbers events from 1, and keeps what was registered", async () => {
      expect(await book.BOOK_VERSION()).to.equal(1);
      const id = (await book.eventCount()) + 1n;
      expect(await book.register.staticCall(FORMAT, 7, "Cup")).to.equal(id);
      const sent = await book.connect(alice).register(FORMAT, 7, "Cup");
      await expect(sent).to.emit(book, "Registered").withArgs(id, alice.address, FORMAT, 7, "Cup");
      const state = [alice.address, 0, 0, 0, false, FORMAT, 7, sent.blockNumber, 0, "Cup"];
      expect((await book.eventOf(id)).toArray()).to.deep.equal(state);
      await refused(book.eventOf(0), "NoSuchEvent", 0);
    });

    it("takes a title of 0 to 128 bytes", async () => {
      for (const title of ["", "é".repeat(64)])
        expect((await book.eventOf(await register(operator, title))).title).to.equal(title);
      await refused(register(operator, `${"é".repeat(64)}!`), "TitleTooLong", 129, 128);
    });

    it("lists each organiser's own events, in pages", async () => {
      const ids = [];
      for (const by of [bob, alice, bob, bob]) ids.push(await register(by));
      const own = ids.toSpliced(1, 1);
      expect([await book.eventCountOf(bob), await book.eventCountOf(stranger)]).to.deep.equal([3, 0]);
      for (const [start, count, page] of [
        [0, MAX_UINT, own],
        [1, 1, [own[1]]],
        [2, 2, [own[2]]],
        [0, 0, []],
        [3, 1, []],
        [MAX_UINT, MAX_UINT, []],
      ])
        expect([...(await book.eventsOf(bob, start, count))]).to.deep.equal(page);
    });
  });

  describe("entries", () => {
    it("are chained from the registration, each with a log that names the block before", async () => {
      const id = await register();
      const { chainId } = await ethers.provider.getNetwork();
      const types = ["uint256", "address", "uint256", "address", "bytes16", "uint16", "string"];
      const digests = [hash(types, [chainId, book.target, id, operator.address, FORMAT, 1, "Cup"])];
      let [previousIn, word] = [0, 0n];
      for (const [name, parts, data] of [
        ["amend", 0, "0x"],
        ["writePart", 0, "0xaa"],
        ["commit", 1, "0xbbcc"],
        ["writePart", 0, "0x00"],
        ["post", 1, `0x${"dd".repeat(33)}`],
      ]) {
        const previous = digests.at(-1);
        const sent = await write(name, id, { previous: hash(["bytes32", "uint256"], [previous, word]), parts, data });
        await expect(sent).to.emit(book, "Written").withArgs(id, digests.length, KINDS[name], parts, previousIn, data);
        digests.push(
          hash(["bytes32", "uint8", "uint16", "bytes32"], [previous, KINDS[name], parts, ethers.keccak256(data)]),
        );
        previousIn = sent.blockNumber;
        if (name === "commit") word = await answer(id);
      }
      for (const [position, digest] of digests.entries()) expect(await book.digestAt(id, position)).to.equal(digest);
      expect((await book.eventOf(id)).writtenIn).to.equal(previousIn);
      await refused(book.digestAt(id, 6), "NoSuchEntry", 6, 5);
    });

    it("are refused for an event that is not registered", async () => {
      for (const id of [0, (await book.eventCount()) + 1n]) {
        for (const name of WRITES) await refused(write(name, id, { previous: ethers.ZeroHash }), "NoSuchEvent", id);
        await refused(book.digestAt(id, 0), "NoSuchEvent", id);
      }
    });

    it("are refused from all but the organiser: the deployer, another organiser, a stranger", async () => {
      const id = await register(alice);
      for (const by of [operator, bob, stranger])
        for (const name of WRITES) await refused(write(name, id, { by }), "NotOrganiser", by.address, alice.address);
      await expect(write("amend", id, { by: alice })).to.emit(book, "Written");
    });

    it("are refused after an old digest, or that of an event just like it", async () => {
      const [id, other] = [await register(), await register()];
      const old = await latest(id);
      for (const each of [id, other]) await write("amend", each);
      const digest = await latest(id);
      for (const previous of [old, await latest(other)])
        for (const name of WRITES) await refused(write(name, id, { previous }), "NotLatestHead", previous, digest);
    });

    it("are refused after a word that a reorganisation has replaced", async () => {
      const id = await register();
      const snapshot = await rpc.request({ method: "evm_snapshot" });
      await write("commit", id);
      const [word, previous, digest] = [await answer(id), await latest(id), await book.digestAt(id, 1)];
      await rpc.request({ method: "evm_revert", params: [snapshot] });
      await register();
      await write("commit", id);
      expect(await answer(id)).to.not.equal(word);
      expect(await book.digestAt(id, 1)).to.equal(digest);
      const head = await latest(id);
      for (const name of WRITES) await refused(write(name, id, { previous }), "NotLatestHead", previous, head);
    });

    it("claim no more parts than lie loose, and leave none for the next", async () => {
      const id = await register();
      for (const [name, parts] of Object.entries({ amend: 1, commit: 2, post: 0 })) {
        await refused(write(name, id, { parts: 1 }), "TooFewParts", 1, 0);
        for (let part = 0; part < 2; part++) await write("writePart", id);
        await refused(write(name, id, { parts: 3 }), "TooFewParts", 3, 2);
        await write(name, id, { parts });
        if (name === "commit") await answer(id);
      }
      expect((await book.eventOf(id)).looseParts).to.equal(0);
    });
  });

  describe("in each state", () => {
    for (const [state, steps, errors] of [
      ["no round", [], { post: ["NoRoundToPost", 0] }],
      ["word awaited", ["commit"], Object.fromEntries(WRITES.map((name) => [name, ["RoundNeedsWord", 1]]))],
      ["answered", ["commit", "answer"], {}],
      ["answered and amended", ["commit", "answer", "amend"], {}],
      ["posted", ["commit", "answer", "post"], { post: ["NoRoundToPost", 1] }],
      ["posted and amended", ["commit", "answer", "post", "amend"], { post: ["NoRoundToPost", 1] }],
    ]) {
      it(`${state}: refuses ${Object.keys(errors).join(", ") || "nothing"}`, async () => {
        const id = await register();
        for (const step of steps) await (step === "answer" ? answer(id) : write(step, id));
        const [before, word] = [await book.eventOf(id), await book.wordOf(id, 1)];
        for (const name of WRITES) {
          if (errors[name]) {
            await refused(write(name, id), ...errors[name]);
            continue;
          }
          const snapshot = await rpc.request({ method: "evm_snapshot" });
          await write(name, id);
          expect((await book.eventOf(id)).toObject()).to.include({
            entryCount: before.entryCount + 1n,
            roundCount: before.roundCount + BigInt(name === "commit"),
            posted: name === "post" || (before.posted && name !== "commit"),
          });
          if (before.roundCount > 0) expect(await book.wordOf(id, 1)).to.deep.equal(word);
          await rpc.request({ method: "evm_revert", params: [snapshot] });
        }
      });
    }
  });

  describe("words", () => {
    it("are requested with the input, one for each round, on the settings given", async () => {
      const id = await register();
      const words = [];
      for (const round of [1, 2]) {
        expect((await book.wordOf(id, round)).toArray()).to.deep.equal([0, 0, 0, 0]);
        const settings = { ...vrf, callbackGas: round * 100_000, confirmations: round === 1 ? 3 : 200 };
        const requestId = await book.commit.staticCall(id, await latest(id), 0, "0x01", settings);
        const sent = await write("commit", id, { settings });
        await expect(sent).to.emit(book, "RoundCommitted").withArgs(id, round, requestId, Object.values(settings));
        const requests = await coordinator.queryFilter("RandomWordsRequested", sent.blockNumber);
        expect(requests).to.have.length(1);
        expect(requests[0].args.toObject()).to.include({
          requestId,
          numWords: 1n,
          callbackGasLimit: BigInt(settings.callbackGas),
          minimumRequestConfirmations: BigInt(settings.confirmations),
        });
        await refused(write("post", id), "RoundNeedsWord", round);
        words.push(await answer(id, round));
        await write("post", id);
      }
      expect([(await book.wordOf(id, 1)).value, (await book.wordOf(id, 2)).value]).to.deep.equal(words);
      expect(words[0]).to.not.equal(words[1]);
    });

    it("are paid for only from the organiser's own subscription, on settings that can be answered", async () => {
      const id = await register(alice);
      await refused(write("commit", id, { by: alice }), "NotSubscriptionOwner", alice.address, operator.address);
      const own = await subscribe(alice);
      const commit = (change) => write("commit", id, { by: alice, settings: { ...own, ...change } });
      for (const [error, change] of [
        ["UnknownKeyHash", { keyHash: ethers.ZeroHash }],
        ["CallbackGasOutOfRange", { callbackGas: 99_999 }],
        ["CallbackGasOutOfRange", { callbackGas: 2_500_001 }],
        ["ConfirmationsOutOfRange", { confirmations: 2 }],
        ["ConfirmationsOutOfRange", { confirmations: 201 }],
      ])
        await expect(commit(change)).to.be.revertedWithCustomError(book, error);
      await expect(commit({ subscriptionId: 1 })).to.be.revertedWithCustomError(coordinator, "InvalidSubscription");
      await coordinator.connect(alice).removeConsumer(own.subscriptionId, book);
      await expect(commit()).to.be.revertedWithCustomError(coordinator, "InvalidConsumer");
      await coordinator.connect(alice).addConsumer(own.subscriptionId, book);
      await expect(commit({ callbackGas: 2_500_000 })).to.emit(book, "RoundCommitted");
    });

    it("come only from the coordinator, and only once", async () => {
      const id = await register();
      await write("commit", id);
      const { requestTag } = await book.wordOf(id, 1);
      for (const by of [operator, stranger])
        await refused(book.connect(by).rawFulfillRandomWords(requestTag, [1]), "NotCoordinator", by.address);
      await answer(id);
      const asCoordinator = book.connect(await ethers.getImpersonatedSigner(coordinator.target));
      for (const tag of [requestTag, 0])
        await refused(asCoordinator.rawFulfillRandomWords(tag, [1]), "RequestNotPending", tag);
    });

    it("reach their own events in any order, and free no other", async () => {
      const settings = await subscribe(alice);
      await fund(settings.subscriptionId);
      const events = [];
      for (const options of [{}, { by: alice, settings }, {}]) {
        const id = await register(options.by);
        await write("commit", id, options);
        events.push([id, options]);
      }
      for (const [id, options] of [events[2], events[0], events[1]]) {
        await refused(write("post", id, options), "RoundNeedsWord", 1);
        const word = await answer(id);
        expect((await book.wordOf(id, 1)).value).to.equal(word);
        await expect(write("post", id, options)).to.emit(book, "Written");
      }
    });

    it("bind though the subscription is starved: anyone funds it and submits the same proof", async () => {
      const [id, settings] = [await register(), await subscribe(operator)];
      await write("commit", id, { settings });
      const { call, word } = await proofFor(id);
      await expect(stranger.sendTransaction(call)).to.be.revertedWithCustomError(coordinator, "InsufficientBalance");

      await refused(write("commit", id), "RoundNeedsWord", 1);
      for (const [way, to] of Object.entries({ cancelSubscription: operator, removeConsumer: book }))
        await expect(coordinator[way](settings.subscriptionId, to)).to.be.revertedWithCustomError(
          coordinator,
          "PendingRequestExists",
        );
      await fund(settings.subscriptionId);
      await stranger.sendTransaction(call);
      expect((await book.wordOf(id, 1)).value).to.equal(word);
    });

    it("are requested with the input or not at all, whatever the gas limit [gas]", async () => {
      const [id, settings] = [await register(), await subscribe(operator)];
      const previous = await latest(id);
      const traces = async () => [
        (await book.eventOf(id)).entryCount > 0,
        (await book.wordOf(id, 1)).requestedIn > 0,
        await coordinator.pendingRequestExists(settings.subscriptionId),
      ];
      let sent;
      for (let gasLimit = 30_000; sent === undefined && gasLimit < ENOUGH.gasLimit; gasLimit += 4_000) {
        sent = await write("commit", id, { previous, settings, gasLimit }).catch(() => undefined);
        expect(await traces()).to.deep.equal(Array(3).fill(sent !== undefined));
      }
      expect(await gasOf(sent)).to.be.within(150_000, 350_000);
    });
  });
});
