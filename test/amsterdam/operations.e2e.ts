import { expect } from "chai";
import { readMarket } from "../../src/chain/fees.js";
import { AMSTERDAM } from "../../src/chain/prices.js";
import { ask, toQuantity } from "../../src/chain/rpc.js";
import { sum } from "../../src/core/list.js";
import { withRound } from "../../src/swiss/rules/pair.js";
import { verifyEvent } from "../../src/index.js";
import * as operate from "../../src/operate.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { findRequest } from "../../src/randomness/chainlink/operations/request.js";
import { readBalance } from "../../src/randomness/chainlink/operations/subscription.js";
import { answerGasAt, readTariff, reserveForAWord } from "../../src/randomness/chainlink/operations/tariff.js";
import { LOCAL_SECRET_KEY } from "../../src/randomness/chainlink/vrf/local-key.js";
import { prove } from "../../src/randomness/chainlink/vrf/prove.js";
import { fundedKey } from "../support/keys.js";
import { failureOf } from "../support/process.js";
import { eventOf, finished } from "../swiss/support.js";
import { expectVerified, nodeFor, waitAMoment } from "./support.js";

const { advanceDay, deploy, diagnose, enroll, lockDay, readTerms, reopenDay, Session } = operate;

describe("end to end: operating under Amsterdam", () => {
  const node = nodeFor("amsterdam");
  const hashes = [];
  let account, oracle, deployment, session, paid;

  /** The gas of the transactions since the last call. */
  async function gasSince() {
    const receipts = await Promise.all(
      hashes.splice(0).map((hash) => ask(node.rpc, "eth_getTransactionReceipt", hash)),
    );
    return sum(receipts.map(({ gasUsed }) => Number(gasUsed)));
  }

  /** The gas for which an account without funds is told to have them. */
  async function gasAskedFor(deploying) {
    const poor = await operate.firstAccount(operate.withKey(node.rpc, (await fundedKey(node.rpc, "poor", "0")).key));
    const [, ether] = /needs ([\d.]+) ETH/.exec((await failureOf(deploying(poor))).message);
    return (Number(ether) * 1e18) / Number((await readMarket(node.rpc)).offer.max);
  }

  before(async () => {
    account = { ...node.account, onBroadcast: ({ hash }) => hashes.push(hash) };
    const { coordinator, keyHash } = await deployLocalOracle(node.account);
    oracle = { coordinator, keyHash };
    deployment = await deploy(account, { oracle });
    paid = await gasSince();
    session = await Session.open(deployment, node.account);
  });

  it("asks a deployer for the funds that the contracts take", async () => {
    expect(paid / (await gasAskedFor((poor) => deploy(poor, { oracle })))).to.be.within(0.85, 1);

    const battles = { banks: await operate.readBanks() };
    await deploy(account, { oracle, battles });
    const asked = await gasAskedFor((poor) => deploy(poor, { oracle, battles }));
    expect((await gasSince()) / asked).to.be.within(0.85, 1);
  });

  it("enrols names, and rescues their word from an empty subscription, with the callback's least gas", async () => {
    const entries = [..."abcde"].map((player, line) => ({ player, line }));
    await enroll(session, { kind: "names", entries });
    await waitAMoment(node);
    const day = await lockDay(session, { force: true });
    const { matchmaker } = deployment;
    await session.send("request", await matchmaker.freezeAndRequestWord.populateTransaction(day, 0, 1e6));
    const { preSeed, blockNum } = await findRequest(node.rpc, oracle.coordinator, await matchmaker.wordOf(day, 0));
    const { hash } = await ask(node.rpc, "eth_getBlockByNumber", toQuantity(blockNum), false);

    await operate.rescueWords(session, { day, proof: prove(LOCAL_SECRET_KEY, preSeed, hash), fundUpTo: 10n ** 18n });
    expect(session.sent.slice(-2).map(({ purpose }) => purpose)).to.deep.equal(["fund", "answer"]);
    expect((await readTerms(deployment)).callbackGas).to.equal(100_000);
    await expectVerified(deployment, await advanceDay(session, { day }));
    await reopenDay(session);
  });

  it("is billed for an answer near the estimate, and well within Chainlink's reserve", async () => {
    const terms = await readTerms(deployment);
    await operate.fundSubscription(node.account, terms, 10n ** 18n);
    const bills = [];
    // A proof hashes until it hits the curve, so its cost varies. The estimate allows for one miss, the average.
    for (let day = 0; day < 3; day++) {
      const before = await readBalance(node.rpc, terms);
      await waitAMoment(node);
      await advanceDay(session, { day: await lockDay(session) });
      await reopenDay(session);
      bills.push(Number(before - (await readBalance(node.rpc, terms))));
    }
    const [tariff, { price }] = [await readTariff(node.rpc, terms), await readMarket(node.rpc)];
    const billedGas = Math.min(...bills) / 1.24 / Number(price);
    expect(Number(answerGasAt(AMSTERDAM)) / billedGas).to.be.within(0.85, 1.1);
    expect(Number(reserveForAWord(tariff, 100_000) / tariff.lanePrice) / 1.24).to.be.above(1.5 * billedGas);
  });

  it("has a doctor who knows what a day costs the signer", async () => {
    const signer = async (ether) => {
      const { address } = await fundedKey(node.rpc, "signer", ether);
      return (await diagnose(deployment, { rpc: node.rpc, address })).find(({ name }) => name === "signer").status;
    };
    // The day takes 0.8M gas at an offer of 2.1 gwei, and would take under half of that under Osaka.
    expect([await signer("0.0012"), await signer("0.003")]).to.deep.equal(["failed", "warning"]);
  });

  it("deploys a RoundBook for the funds asked, and publishes a large round in parts within a budget", async () => {
    await gasSince();
    const { book, terms } = await operate.deployBook(account, { oracle });
    const asked = await gasAskedFor((poor) => operate.deployBook(poor, { oracle }));
    expect((await gasSince()) / asked).to.be.within(0.85, 1);
    await operate.deployBook(account, { oracle, address: book.address });
    const askedToShare = await gasAskedFor((poor) => operate.deployBook(poor, { oracle, address: book.address }));
    expect((await gasSince()) / askedToShare).to.be.within(0.6, 1);

    await operate.fundSubscription(account, terms, 10n ** 18n);
    const sender = await operate.Sender.of(node.account, { gasBudget: 1_000_000 });
    const registration = { format: "swiss", version: 1, title: "League", eventsBefore: 0 };
    const event = await operate.registerEvent(sender, book, registration);
    let tournament = eventOf(400, { title: "League" });
    for (const round of [1, 2]) {
      const writer = await operate.EventWriter.open(sender, book, event, terms);
      tournament = finished(withRound(tournament, (await operate.pairOnChain(writer, tournament)).pairing));
      expect(sender.gasUsed("publish")).to.have.length.above(round);
    }
    const { report } = await verifyEvent(node.rpc, { address: book.address, event });
    expect(report.verdict, report.reason).to.equal("verified");
  });
});

for (const [limit, rules, remedy] of [
  ["small blocks", { blockGasLimit: 30_000_000 }, "blocks of 30000000 gas"],
  ["a node that simulates little", { rpcGasCap: 30_000_000 }, "--rpc.gascap"],
]) {
  describe(`end to end: deploying under Amsterdam with ${limit}`, () => {
    const node = nodeFor("amsterdam", rules);

    it("is refused before the first transaction, though the Matchmaker would fit", async () => {
      expect((await failureOf(deploy(node.account))).message)
        .to.contain("Nothing was deployed")
        .and.contain(remedy);
      expect(await ask(node.rpc, "eth_blockNumber")).to.equal("0x0");
    });
  });
}
