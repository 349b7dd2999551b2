import { expect } from "chai";
import { readFileSync } from "node:fs";
import { checkEvidence, engineFor, parseReceipt, verify, verifyEvent, withRound } from "../../src/index.js";
import { pairOnChain, publishOnChain, workOnBattles } from "../../src/operate.js";
import { encodeRecord } from "../../src/swiss/rules/record.js";
import { setUpArena } from "../battles/support.js";
import { range, rpc } from "../support/chain.js";
import { nodeThat } from "../support/node-that.js";
import { openEvent } from "../support/subjects.js";
import { eventOf, finished } from "../swiss/support.js";
import { fileOnPage, forgery, onPage, sample } from "./verdicts.js";

const LOCAL = ", but not with Chainlink";

describe("the page's headline for what is under way", () => {
  const said = ({ headline, isUnfinished }) => [headline, isUnfinished];

  it("follows a day from its lock to its last battle", async () => {
    const ring = await setUpArena({ venues: 3, players: range(1, 4) });
    await ring.enroll(range(5, 2), 1);
    const read = (node = rpc) => verify(node, { address: ring.stadium.target, day: 1n, retries: 0 });
    const now = async (node) => onPage((await read(node)).report);
    expect(said(await now())).to.deep.equal(["Cannot tell yet", true]);

    await ring.stadium.lock();
    const waits = ["Cannot tell yet. The draw is under way", true];
    expect(said(await now())).to.deep.equal(waits);
    const day = await ring.request({ locked: true });
    // The third venue is empty, and its passing says nothing for the others.
    await ring.finish(day, 2);
    await ring.answer(day, 0);
    expect(said(await now())).to.deep.equal(waits);
    await ring.finish(day, 0);
    expect(said(await now())).to.deep.equal([`1 of 2 draws is verified${LOCAL}. The other is under way`, true]);
    await ring.answer(day, 1);
    await ring.finish(day, 1);

    const battles = (proviso) => `Your draw is verified${proviso}. Battles are under way`;
    expect(said(await now())).to.deep.equal([battles(LOCAL), true]);
    await ring.arena.begin(day);
    const { report, evidence } = await read();
    expect(report.verdict).to.equal("incomplete");
    expect(onPage(report).meaning).to.match(/got the same matches\.$/);
    expect(onPage({ ...report, oracle: "chainlink" }).headline).to.equal(battles(""));
    expect(onPage(report, { nodeIsFromLink: true }).headline).to.equal(battles(", if the link's node is honest"));
    expect(said(fileOnPage(evidence))).to.deep.equal([battles(", as far as a file can show"), false]);
    // Neither a gap in the draw nor one that is checked after the battles hides behind them.
    expect((await now(nodeThat(rpc, "eth_getLogs", () => []))).headline).to.equal("Cannot tell yet");
    expect(fileOnPage({ ...evidence, finalizedBlock: 1 })).to.include({
      headline: "Cannot tell yet",
      code: "file.damaged",
    });

    await ring.move();
    await ring.arena.requestWord(day);
    expect(said(await now())).to.deep.equal([battles(LOCAL), true]);
    await workOnBattles(ring.session);
    expect(said(await now())).to.deep.equal([`Verified${LOCAL}`, false]);
  });

  it("follows a Swiss event from its registration to its last result", async () => {
    const { book, event, writer } = await openEvent({ format: "swiss", version: 1, title: "League" });
    const now = async () => said(onPage((await verifyEvent(rpc, { address: book.address, event })).report));
    expect(await now()).to.deep.equal(["Cannot tell yet. The draw is under way", true]);

    let tournament = eventOf(4, { title: "League", plannedRounds: 2 });
    for (const headline of ["Cannot tell yet. Round 1", `Round 1 is verified${LOCAL}. Round 2`]) {
      await (await writer()).commit(Buffer.from(encodeRecord(tournament)));
      expect(await now()).to.deep.equal([`${headline} is being drawn`, true]);
      tournament = finished(withRound(tournament, (await pairOnChain(await writer(), tournament)).pairing));
      expect(await now()).to.deep.equal([`Verified${LOCAL}`, true]);
    }
    await publishOnChain(await writer(), tournament);
    expect(await now()).to.deep.equal([`Verified${LOCAL}`, false]);
  });

  it("says how far a tape is anchored", async () => {
    const whole = sample("v3-queue");
    const options = { engine: await engineFor(whole) };
    const { anchoredThrough, lastChunk } = checkEvidence(whole, "file", options).tape;
    expect(anchoredThrough).to.be.below(lastChunk);
    expect(fileOnPage(whole, options).headline).to.equal(
      `Verified up to chunk ${anchoredThrough}, as far as a file can show. The rest waits for an anchor`,
    );
  });

  it("cannot tell yet of a receipt whose chunk is not published, and does not call its player absent", async () => {
    const receipt = parseReceipt(readFileSync("test/samples/receipt-v2.json", "utf8"));
    const earlier = forgery("v5-tape-rules-2", ({ chunks }) => chunks.pop());
    const page = fileOnPage(earlier, { receipt, engine: await engineFor(earlier) });
    expect(page.headline).to.equal("Cannot tell yet");
    expect(page.sections[0].checks.find(({ name }) => name === "receipt")).to.include({
      code: "receipt.under-way",
      sentence: "Chunk 8 is not published yet.",
    });
    expect(page.cautions.map(({ code }) => code)).not.to.include("player-not-found");
  });
});
