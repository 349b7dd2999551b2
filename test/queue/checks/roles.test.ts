import { expect } from "chai";
import { operationSchema } from "../../../src/queue/rules/operations.js";
import { isSignedBy } from "../../../src/queue/rules/receipt.js";
import { Tape } from "../../../src/queue/rules/tape.js";
import { checkEvidence, httpTape, verifyAgainstChain, verifyTape } from "../../../src/index.js";
import { deployBook } from "../../../src/operate.js";
import { Anchorer } from "../../../src/queue/service/anchorer.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { readChunk } from "../../../src/queue/checks/chunk.js";
import { account, ethers, networkHelpers, rpc } from "../../support/chain.js";
import { inProcess } from "../../support/in-process.js";
import { nodeAt } from "../../support/node-that.js";
import { scratchFolder } from "../../support/process.js";
import { newEvent, serveWithEvent, sourceOf } from "../anchoring.js";
import { serve, until } from "../serving.js";

const seal = (tape, at = 0) => tape.record({ op: "seal" }, at).sealed;
const resealed = (evidence) => ({ ...evidence, checksum: checksumOf(evidence) });

describe("a queue's verdict, against each role", () => {
  const file = scratchFolder();
  const command = inProcess("draw", () => ({ rpc }));
  let [deployed, queue, stranger, count] = [undefined, undefined, undefined, 0];

  const check = (query, source = httpTape(queue.url)) => verifyTape(source, { rpc, retries: 0, ...query });
  const verify = async (...args) => (await check(...args)).report;
  function expectVerdict({ verdict, reason }, expected, because) {
    expect(verdict, reason).to.equal(expected);
    if (because) expect(reason).to.match(because);
  }

  before(async () => {
    deployed = await deployBook(account);
    stranger = { ...account, address: (await ethers.getSigners())[5].address };
  });
  beforeEach(async () => (queue = await serveWithEvent(file(`${++count}.db`), account, deployed)));
  afterEach(() => queue.stop());

  describe("a player", () => {
    it("is not told `verified` of a match until an anchor covers it", async () => {
      await queue.anchor();
      const { receipt } = await queue.enqueue("Ada", 1000);
      await queue.anchor();
      expectVerdict(await verify({ receipt }), "incomplete", /still waits/);
      await queue.enqueue("Ben", 1000);
      await queue.service.tick();
      await queue.seal();

      const asked = [{ receipt: file("receipt.json", JSON.stringify(receipt)) }, { player: "Ada" }];
      const { evidence } = await check();
      for (const flags of asked) {
        const shown = await command("verify", undefined, { service: queue.url, ...flags });
        expect(shown).to.include({ verdict: "incomplete", exitCode: 3 });
        expect(shown.text)
          .to.match(/chunk 3, NOT ANCHORED +Matched/)
          .and.not.include("VERIFIED");
      }
      for (const options of [{ receipt }, { player: "Ada" }]) {
        expectVerdict(checkEvidence(evidence, "file", options), "incomplete", /chunk 3/);
        expectVerdict(await verifyAgainstChain(rpc, evidence, options), "incomplete", /chunk 3/);
      }
      expectVerdict(await verify(), "verified");

      await queue.anchor();
      for (const flags of asked)
        expect(await command("verify", undefined, { service: queue.url, ...flags })).to.include({
          verdict: "verified",
          exitCode: 0,
        });
      expectVerdict(await verify({ receipt, chunks: [2, 2] }), "incomplete", /still waits/);
    });

    it("has a receipt verified up to its own match, though a later one is not anchored", async () => {
      const receipt = await queue.match("Ada", "Ben");
      await queue.anchor();
      await queue.match("Ada", "Cy");
      await queue.seal();
      expectVerdict(await verify({ receipt, chunks: [1, 2] }), "verified");
    });

    it("is told that the tape is unanchored, also with a receipt", async () => {
      const receipt = await queue.match("Ada", "Ben");
      await queue.seal();
      for (const query of [{ receipt }, { player: "Ada" }])
        expectVerdict(await verify(query), "incomplete", /UNANCHORED/);
    });

    it("accuses nobody with a receipt of another queue, or of a chunk that is earlier or still open", async () => {
      const early = await queue.match("Ada", "Ben");
      await queue.anchor();
      await queue.anchor();
      const late = await queue.match("Cy", "Dee");
      const other = await serve(file("other.db"));
      const { receipt: foreign } = await other.enqueue("Ada", 1000).finally(other.stop);
      expectVerdict(await verify({ receipt: foreign }), "incomplete", /Ask the operator for that tape/);
      expectVerdict(await verify({ receipt: early, chunks: [2, 2] }), "incomplete", /not among these/);
      expectVerdict(await verify({ receipt: late }), "incomplete", /not published yet/);
    });
  });

  describe("the operator", () => {
    it("cannot start a chunk from an invented state, though empty chunks hide the break", async () => {
      await queue.anchor();
      await queue.seal();
      const chunks = await queue.published();
      const forged = await queue.fork({ ticks: 77, tickets: [{ player: "plant", rating: 1, since: 0 }] });
      const later = [seal(forged), seal(forged), seal(forged)];
      await queue.commit(later.at(-1));
      chunks.push(...later.map(({ text }) => text));

      const { report, evidence } = await check({ chunks: [5, 5] }, sourceOf(chunks, queue.place));
      expectVerdict(report, "mismatch", /^Chunk 3 does not lead from the state before it/);
      expectVerdict(checkEvidence(evidence), "mismatch");
      const withheld = { ...sourceOf(chunks, queue.place, 4), index: sourceOf(chunks, queue.place).index };
      expectVerdict(await verify({ chunks: [5, 5] }, withheld), "incomplete", /does not publish chunk 3/);
      // Chunks that are said to be deleted cannot be asked for, so the report names what it took as given.
      const { cannotProve } = await verify({ chunks: [5, 5] }, sourceOf(chunks, queue.place, 4));
      expect(cannotProve.join()).to.include("the state which chunk 5 starts from");
    });

    it("cannot go back to an earlier word in the state that the published chunks start from", async () => {
      const words = [];
      queue.service.replica.on("applied", (operation) => operation.op === "word" && words.push(operation));
      for (let anchors = 0; anchors < 3; anchors++) await queue.anchor();
      await queue.seal();
      await queue.seal();
      const forged = await queue.fork({ round: 1, word: words[0].word });
      for (const operation of [{ op: "tick" }, ...words.slice(1)]) forged.record(operation, 0);
      const sealed = seal(forged);
      await queue.commit(sealed);
      const source = sourceOf([...(await queue.published()), sealed.text], queue.place, sealed.chunk);
      expectVerdict(await verify({}, source), "mismatch", /starts with word 1, though word 2 had come/);
    });

    it("cannot use a word twice", async () => {
      await queue.anchor();
      await queue.seal();
      const { word } = queue.service.replica.machine.head;
      const { round } = await queue.commit(await queue.sealed());
      await queue.service.perform({ op: "word", round, word });
      await queue.anchor();
      expectVerdict(await verify(), "mismatch", /The word is \d+ by the tape/);
    });

    it("has the matches named that were formed before any word", async () => {
      await queue.match("Ada", "Ben");
      await queue.anchor();
      await queue.match("Cy", "Dee");
      await queue.anchor();
      expect((await verify()).cannotProve.join()).to.include("1 match formed before the queue's first word");
      expect((await verify({ chunks: [2, 2] })).cannotProve.join()).not.to.include("first word");
    });

    it("cannot anchor a second tape of the queue in a second event, nor hide that in a file", async () => {
      await queue.anchor();
      const second = await newEvent(account, deployed, queue.id).then(async (event) => {
        expectVerdict(await verify(), "verified");
        const tape = new Tape(readChunk((await queue.published())[0]).start);
        tape.record({ op: "anchor", place: event.place }, 0);
        const sealed = seal(tape);
        await event.commit(sealed);
        return sourceOf([sealed.text], event.place);
      });
      for (const source of [undefined, second]) expectVerdict(await verify({}, source), "incomplete", /another tape/);
      const { evidence } = await check();
      const hiding = resealed({ ...evidence, anchors: { ...evidence.anchors, otherEvents: [], otherEventCount: 0 } });
      expectVerdict(await verifyAgainstChain(rpc, hiding), "incomplete", /another tape/);
    });

    it("cannot show a player a tape in another book or event than their receipt names", async () => {
      await queue.anchor();
      const receipt = await queue.match("Ada", "Ben");
      await queue.anchor();
      expect(receipt.anchor).to.deep.equal(queue.place);
      expect(isSignedBy({ ...receipt, anchor: null }, queue.service.replica.machine.head.signer)).to.equal(false);

      // The same tape, anchored in a book that no verifier would think of looking at.
      const event = await newEvent(stranger, await deployBook(stranger), queue.id);
      const chunks = await queue.published();
      const tape = new Tape(readChunk(chunks[0]).start);
      const moved = [];
      for (const entry of chunks.flatMap((text) => JSON.parse(text).entries)) {
        if (entry.op === "word") continue;
        const { sealed } = tape.record(operationSchema.parse({ ...entry, place: event.place }), entry.at);
        if (sealed) tape.record(await event.commit((moved.push(sealed.text), sealed)), entry.at);
      }
      const source = sourceOf(moved, event.place);
      expectVerdict(await verify({}, source), "verified");
      expectVerdict(await verify({ receipt }, source), "mismatch", /signed that its tape is anchored in event \d+ of/);
    });

    it("cannot sign a receipt that leaves its book out, or that claims a jump of the clock", async () => {
      await queue.anchor();
      const honest = await queue.match("Ada", "Ben");
      await queue.anchor();
      for (const lie of [{ anchor: null }, { setBack: 1 }]) {
        const receipt = queue.service.identity.receiptFor(honest.ticket, { ...honest, ...lie });
        expectVerdict(await verify({ receipt }), "mismatch", /signed for another anchor, clock or version/);
      }
    });

    it("cannot withhold chunks behind a jump, nor hide the wait that a jump adds", async () => {
      await queue.service.perform({ op: "anchor", place: queue.place });
      const word = await queue.commit(await queue.seal());
      const tape = await queue.fork({});
      const now = tape.machine.head.clock;
      tape.record(word, now, { jump: -400_000 });
      const second = seal(tape);
      const chunks = [...(await queue.published()), second.text];
      tape.record(await queue.commit(second), now);
      const report = await verify({}, sourceOf(chunks, queue.place));
      expect(report.tape.changes.at(-1).detail).to.include("400.0 s since the entry before count as waiting");
      await queue.commit(seal(tape));
      expectVerdict(await verify({}, sourceOf(chunks, queue.place)), "incomplete", /does not publish/);
    });

    it("cannot borrow the anchors of another queue's event", async () => {
      const event = await newEvent(account, deployed, "0".repeat(24));
      await queue.service.perform({ op: "anchor", place: event.place });
      await queue.seal();
      await event.commit(await queue.sealed());
      expectVerdict(await verify(), "mismatch", /by the event's title/);
    });

    it("is not accused for chunks from before it began to anchor", async () => {
      const receipt = await queue.match("Ada", "Ben");
      await queue.seal();
      await queue.service.perform({ op: "anchor", place: queue.place });
      expectVerdict(await verify({ receipt }), "incomplete", /UNANCHORED/);
      await queue.anchor();
      expectVerdict(await verify({ receipt }), "verified");
    });

    it("is not accused for a restart without anchoring, whose matches lie outside the verdict", async () => {
      await queue.anchor();
      await queue.stop();
      queue = await serve(file(`${count}.db`));
      const [{ receipt }] = await queue.service.enqueue(["Ada", "Ben"].map((player) => ({ player, rating: 1 })));
      await queue.service.tick();
      await queue.seal();
      expect(await verify()).to.nested.include({ verdict: "verified", "tape.anchoredThrough": 1 });
      expectVerdict(await verify({ receipt }), "incomplete", /anchored yet/);
    });
  });

  describe("whoever serves the tape", () => {
    let chunks;
    beforeEach(async () => {
      for (const wave of [1, 2, 3]) await queue.match(`a${wave}`, `b${wave}`).then(queue.anchor);
      chunks = await queue.published();
    });

    it("cannot drop, reorder or cut chunks, or pass one off as another", async () => {
      const [one, two, three] = chunks;
      for (const [served, query] of [
        [[one, three]],
        [[one, three, two]],
        [[one, two]],
        [[one, two, three.slice(0, -20)]],
        [[one, one, two, three], { chunks: [4, 4] }],
      ])
        expectVerdict(await verify(query, sourceOf(served, queue.place)), "incomplete");
    });

    it("cannot have an honest tape held against another event, by its index", async () => {
      const other = await newEvent(account, deployed, "another");
      await other.commit({ chunk: 1, hash: ethers.ZeroHash });
      for (const place of [other.place, null]) expectVerdict(await verify({}, sourceOf(chunks, place)), "verified");
    });

    it("may go on anchoring while the tape is read", async () => {
      const source = httpTape(queue.url);
      const index = () => source.index().finally(() => queue.anchor().then(queue.anchor).then(queue.anchor));
      expect(await verify({}, { ...source, index })).to.nested.include({
        verdict: "verified",
        "tape.anchoredThrough": 4,
      });
    });
  });

  it("a node that lags, by however much, accuses nobody", async () => {
    const before = (await ethers.provider.getBlockNumber()) - 1;
    await queue.anchor();
    const receipt = await queue.match("Ada", "Ben");
    await queue.anchor();
    const anchoredIn = Number((await deployed.book.contract.eventOf(queue.place.event)).writtenIn);
    for (const block of [0, ...Array.from({ length: anchoredIn - before }, (_, index) => before + index)])
      expectVerdict(await verify({ receipt, rpc: nodeAt(rpc, block) }), "incomplete");
    // Its word has not come, as when the subscription's owner starves it, and the anchor binds all the same.
    expectVerdict(await verify({ receipt, rpc: nodeAt(rpc, anchoredIn) }), "verified");
  });

  describe("a stranger", () => {
    const register = (title) =>
      ethers
        .getSigner(stranger.address)
        .then((signer) =>
          deployed.book.contract
            .connect(signer)
            .register(`0x${Buffer.from("queue").toString("hex").padEnd(32, "0")}`, 1, title),
        );

    it("changes nothing by registering the queue's id in the same book", async () => {
      await queue.anchor();
      await register(queue.id);
      await queue.anchor();
      expectVerdict(await verify(), "verified");
    });

    it("does not become the tape's anchor by taking its event's number in a reorganisation", async () => {
      const { service } = queue;
      const snapshot = await networkHelpers.takeSnapshot();
      let [final, looks, pause] = [await ethers.provider.getBlockNumber(), 0, undefined];
      // As a public chain's node, whose final block stays behind until the test lets it follow.
      const node = {
        async request({ method, params }) {
          if (method === "web3_clientVersion" && final !== undefined) return "Geth";
          if (params?.[0] !== "finalized" || final === undefined) return rpc.request({ method, params });
          const block = await rpc.request({ method, params: [ethers.toQuantity(final), false] });
          looks++;
          await pause;
          return block;
        },
      };
      let resume;
      pause = new Promise((resolve) => (resume = resolve));
      const recorded = async () => ({ book: deployed.book.address, terms: deployed.terms });
      new Anchorer(service, { everyMs: 10, account: async () => ({ ...account, rpc: node }), recorded }).start();
      await until(() => looks > 0 || service.replica.machine.head.anchor, "the registration");
      await snapshot.restore();
      await register("taken");
      final = undefined;
      resume();
      expect(service.replica.machine.head.anchor).to.equal(null);
      await until(() => service.replica.machine.head.round > 0, "the first word");
      expectVerdict(await verify(), "verified");
    });
  });
});
