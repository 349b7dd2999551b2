import { expect } from "chai";
import { hexWords } from "../../../src/core/words.js";
import { checkEvidence, verify, verifyEvent, verifyForeign } from "../../../src/index.js";
import { encodeRecord } from "../../../src/swiss/rules/record.js";
import { deployArena } from "../../../src/operate.js";
import { answerFor } from "../../../src/randomness/chainlink/operations/local.js";
import { findRequest } from "../../../src/randomness/chainlink/operations/request.js";
import { createSubscription } from "../../../src/randomness/chainlink/operations/subscription.js";
import { rescueWords } from "../../../src/draw/operations/terms.js";
import { proofsIn } from "../../../src/randomness/chainlink/checks/answer.js";
import { prove } from "../../../src/randomness/chainlink/vrf/prove.js";
import { banks, setUpArena, structOf } from "../../battles/support.js";
import { account, ethers, MIN_WORK, MUCH_WORK, operator, range, rpc, setUp, stranger } from "../../support/chain.js";
import { forged } from "../../support/evidence.js";
import { deployForeign } from "../../support/foreign.js";
import { nodeThat } from "../../support/node-that.js";
import { openEvent } from "../../support/subjects.js";
import { eventOf } from "../../swiss/support.js";

const GAS = { gasLimit: 16_000_000 };
const PROOF_DIGITS = 13 * 64;

const proofIn = ({ data }) => data.slice(10, 10 + PROOF_DIGITS);
const withLastField = (proof, value) => proof.slice(0, -64) + hexWords([value]);
const outcomeOf = ({ report }) => [report.verdict, report.reason];

describe("what a stranger writes", () => {
  let batch;
  before(async () => (batch = await ethers.deployContract("Stranger", stranger)));
  const inOneTransaction = async (calls) => batch.makeAll(await Promise.all(calls), GAS);

  /** A day whose word is awaited, and the answer as it is seen before it is mined. */
  async function awaitingWord() {
    const world = await setUp({ players: range(1, 8) });
    const day = await world.request();
    const word = await world.matchmaker.wordOf(day, 0);
    const call = await answerFor(rpc, world.oracle.coordinator, word);
    const { preSeed } = await findRequest(rpc, call.to, word);
    const verifyIt = (options, node = rpc) => verify(node, { address: world.stadium.target, day, ...options });
    return { ...world, day, word, call, preSeed, verifyIt };
  }

  /** The coordinator pays a cancelled subscription out, and whoever is paid then answers. */
  async function answerWithinAnotherCall({ coordinator, call }, appended) {
    const subscription = await createSubscription({ ...account, address: stranger.address }, call.to);
    await batch.keep(call);
    const data = coordinator.interface.encodeFunctionData("cancelSubscription", [subscription, batch.target]);
    return stranger.sendTransaction({ to: call.to, data: data + appended, ...GAS });
  }

  it("does not accuse with a false proof in a call to the coordinator that has not the real one", async () => {
    const world = await awaitingWord();
    const decoy = withLastField(proofIn(world.call), 1);
    await answerWithinAnotherCall(world, decoy);
    await world.finish(world.day);

    const trusting = await world.verifyIt({ trustedOracle: world.oracle });
    expect(outcomeOf(trusting)).to.deep.equal(["verified", null]);
    expect(trusting.report.scope).to.contain("the coordinator's log in place of a hidden proof");
    const { report } = await world.verifyIt();
    expect([report.verdict, report.reason.includes("--trust-oracle")]).to.deep.equal(["incomplete", true]);

    const { hash } = await ethers.provider.getBlock(world.word.requestedIn);
    const underOwnKey = JSON.parse(
      JSON.stringify(prove(5n, world.preSeed, hash), (_, value) => (typeof value === "bigint" ? `${value}` : value)),
    );
    // Release 0.2.0 wrote these into its files.
    for (const proof of [proofsIn(`0x${decoy}`, world.preSeed)[0], underOwnKey]) {
      const file = forged(trusting.evidence, ({ draw }) => (draw.answer.proof = proof));
      const verdicts = [{}, { trustedOracle: world.oracle }].map((each) => checkEvidence(file, "file", each).verdict);
      expect(verdicts).to.deep.equal(["incomplete", "verified"]);
    }
  });

  it("does not hide the real proof behind many false ones", async () => {
    const world = await awaitingWord();
    const real = proofIn(world.call);
    await answerWithinAnotherCall(
      world,
      range(1, 20).reduce((hex, n) => withLastField(real, n) + hex, real),
    );
    await world.finish(world.day);
    const verification = await world.verifyIt();
    expect([...outcomeOf(verification), verification.report.draws[0].proofHidden]).to.deep.equal([
      "verified",
      null,
      false,
    ]);
  });

  it("does not keep a rescue from the real proof", async () => {
    const { session, matchmaker, day, call } = await awaitingWord();
    const data = `0x${withLastField(proofIn(call), 1).repeat(20)}${proofIn(call)}`;
    const { hash } = await stranger.sendTransaction({ to: stranger.address, data });
    await rescueWords(session, { day, proof: hash });
    expect((await matchmaker.wordOf(day, 0)).answeredIn).to.not.equal(0n);
  });

  it("is told from a false proof that the coordinator itself was called with", async () => {
    const { answer, finish, day, oracle, verifyIt } = await awaitingWord();
    await answer(day);
    await finish(day);
    const node = nodeThat(rpc, "eth_getTransactionByHash", ({ input, ...transaction }) => ({
      ...transaction,
      input: input.replace(proofIn({ data: input }), (proof) => withLastField(proof, 1)),
    }));
    const { report, evidence } = await verifyIt({ trustedOracle: oracle }, node);
    expect([report.verdict, checkEvidence(forged(evidence, () => undefined)).verdict]).to.deep.equal([
      "mismatch",
      "mismatch",
    ]);
    expect(report.reason).to.contain("The VRF proof is invalid");
  });

  it("does not hide the proof with a transaction of an unknown kind in its block", async () => {
    const { answer, finish, day, verifyIt } = await awaitingWord();
    await answer(day);
    await finish(day);
    const crowded = nodeThat(rpc, "eth_getBlockByNumber", (block, [, whole]) =>
      whole ? { ...block, transactions: [{ hash: ethers.ZeroHash }, ...block.transactions] } : block,
    );
    const unindexed = nodeThat(crowded, "eth_getTransactionByHash", () => null);
    expect(outcomeOf(await verifyIt({}, unindexed))).to.deep.equal(["verified", null]);
  });

  it("leaves days verified whose steps it takes together, among its own requests to the coordinator", async () => {
    const world = await setUp({ venues: 3, level: "trace" });
    const { stadium, matchmaker, coordinator, vrf } = world;
    const venues = [0, 1, 2];
    for (const [venue, size] of [500, 3, 1].entries()) await world.enroll(range(1_000 * venue, size), venue);
    await coordinator.addConsumer(vrf.subscriptionId, batch);
    const ownRequest = () =>
      coordinator.requestRandomWords.populateTransaction([vrf.keyHash, vrf.subscriptionId, 3, 100_000, 2, "0x"]);

    const draws = [];
    for (const day of [1n, 2n]) {
      await stadium.lock();
      await inOneTransaction(
        venues.flatMap((venue) => [
          ownRequest(),
          matchmaker.freezeAndRequestWord.populateTransaction(day, venue, 1_000_000),
        ]),
      );
      draws.push(...venues.map((venue) => [day, venue]));
      await ethers.provider.send("evm_increaseTime", [86_401]);
      await stadium.reopen(1_000_000);
      await ethers.provider.send("evm_increaseTime", [2]);
    }
    draws.reverse();
    await inOneTransaction(
      draws.map(async (draw) => answerFor(rpc, coordinator.target, await matchmaker.wordOf(...draw))),
    );
    const advance = (work) => (draw) => matchmaker.advance.populateTransaction(...draw, work);
    const large = draws.filter(([, venue]) => venue === 0);
    await inOneTransaction([...draws, ...large].map(advance(MIN_WORK)));
    await inOneTransaction(large.map(advance(MUCH_WORK / 3)));

    for (const day of [1n, 2n])
      expect(outcomeOf(await verify(rpc, { address: stadium.target, day }))).to.deep.equal(["verified", null]);
  });

  it("leaves battles verified that it relays twice, among the steps of a second Arena", async () => {
    const ring = await setUpArena({ players: range(1, 6) });
    const { arena, coordinator } = ring;
    const { arena: second } = await deployArena(ring.deployment, account, { banks, signers: ring.signers.target });
    const arenas = [second, arena];
    const day = await ring.playDay();
    await inOneTransaction(arenas.map(({ begin }) => begin.populateTransaction(day)));

    const { commits, reveals } = await ring.sign([1, 2].map((player) => [player, 7]));
    const commit = ({ commit }) => commit.populateTransaction(day, commits.map(structOf));
    await inOneTransaction([...arenas, arena].map(commit));
    await ring.toReveals();
    const opening = (shown) => (reveal, index) => ({
      player: reveal.player,
      ...(shown.includes(index)
        ? { move: reveal.move, secret: reveal.salt }
        : { move: 0, secret: commits[index].commitment }),
    });
    const reveal = (shown) =>
      arena.reveal.populateTransaction(day, [{ number: 1, openings: reveals.map(opening(shown)) }]);
    await inOneTransaction([[], [1], [0, 1], [0]].map(reveal));
    await ring.toRequest();
    await inOneTransaction(arenas.map(({ requestWord }) => requestWord.populateTransaction(day)));
    await inOneTransaction(arenas.map(async ({ wordOf }) => answerFor(rpc, coordinator.target, await wordOf(day))));
    const [submissions, hash] = [await ring.submissions(), await arena.stateHash(0)];
    await inOneTransaction([[], submissions].map((part) => arena.settle.populateTransaction(day, 0, hash, part)));

    const verification = await verify(rpc, { address: ring.stadium.target, day });
    expect(outcomeOf(verification)).to.deep.equal(["verified", null]);
    expect(verification.report.battles.venues[0].counts).to.deep.equal({ battles: 3, defaults: 4, forfeits: 0 });
  });

  it("leaves an event verified beside one of its own with the same title, in the same blocks", async () => {
    const { book, terms, event } = await openEvent({ format: "swiss", version: 1, title: "League" });
    const [ours, theirs] = [operator, stranger].map((signer) => book.contract.connect(signer));
    const subscriptionId = await createSubscription({ ...account, address: stranger.address }, terms.coordinator);
    const coordinator = await ethers.getContractAt("VRFCoordinatorV2_5", terms.coordinator, stranger);
    await coordinator.addConsumer(subscriptionId, book.address);
    await coordinator.fundSubscriptionWithNative(subscriptionId, { value: ethers.parseEther("1") });
    await theirs.register((await ours.eventOf(event)).format, 1, "League");

    const vrf = { ...terms, payInNative: true };
    const record = Buffer.from(encodeRecord(eventOf(4, { title: "League" })));
    const heads = [await ours.headOf(event + 1), await ours.headOf(event)];
    await ethers.provider.send("evm_setAutomine", [false]);
    await theirs.commit(event + 1, heads[0], 0, "0xff", { ...vrf, subscriptionId }, { gasLimit: 1_000_000 });
    await ours.commit(event, heads[1], 0, record, vrf, { gasLimit: 1_000_000 });
    await ethers.provider.send("evm_mine", []);
    await ethers.provider.send("evm_setAutomine", [true]);
    const words = [await ours.wordOf(event + 1, 1), await ours.wordOf(event, 1)];
    expect(words[0].requestedIn).to.equal(words[1].requestedIn);
    await inOneTransaction(words.map((word) => answerFor(rpc, terms.coordinator, word)));

    const verification = await verifyEvent(rpc, { address: book.address, event });
    expect(outcomeOf(verification)).to.deep.equal(["verified", null]);
    expect(verification.report.event.otherEvents.map(({ title }) => title)).to.deep.equal(["Another"]);
  });

  it("does not crowd a foreign draw's word out with words that it asks the same contract for", async () => {
    const foreign = await deployForeign(rpc);
    const roster = range(1, 10);
    const { steps } = await foreign.begin(1, 0, roster);
    await foreign.call("fulfill", 99, range(1, 200));
    await foreign.run(steps);
    const report = await verifyForeign(rpc, { address: foreign.address, day: 1n, roster });
    expect(outcomeOf({ report })).to.deep.equal(["verified", null]);
  });
});
