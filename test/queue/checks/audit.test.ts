import { expect } from "chai";
import Database from "libsql";
import { readFileSync } from "node:fs";
import { encodeAnchor, hashOfText, Tape } from "../../../src/queue/rules/tape.js";
import {
  checkEvidence,
  engineFor,
  formatEvidence,
  httpTape,
  parseReceipt,
  readEvidence,
  verifyAgainstChain,
  verifyTape,
} from "../../../src/index.js";
import { deployBook, EventWriter, Sender } from "../../../src/operate.js";
import { Anchorer } from "../../../src/queue/service/anchorer.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { readChunk, replayChunk } from "../../../src/queue/checks/chunk.js";
import { account, networkHelpers, rpc } from "../../support/chain.js";
import { scratchFolder } from "../../support/process.js";
import { sourceOf } from "../anchoring.js";
import { serve, until } from "../serving.js";

const sample = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), "utf8");

/** The tape written again with other operations, as an operator who cheats with care would. */
function rewritten(chunks, change) {
  const tape = new Tape(readChunk(chunks[0]).start);
  const operations = chunks.flatMap((text) => JSON.parse(text).entries).flatMap(change);
  return operations.flatMap(
    // eslint-disable-next-line @typescript-eslint/no-unused-vars
    ({ at, tick, matches, timedOut, refused, ...operation }) => tape.record(operation, at).sealed?.text ?? [],
  );
}

describe("auditing a queue", () => {
  const file = scratchFolder();
  let book, terms, queue, receipt, honest, anchor;
  const verify = async (chunks, query) =>
    (await verifyTape(sourceOf(chunks, anchor), { rpc, retries: 0, ...query })).report;

  function anchored({ service }, node = rpc) {
    new Anchorer(service, {
      everyMs: 10,
      account: async () => ({ ...account, rpc: node }),
      recorded: async () => ({ book: book.address, terms }),
    }).start();
  }

  before(async () => {
    ({ book, terms } = await deployBook(account));
    queue = await serve(file("honest.db"));
    const ops = [];
    queue.service.replica.on("applied", ({ op }) => ops.push(op));
    // A seal may fall within a wave. Only a word straight after its seal leaves the anchorer nothing to do.
    const settled = () => until(() => ops.slice(-2).join() === "seal,word", "the anchor's word");
    anchored(queue);
    await settled();
    for (const wave of [1, 2, 3]) {
      const tickets = [..."abcde"].map((player) => ({ player: player + wave, rating: 1000 }));
      const [first] = await queue.service.enqueue(tickets);
      if (wave === 2) receipt = first.receipt;
      await queue.service.tick();
      await queue.call("DELETE", "/v1/tickets/nobody");
      await settled();
    }
    ({ anchor } = await httpTape(queue.url).index());
    await queue.stop();
    queue = await serve(file("honest.db"));
    honest = (await verifyTape(httpTape(queue.url))).evidence.chunks;
  });
  after(() => queue.stop());

  it("replays the published tape to the same matches, against its anchors, from the service and from a file", async () => {
    const { report, evidence } = await verifyTape(httpTape(queue.url), { rpc, player: "a2" });
    expect([report.verdict, report.reason, report.tape.matches, report.tape.ticks]).to.deep.equal([
      "verified",
      null,
      7,
      3,
    ]);
    expect(report.tape.player.notes[0].detail).to.equal("Queued with the rating 1000.");
    expect(report.event.roundReports.length).to.be.above(3);
    const saved = readEvidence(formatEvidence(evidence));
    expect([checkEvidence(saved).verdict, (await verifyAgainstChain(rpc, saved)).verdict]).to.deep.equal([
      "verified",
      "verified",
    ]);
  });

  it("verifies one chunk alone, and finds a receipt's ticket in it", async () => {
    const report = await verify(honest, { receipt: parseReceipt(JSON.stringify({ receipt })) });
    expect([report.verdict, report.tape.firstChunk]).to.deep.equal(["verified", receipt.chunk]);
    expect(report.checks.find(({ name }) => name === "receipt").status).to.equal("passed");
    expect(report.tape.lastChunk).to.be.below(honest.length);
  });

  it("is incomplete without a node, with a chunk withheld, and for a receipt that was altered", async () => {
    expect((await verify(honest, { rpc: undefined })).reason).to.include("anchors were not read");
    expect((await verify(honest.slice(0, 2))).reason).to.include("which the service does not publish");
    expect(await verify(honest, { receipt: { ...receipt, ticket: { ...receipt.ticket, rating: 1 } } })).to.include({
      verdict: "incomplete",
    });
  });

  it("exposes a match that the rules do not give, and a state that the entries do not lead to", async () => {
    const swapped = honest.map((text) =>
      text.replace(/"matches":\[\["(\w+)","(\w+)"\],\["(\w+)"/, '"matches":[["$1","$3"],["$2"'),
    );
    expect((await verify(swapped)).reason).to.match(
      /^In chunk \d, entry \d+ \(tick\): match 1 is .* on the tape, and .* by the replay/,
    );
    const restated = honest.with(
      1,
      honest[1].replace(/(?<="after":"0x)./, (digit) => (digit === "f" ? "0" : "f")),
    );
    expect((await verify(restated)).reason).to.include("does not lead from the state before it");
  });

  it("exposes a tape that was rewritten whole: by its anchors, and by the receipt of a ticket that it leaves out", async () => {
    expect(rewritten(honest, (entry) => [entry])).to.deep.equal(honest);
    const without = rewritten(honest, (entry) => [
      entry.op === "enqueue" ? { ...entry, tickets: entry.tickets.filter(({ player }) => player !== "a2") } : entry,
    ]);
    expect((await verify(without)).reason).to.match(/^Anchor \d: The hash of chunk \d is 0x\w+ by its anchor/);
    expect((await verify(without, { receipt, rpc: undefined })).reason).to.match(
      /^The ticket was left off the tape: the queue signed that a2/,
    );
  });

  for (const [what, wordOf, reason] of [
    ["a word of the operator's own", () => [{ op: "word", word: "7" }], /The word is 7 by the tape/],
    ["a word that was passed over", () => [], /ends with word \d, though word \d had come/],
  ]) {
    it(`exposes ${what}, though the tape is anchored with it`, async () => {
      const snapshot = await networkHelpers.takeSnapshot();
      const open = async () => EventWriter.open(await Sender.of(account), book, anchor.event, terms);
      const tape = new Tape(readChunk(honest[0]).start);
      for (const text of honest) replayChunk(tape, readChunk(text), () => {});
      const chunks = [...honest];
      async function anchorNext(operations) {
        for (const operation of operations)
          tape.record({ op: operation.op, round: tape.machine.head.round + 1, word: operation.word }, 0);
        const { text } = tape.record({ op: "seal" }, 0).sealed;
        const writer = await open();
        await writer.commit(encodeAnchor({ chunk: chunks.push(text), hash: hashOfText(text) }));
        await writer.awaitWord();
      }
      await anchorNext([]);
      expect((await verify(chunks)).verdict).to.equal("verified");
      await anchorNext(wordOf());
      expect((await verify(chunks)).reason).to.match(reason);
      await snapshot.restore();
    });
  }

  describe("for a ticket that waits across chunks and anchors", () => {
    let snapshot, own;
    const open = async () => EventWriter.open(await Sender.of(account), book, anchor.event, terms);
    const published = async () => (await verifyTape(httpTape(own.url))).evidence.chunks;
    const commit = async (sealed) => {
      const writer = await open();
      await writer.commit(encodeAnchor(sealed));
      await writer.awaitWord();
    };
    const takeWord = async () => {
      const word = String(await (await open()).word());
      await own.service.perform({ op: "word", round: own.service.replica.machine.head.round + 1, word });
    };

    beforeEach(async function () {
      snapshot = await networkHelpers.takeSnapshot();
      const copy = file(`${hashOfText(this.currentTest.title)}.db`);
      const database = new Database(file("honest.db"));
      database.exec(`VACUUM INTO '${copy}'`);
      database.close();
      own = await serve(copy);
    });
    afterEach(() => own.stop().then(() => snapshot.restore()));

    it("finds the anchor of a chunk that was sealed while a word was on its way", async () => {
      await commit(await own.seal());
      const { receipt } = await own.enqueue("late", 5000);
      await own.call("DELETE", "/v1/tickets/late");
      await own.seal();
      await takeWord();
      await commit(await own.seal());
      for (const query of [{ receipt }, { chunks: [receipt.chunk, receipt.chunk] }]) {
        const { report, evidence } = await verifyTape(httpTape(own.url), { rpc, ...query });
        expect([report.verdict, report.reason]).to.deep.equal(["verified", null]);
        expect((await verifyAgainstChain(rpc, evidence)).verdict).to.equal("verified");
      }
    });

    it("follows a receipt to its match", async () => {
      const { receipt } = await own.enqueue("patient", 5000);
      await commit(await own.seal());
      await takeWord();
      await own.enqueue("rival", 5000);
      await own.service.tick();
      await commit(await own.seal());
      const report = await verify(await published(), { receipt });
      expect([report.verdict, report.tape.anchoredThrough]).to.deep.equal(["verified", receipt.chunk + 1]);
      expect(report.tape.player.notes.at(-1).detail).to.include("with rival");
    });

    it("exposes a ticket that is dropped between two chunks", async () => {
      const { receipt } = await own.enqueue("victim", 5000);
      await commit(await own.seal());
      const forged = new Tape({
        ...(await own.sealed()),
        state: { ...own.service.replica.machine.state(), tickets: [] },
      });
      const { text } = forged.record({ op: "seal" }, 0).sealed;
      expect((await verify([...(await published()), text], { receipt })).verdict).to.equal("mismatch");
    });
  });

  it("exposes a word that a chunk starts with before any anchor", async () => {
    const { start } = readChunk(honest[0]);
    const { text } = new Tape({ ...start, chunk: 1, state: { ...start.state, word: "7" } }).record(
      { op: "seal" },
      0,
    ).sealed;
    expect((await verify([honest[0], text], { chunks: [2, 2], rpc: undefined })).reason).to.include(
      "no anchor brought",
    );
  });

  it("matches while the chain hangs, and says that it is unanchored", async () => {
    const alone = await serve(file("alone.db"), { tickMs: 10 });
    let release;
    const hanging = new Promise((_, reject) => (release = reject));
    anchored(alone, { request: () => hanging });
    await Promise.all([alone.enqueue("a", 1), alone.enqueue("b", 1)]);
    await until(async () => (await alone.call("GET", "/v1/tickets/a")).latest);
    release(new Error("no node"));
    await until(async () => (await alone.call("GET", "/health")).problems.length > 0);
    expect(await alone.call("GET", "/health")).to.nested.include({
      status: 200,
      anchored: false,
      "problems[0].duty": "anchor",
    });
    await alone.seal();
    const { report } = await verifyTape(httpTape(alone.url), { rpc });
    await alone.stop();
    expect([report.verdict, report.tape.matches]).to.deep.equal(["incomplete", 1]);
    expect(report.reason).to.include("UNANCHORED");
  });

  it("asks for an upgrade at a tape of a later version, and accuses nobody", () => {
    const evidence = readEvidence(sample("evidence-v3-queue.json"));
    const later = { ...evidence, chunks: evidence.chunks.map((text) => text.replace('"version":1', '"version":99')) };
    const { verdict, reason } = checkEvidence({ ...later, checksum: checksumOf(later) });
    expect([verdict, reason.includes("Upgrade drawproof")]).to.deep.equal(["incomplete", true]);
  });

  it("still verifies the sample of version 3, with every system on its tape, and no edit of a chunk", async () => {
    const evidence = readEvidence(sample("evidence-v3-queue.json"));
    const options = { engine: await engineFor(evidence), receipt: parseReceipt(sample("receipt-v1.json")) };
    const { verdict, tape } = checkEvidence(evidence, "file", options);
    expect([verdict, tape.matches + tape.timedOut]).to.deep.equal(["verified", 24]);
    expect(checkEvidence(evidence).reason).to.include("Lua policy");
    for (const [index, text] of evidence.chunks.slice(0, tape.anchoredThrough).entries()) {
      for (const edit of [`${text} `, text.replace(/"at":\d/, '"at":9')]) {
        const forged = { ...evidence, chunks: evidence.chunks.with(index, edit) };
        expect(checkEvidence({ ...forged, checksum: checksumOf(forged) }, "file", options).verdict).to.equal(
          "mismatch",
        );
      }
    }
  });
});
