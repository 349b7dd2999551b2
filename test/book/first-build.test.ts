import { expect } from "chai";
import * as lib from "../../src/index.js";
import * as operate from "../../src/operate.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { serveWithEvent } from "../queue/anchoring.js";
import { account, rpc } from "../support/chain.js";
import { create, FIRST_BUILD } from "../support/first-build.js";
import { scratchFolder } from "../support/process.js";
import { eventOf, finished } from "../swiss/support.js";

const { checkEvidence, formatEvidence, httpTape, readEvidence, verifyAgainstChain, verifyEvent, verifyTape } = lib;
const { deployBook, EventWriter, pairOnChain, publishOnChain, registerEvent, Sender } = operate;

describe("a RoundBook of the first build", () => {
  const file = scratchFolder();
  let deployed;

  before(async () => {
    const oracle = await deployLocalOracle(account);
    const address = await create(account, FIRST_BUILD.RoundBook, oracle.coordinator);
    deployed = await deployBook(account, { address, oracle });
  });

  async function expectVerified({ report, evidence }) {
    const read = readEvidence(formatEvidence(evidence));
    for (const each of [report, checkEvidence(read), await verifyAgainstChain(rpc, read)]) {
      expect([each.verdict, each.creations[0].status], each.reason).to.deep.equal(["verified", "genuine"]);
      expect(each.checks.map(({ detail }) => detail)).to.include("It is the RoundBook of drawproof 0.2.0.");
    }
  }

  it("takes a Swiss event through three rounds and its results, which verify", async () => {
    const [{ book, terms }, sender] = [deployed, await Sender.of(account)];
    let tournament = eventOf(9);
    const registration = { format: "swiss", version: 1, title: tournament.terms.title, eventsBefore: 0 };
    const event = await registerEvent(sender, book, registration);
    const writer = () => EventWriter.open(sender, book, event, terms);
    for (let round = 0; round < 3; round++)
      tournament = finished(lib.withRound(tournament, (await pairOnChain(await writer(), tournament)).pairing));
    await publishOnChain(await writer(), tournament);
    const verified = await verifyEvent(rpc, { address: book.address, event });
    expect(verified.report.event.roundReports).to.have.length(3);
    await expectVerified(verified);
  });

  it("anchors a queue, whose match verifies by its receipt", async () => {
    const queue = await serveWithEvent(file("queue.db"), account, deployed);
    try {
      await queue.anchor();
      const receipt = await queue.match("Ada", "Ben");
      await queue.anchor();
      await expectVerified(await verifyTape(httpTape(queue.url), { rpc, receipt }));
    } finally {
      await queue.stop();
    }
  });
});
