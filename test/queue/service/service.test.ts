import { expect } from "chai";
import Database from "libsql";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { readPolicy } from "../../../src/queue/files/policy.js";
import { isSignedBy } from "../../../src/queue/rules/receipt.js";
import { httpTape, verifyTape } from "../../../src/index.js";
import { History } from "../../../src/queue/service/history.js";
import { accessFor } from "../../../src/chain/access.js";
import { outcomesAfter } from "../../../src/queue/service/http/feed.js";
import { SqliteStore } from "../../../src/queue/service/store/sqlite.js";
import { drawproof } from "../../support/process.js";
import { allOutcomes, clientOf, replayed, services, until } from "../serving.js";

describe("the queue's service", () => {
  const { start, file } = services();

  it("has every operation, with a clear outcome for a player who is not queued", async () => {
    const { call, enqueue, database } = await start();
    const route = `/v1/tickets/${encodeURIComponent("a/é?")}`;
    const first = await enqueue("a/é?", 1000, { metadata: { deck: 7 } });
    expect(await enqueue("a/é?", 1050, { metadata: { deck: 8 } })).to.nested.include({
      replaced: true,
      "ticket.since": first.ticket.since,
    });
    expect(isSignedBy(first.receipt, (await call("GET", "/v1/tape")).signer)).to.equal(true);
    expect(await call("PUT", `${route}/rating`, { rating: 1100 })).to.include({ status: 200 });
    expect(await call("GET", `${route}/rating`)).to.include({ rating: 1100 });
    await Promise.all([enqueue("b", 1200), enqueue("c", 9000)]);
    expect(await call("GET", "/v1/queue")).to.include({ size: 3 });
    expect(await call("DELETE", "/v1/tickets/c")).to.include({ dequeued: true });

    const [match] = (await call("POST", "/v1/ticks")).matches;
    expect(match.tickets[0].metadata).to.deep.equal({ deck: 8 });
    expect(await call("GET", route)).to.nested.include({ queued: false, "latest.match.id": match.id });
    expect((await call("GET", `/v1/matches/${match.id}`)).match).to.deep.equal(match);
    for (const request of [
      ["DELETE", route],
      ["GET", `${route}/rating`],
      ["PUT", `${route}/rating`, { rating: 1 }],
    ])
      expect(await call(...request)).to.nested.include({ status: 404, "error.code": "not queued" });
    expect(statSync(database).mode & 0o077).to.equal(0);
  });

  it("puts no setting onto the tape that the verifier would refuse, such as a policy file caught empty", async () => {
    const { service, seal, url } = await start();
    const messageOf = (promise) => promise.then(String, (error) => error.message);
    writeFileSync(file("empty.lua"), "\n");
    expect(await messageOf(readPolicy(file("empty.lua")))).to.include("the file is empty");
    expect(await messageOf(service.configure({ policy: { name: "empty.lua", source: "" } }))).to.include(
      "policy.source",
    );
    await seal();
    expect((await verifyTape(httpTape(url))).report.reason).to.include("UNANCHORED");
  });

  it("keeps its settings when a second start finds the port taken", async () => {
    const { call, url, database } = await start();
    const second = await drawproof("serve", "--db", database, "--port", new URL(url).port, "--tolerance", 5);
    expect(second.stderr).to.include("EADDRINUSE");
    expect((await call("GET", "/v1/queue")).settings.tolerance).to.equal(200);
  });

  it("queues a party at once, splits sides, and keeps metadata off the tape", async () => {
    const { call, enqueue, seal, url } = await start({ settings: { size: 4, sides: 2 } });
    const party = await call("POST", "/v1/parties", {
      party: "p",
      tickets: [
        { player: "a", rating: 900, metadata: "SECRET" },
        { player: "b", rating: 1100 },
      ],
    });
    expect(party.tickets.map(({ heldBy }) => heldBy)).to.deep.equal([null, null]);
    await seal();
    await Promise.all([enqueue("c", 1000), enqueue("d", 1000)]);
    expect((await call("POST", "/v1/ticks")).matches[0].sides.map((side) => side.toSorted())).to.have.deep.members([
      ["a", "b"],
      ["c", "d"],
    ]);
    await seal();
    const { evidence } = await verifyTape(httpTape(url), { receipt: party.tickets[0].receipt, chunks: [1, 2] });
    expect(evidence.chunks.join()).to.include('"player":"a"').and.not.include("SECRET");
  });

  it("says why a party is held, also when it times out, and to a player who verifies", async () => {
    const queue = await start({ settings: { size: 4, sides: 2, maxPartySpread: 500, partySizeGap: 0, timeout: 1 } });
    const party = (name, ...ratings) =>
      queue.call("POST", "/v1/parties", {
        party: name,
        tickets: ratings.map((rating, index) => ({ player: name + index, rating })),
      });
    expect((await party("wide", 2400, 600)).tickets[0].heldBy).to.equal("party too wide");
    const [{ ticket }] = (await party("duo", 1, 1)).tickets;
    await Promise.all([queue.enqueue("a", 1), queue.enqueue("b", 1)]);
    await until(() => Date.now() > ticket.since + 1_000);
    await queue.service.tick();
    expect((await queue.call("GET", "/v1/tickets/duo0")).latest.heldBy).to.equal("no party of like size");
    expect((await replayed(queue, { player: "wide0" })).tape.player.notes.at(-1).detail).to.include("party too wide");
  });

  it("does not queue a repeated ticket again once it has been matched", async () => {
    const queue = await start();
    const { call, enqueue } = queue;
    await Promise.all([enqueue("a", 1, { ticketId: "1" }), enqueue("b", 1)]);
    expect(await enqueue("a", 1, { ticketId: "1" })).to.include({ replaced: true });
    await call("POST", "/v1/ticks");
    expect(await enqueue("a", 1, { ticketId: "1" })).to.include({ status: 409 });
    expect((await replayed(queue, { player: "a" })).tape.player.notes.at(-1).detail).to.include("not queued twice");
    expect(await enqueue("a", 1, { ticketId: "2" })).to.include({ status: 200, replaced: false });
  });

  it("ticks by itself, pushes matches and time-outs, and resumes a stream where it broke off", async () => {
    const { url, service } = await start({ tickMs: 20, settings: { timeout: 1 } });
    async function eventsOf(response, count) {
      let text = "";
      for await (const part of response.body) if ((text += Buffer.from(part)).split("data: ").length > count) break;
      return [...text.matchAll(/^id: (\d+)\nevent: (\w+)\ndata: (.*)$/gm)].map(([, id, type, data]) => [
        id,
        type,
        JSON.parse(data).number,
      ]);
    }
    const [all, own] = await Promise.all(["", "?player=c"].map((query) => fetch(`${url}/v1/stream${query}`)));
    // As one operation, so that nobody times out while another's request is on its way.
    await service.enqueue(Object.entries({ a: 1, b: 1, c: 9000 }).map(([player, rating]) => ({ player, rating })));
    expect((await eventsOf(all, 1))[0]).to.deep.equal(["1", "match", 1]);
    expect(await eventsOf(own, 1)).to.deep.equal([["2", "timeout", 2]]);
    expect(await eventsOf(await fetch(`${url}/v1/stream`, { headers: { "last-event-id": "1" } }), 1)).to.deep.equal([
      ["2", "timeout", 2],
    ]);
  });

  it("keeps a bounded history, and says how much a client has missed", () => {
    const history = new History(0);
    const timeOuts = (first, count, at) =>
      Array.from({ length: count }, (_, index) => ({
        number: first + index,
        at,
        type: "timeout",
        ticket: { player: `p${first + index}` },
      }));
    history.add(timeOuts(1, 100_010, 0));
    history.add(timeOuts(100_011, 1, 0));
    expect(outcomesAfter(history, 3, "p100011")).to.nested.include({ missed: 7, next: 100_011, "outcomes.length": 1 });
    history.add(timeOuts(100_012, 1, 3_600_001));
    expect([history.firstKept, history.latestOf("p100011")]).to.deep.equal([100_012, undefined]);
  });

  it("has the same tickets, settings, outcomes and ids after a restart", async () => {
    const before = await start({ settings: { tolerance: 10 } });
    const { ticket } = await before.enqueue("waits", 5000, { metadata: [1] });
    for (const pair of ["ab", "cd"]) {
      await Promise.all([...pair].map((player) => before.enqueue(player, 1)));
      await before.call("POST", "/v1/ticks");
      await before.seal();
    }
    const outcomes = await allOutcomes(before);
    await before.stop();
    const after = await start({}, before.database);
    expect(await allOutcomes(after))
      .to.deep.equal(outcomes)
      .and.have.length(2);
    expect((await after.call("GET", "/v1/tickets/waits")).ticket).to.deep.equal(ticket);
    expect(await after.call("GET", "/v1/queue")).to.nested.include({ "settings.tolerance": 10, ticks: 2 });
  });

  it("brings a replica that has fallen chunks behind up to date, and deletes old chunks if told to", async () => {
    const one = await start({ keepChunks: 2 });
    const behind = await start({}, one.database);
    const { read } = behind.service.store;
    behind.service.store.read = () => Promise.reject(new Error("cut off"));
    for (const player of "abcd") await one.enqueue(player, 1).then(one.seal);
    await until(async () => (await behind.call("GET", "/health")).status === 503);
    behind.service.store.read = read;
    expect(await behind.call("GET", "/v1/queue")).to.include({ size: 4 });
    expect(behind.events.map(({ event }) => event)).to.include("reloaded");
    expect(await behind.call("GET", "/v1/tape")).to.include({ first: 3, last: 4 });
  });

  it("changes its policy while it runs, refuses a faulty one, and loses no ticket to one that fails later", async () => {
    const { call, enqueue } = await start({ settings: { timeout: 1 } });
    const policy = (source) => call("PUT", "/v1/policy?name=mine.lua", source);
    for (const [source, message] of [
      ["x(", "line 1"],
      ["while true do end", "endless loop"],
      ["users[1].group = 1", "group 1 has 1 user"],
    ])
      expect((await policy(source)).error.message)
        .to.include("mine.lua")
        .and.include(message);
    await policy('if users[1].name == "a" then error("not him") end');
    const [{ ticket }] = [await enqueue("a", 1), await enqueue("b", 5000)];
    await until(() => Date.now() > ticket.since + 1_000);
    expect(await call("POST", "/v1/ticks")).to.deep.include({
      matches: [],
      timedOut: [],
      policyError: "Policy mine.lua, line 1: not him.",
    });
    expect(await call("GET", "/health")).to.nested.include({ status: 503, "problems[0].duty": "policy" });
    await policy((await readPolicy("default")).source);
    expect((await call("POST", "/v1/ticks")).matches).to.have.length(1);
    expect(await call("GET", "/health")).to.include({ status: 200, anchored: false });
  });

  it("refuses bad requests, large bodies, a full queue and a flood, each with its cause", async () => {
    const { call, enqueue, url } = await start({ settings: { capacity: 2 }, maxRate: 8 });
    const post = (body, type = "application/json") =>
      fetch(`${url}/v1/parties`, { method: "POST", body, headers: { "content-type": type } });
    expect([
      (await post("{")).status,
      (await post(`"${"x".repeat(300_000)}"`)).status,
      (await post("a=1", "application/x-www-form-urlencoded")).status,
    ]).to.deep.equal([400, 413, 415]);
    expect((await enqueue("a", "high")).error.message).to.equal(
      "The ticket's rating must be a number from -1000000 to 1000000.",
    );
    expect((await call("PATCH", "/v1/settings", { size: 65 })).error.message).to.include("from 2 to 64");
    await Promise.all([enqueue("a", 1), enqueue("b", 1)]);
    expect(await enqueue("c", 1)).to.nested.include({ status: 503, "error.code": "full" });
    const statuses = await Promise.all(Array.from({ length: 40 }, async () => (await call("GET", "/v1/queue")).status));
    expect(new Set(statuses)).to.have.keys(200, 429);
  });

  it("demands a token beyond loopback, and then for all but the tape, its health and its description", async () => {
    expect(() => accessFor("0.0.0.0", undefined)).to.throw("DRAWPROOF_TOKEN");
    expect(() => accessFor("127.0.0.1", "short")).to.throw("16 to 1024");
    const { url, call } = await start({ token: "a-token-of-some-length" });
    const { paths } = await call("GET", "/openapi.json");
    const open = [];
    for (const [path, methods] of Object.entries(paths)) {
      for (const [method, { security }] of Object.entries(methods)) {
        const { status } = await clientOf(url, { authorization: "Bearer a-token-of-some-lengtH" })(
          method.toUpperCase(),
          path.replace(/\{\w+\}/, "1"),
        );
        expect(status === 401, path).to.equal(security.length > 0);
        if (status !== 401) open.push(path);
      }
    }
    expect(open).to.deep.equal(["/v1/tape", "/v1/tape/{chunk}", "/health", "/openapi.json"]);
    expect(paths["/v1/tickets"].post.requestBody.content["application/json"].schema.required).to.deep.equal([
      "player",
      "rating",
    ]);
    expect(
      await (await fetch(`${url}/metrics`, { headers: { authorization: "Bearer a-token-of-some-length" } })).text(),
    ).to.include("drawproof_queue_size 0");
  });

  it("without a token, serves no web page that has found its way to loopback", async () => {
    const { url } = await start();
    const statusWith = (headers) =>
      new Promise((resolve) =>
        request(`${url}/v1/queue`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
      );
    expect([
      await statusWith({}),
      await statusWith({ host: "game.example" }),
      await statusWith({ origin: "https://game.example" }),
    ]).to.deep.equal([200, 401, 401]);
  });

  it("leaves another program's database, and a file that is none, as they are", () => {
    new Database(file("other.db")).exec("CREATE TABLE theirs (x)");
    expect(() => new SqliteStore(file("other.db"))).to.throw("another program's database");
    expect(() => new SqliteStore(file("text.db", "name,rating\n".repeat(100)))).to.throw("not a database");
    expect(readFileSync(file("text.db"), "utf8")).to.have.length(1_200);
  });
});
