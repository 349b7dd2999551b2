import { expect } from "chai";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { checkEvidence, httpTape, parseReceipt, readEvidence, verifyTape } from "../../../src/index.js";
import { readChunk, replayChunk } from "../../../src/queue/checks/chunk.js";
import { Tape } from "../../../src/queue/rules/tape.js";
import { SqliteStore } from "../../../src/queue/service/store/sqlite.js";
import { failureOf } from "../../support/process.js";
import { allOutcomes, replayed, services, spawnService } from "../serving.js";

describe("a queue of an earlier version", () => {
  const { start, file } = services();
  let copies = 0;
  const sample = (version) =>
    file(`copy-${++copies}.db`, gunzipSync(readFileSync(`test/samples/queue-v${version}.db.gz`)));
  const chunksOf = async ({ url }) => (await verifyTape(httpTape(url))).evidence.chunks;

  it("opens whole, with its unsealed operations, and its tape records where the rules change", async () => {
    const queue = await start({}, sample(1));
    expect(await queue.call("GET", "/v1/tickets/late")).to.nested.include({ queued: true, "ticket.metadata": "kept" });
    expect(await allOutcomes(queue)).to.have.length(24);
    expect(await queue.call("GET", "/v1/queue")).to.nested.include({ rules: 2, "settings.bestWeight": 0 });
    await queue.call("PATCH", "/v1/settings", { bestWeight: 0.5 });
    await queue.service.tick();
    const { tape } = await replayed(queue);
    const change = tape.changes.find(({ detail }) => detail === "Moved to version 2 of the rules.");
    const versions = (await chunksOf(queue)).map((text) => JSON.parse(text).version);
    expect([versions.lastIndexOf(1) + 2, versions.indexOf(2) + 1]).to.deep.equal([change.chunk, change.chunk]);
    for (const chunk of [change.chunk, change.chunk + 1]) await replayed(queue, { chunks: [chunk, chunk] });
  });

  it("has a tape that verifies across the change, with the starved players served after it", () => {
    const textOf = (name) => readFileSync(`test/samples/${name}.json`, "utf8");
    const [evidence, receipt] = [readEvidence(textOf("evidence-v5-tape-rules-2")), parseReceipt(textOf("receipt-v2"))];
    const ticks = [];
    const onStep = ({ effect: { result } }) => result && ticks.push(result.matches[0].sides.flat().sort().join());
    expect(checkEvidence(evidence, "file", { receipt, onStep }).verdict).to.equal("verified");
    expect(evidence.chunks.map((text) => JSON.parse(text).version).join("")).to.equal("11112222");
    expect(ticks).to.deep.equal(["a1,a2,b1,b2", "Old1,Old2,c1,c2", "Di"]);
  });

  it("opens whole under version 2 as well, with a tick that was not sealed", async () => {
    const queue = await start({}, sample(2));
    expect(await queue.call("GET", "/v1/tickets/late")).to.nested.include({ queued: true, "ticket.metadata": "kept" });
    expect(await queue.call("GET", "/v1/backfills/lobby")).to.include({ fills: 1, emptySeats: 1 });
    expect([(await allOutcomes(queue)).length, (await replayed(queue)).tape.matches]).to.deep.equal([2, 2]);
  });

  it("is moved once by two replicas that start together, and once for all", async () => {
    const database = sample(1);
    const [one, other] = await Promise.all([start({}, database), start({}, database)]);
    await other.stop();
    const again = await start({}, database);
    expect(again.events.map(({ event }) => event)).not.to.include("upgraded");
    expect((await replayed(one)).tape.changes.filter(({ detail }) => detail.startsWith("Moved"))).to.have.length(1);
  });

  it("is left under its rules by a start that fails", async () => {
    const database = sample(1);
    expect((await failureOf(start({ settings: { size: 5, sides: 2 } }, database))).message).to.include("equal sides");
    const store = new SqliteStore(database);
    expect(JSON.stringify(await store.read(0, 1_000))).not.to.include("Upgrade");
    expect(JSON.parse(await store.get("queue")).version).to.equal(1);
    store.close();
  });

  it("takes a ticket, and no tick, that a replica of release 0.2.0 writes before it has stopped", async () => {
    const queue = await start({}, sample(1));
    const { ticks } = await queue.call("GET", "/v1/queue");
    await queue.service.store.append(['{"op":"enqueue","tickets":[{"player":"last","rating":1}]}', '{"op":"tick"}']);
    expect(await queue.call("GET", "/v1/tickets/last")).to.include({ queued: true });
    expect(await queue.call("GET", "/v1/queue")).to.include({ ticks });
    await replayed(queue);
  });

  it("cannot use on its tape what only the later rules have", async () => {
    const [first] = (await chunksOf(await start({}, sample(1)))).map(readChunk);
    for (const [operation, circumstances] of [
      [{ op: "begin" }],
      [{ op: "settings", change: { bestWeight: 1 } }],
      [{ op: "tick" }, { jump: 5_000 }],
    ]) {
      const forged = new Tape(first.start);
      forged.record(operation, 9_000, circumstances);
      const chunk = readChunk(forged.record({ op: "seal" }, 0).sealed.text);
      expect(() => replayChunk(new Tape(first.start), chunk, () => {})).to.throw("no operation that can stand there");
    }
  });

  it("stops this release, which says why, when a later one changes the rules", async () => {
    const database = file("later.db");
    const running = await spawnService(["--db", database]);
    const store = new SqliteStore(database);
    await store.append(['{"op":"seal"}', '{"op":"upgrade","version":3}']);
    store.close();
    expect((await running.exit)[0]).to.equal(3);
    expect(running.events.find(({ event }) => event === "outdated").detail).to.match(/version 3 of the rules.*Upgrade/);
    expect((await failureOf(start({}, database))).message).to.include("version 3 of the rules");
  });
});
