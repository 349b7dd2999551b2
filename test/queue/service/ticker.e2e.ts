import { expect } from "chai";
import { mock } from "node:test";
import { latestCheckpoint } from "../../../src/queue/service/blobs.js";
import { Recorder } from "../../../src/queue/service/recorder/recorder.js";
import { allOutcomes, pass, replayed, services, until } from "../serving.js";

const teams = (source) => ({ system: "teams", policy: { name: "mine.lua", source } });

describe("end to end: the service's ticks", () => {
  const { start } = services();
  afterEach(() => mock.restoreAll());

  const problemOf = ({ call }) =>
    until(
      async () => {
        const { status, problems } = await call("GET", "/health");
        return status === 503 && problems[0];
      },
      "the alarm",
      120_000,
    );

  it("leave requests to be answered while a policy runs to its limit", async () => {
    const { service, call, enqueue } = await start({ settings: teams("while #users > 99 do end") });
    const ticketsOf = (batch) => Array.from({ length: 64 }, (_, place) => ({ player: `${batch}/${place}`, rating: 1 }));
    await Promise.all(Array.from({ length: 32 }, (_, batch) => service.enqueue(ticketsOf(batch))));
    const order = [];
    const tick = service.tick().then(({ policyError }) => (order.push("tick"), policyError));
    await until(() => service.replica.machine.running, "the tick's beginning");
    order.push((await call("GET", "/health")).status, (await enqueue("late", 1)).status);
    expect(await tick).to.include("endless loop");
    expect(order).to.deep.equal([200, 200, "tick"]);
  });

  it("are not worked out again by a restart, which therefore runs no Lua", async () => {
    const queue = await start({ settings: teams("users[1].group = 1 users[2].group = 1") });
    await queue.seal();
    for (const pair of ["ab", "cd"]) {
      await queue.service.enqueue([...pair].map((player) => ({ player, rating: 1 })));
      await queue.service.tick();
    }
    const { store } = queue.service;
    const withoutLua = new Recorder(await latestCheckpoint(store));
    withoutLua.record(await store.read(withoutLua.tape.machine.head.position + 1, 100));
    expect(withoutLua.tape.machine.state()).to.deep.equal(queue.service.replica.machine.state());
    expect(await allOutcomes(await start({}, queue.database))).to.have.length(2);
  });

  it("are ended by another replica if the one that began them does not", async () => {
    const one = await start();
    one.service.ticker.step = async () => {};
    const other = await start({}, one.database);
    await one.service.enqueue([..."ab"].map((player) => ({ player, rating: 1 })));
    await one.service.perform({ op: "begin" });
    await until(async () => (await one.call("GET", "/v1/tickets/a")).latest, "the match");
    expect((await replayed(other)).tape).to.include({ ticks: 1, matches: 1 });
  });

  it("give a large result out in parts, which are one tick to its caller and to the verifier", async () => {
    const queue = await start({ settings: { size: 64 } });
    const ticketsOf = (batch) => Array.from({ length: 64 }, (_, place) => ({ player: `${batch}/${place}`, rating: 1 }));
    await Promise.all(
      Array.from({ length: 66 }, (_, batch) => queue.service.perform({ op: "enqueue", tickets: ticketsOf(batch) })),
    );
    const parts = [];
    queue.service.replica.on("applied", (_, { result }) => result && parts.push(result.matches.length));
    const { matches } = await queue.service.tick();
    expect([parts, new Set(matches.map(({ id }) => id)).size]).to.deep.equal([[63, 3], 66]);
    expect((await queue.call("GET", `/v1/matches/${matches.at(-1).id}`)).number).to.equal(66);
    expect((await replayed(queue)).tape).to.include({ ticks: 1, matches: 66 });
  });

  it("go on after their thread has died, with a chunk that it had not written", async () => {
    const queue = await start({ tickMs: 10 });
    await queue.enqueue("a", 1);
    await queue.service.replica.journal.recorder.stop();
    await until(async () => (await queue.enqueue("b", 1)).status === 200);
    await until(async () => (await queue.call("GET", "/v1/tickets/a")).latest, "the match");
    expect(queue.events.find(({ event }) => event === "reloaded").detail).to.include("thread");
    expect((await replayed(queue)).tape.matches).to.equal(1);
  });

  it("make /health fail when they have stopped with no error, and only while somebody waits", async () => {
    const queue = await start({ tickMs: 10 });
    const step = mock.method(queue.service.ticker, "step", async () => {});
    pass(performance, 10_000);
    expect(queue.service.ticker.stoppage).to.equal(undefined);
    await queue.enqueue("a", 1);
    pass(performance, 6_000);
    expect(await problemOf(queue)).to.deep.include({ duty: "schedule" });
    expect(await (await fetch(`${queue.url}/metrics`)).text()).to.match(/tick_delay_seconds ([5-9]|\d\d)/);
    step.mock.restore();
    await until(async () => (await queue.call("GET", "/health")).status === 200, "recovery");
    expect(queue.events).to.deep.include({ level: "info", event: "recovered", duty: "schedule" });
  });

  it("make /health fail when one does not end", async () => {
    const queue = await start({ tickMs: 10, settings: { timeout: 600 } });
    const { recorder } = queue.service.replica.journal;
    const ask = recorder.ask.bind(recorder);
    const held = Promise.withResolvers();
    recorder.ask = (question) => held.promise.then(() => ask(question));
    await queue.enqueue("a", 1);
    await until(() => queue.service.replica.machine.running);
    pass(performance, 31_000);
    expect((await problemOf(queue)).detail).to.include("has not ended 30 s after it was due");
    held.resolve();
  });

  it("make /health fail when the store takes no writes, though it answers reads", async () => {
    const queue = await start({ tickMs: 10 });
    await queue.enqueue("a", 1);
    mock.method(queue.service.store, "append", () => Promise.reject(new Error("The disk is full.")));
    expect((await problemOf(queue)).detail).to.equal("The disk is full.");
  });

  it("make /health fail while chunks cannot be saved, go on meanwhile, and publish them afterwards", async () => {
    const queue = await start({ tickMs: 10 });
    const save = mock.method(queue.service.store, "saveChunk", () => Promise.reject(new Error("No room.")));
    await queue.service.perform({ op: "seal" });
    expect(await problemOf(queue)).to.deep.equal({ duty: "tape", detail: "No room." });
    await queue.service.enqueue([..."ab"].map((player) => ({ player, rating: 1 })));
    await until(async () => (await queue.call("GET", "/v1/tickets/a")).latest, "the match");
    expect(queue.events.filter(({ event }) => event === "recovered")).to.deep.equal([]);
    save.mock.restore();
    pass(performance, 5_000);
    await until(async () => (await queue.call("GET", "/health")).status === 200, "recovery");
    expect((await replayed(queue)).tape.matches).to.equal(1);
  });

  it("drop one that cannot be worked out, so that a change of the queue can help", async () => {
    const queue = await start();
    await queue.service.enqueue([..."ab"].map((player) => ({ player, rating: 1 })));
    await queue.service.perform({ op: "begin" });
    const { ticker, replica } = queue.service;
    const [{ recorder }, { begun }] = [replica.journal, replica.machine.running];
    const ask = recorder.ask.bind(recorder);
    const failing = (remote) => ({
      record: (rows) => remote.record(rows),
      endOfTick: (at) => (at === begun ? Promise.reject(new Error("Out of memory.")) : remote.endOfTick(at)),
    });
    recorder.ask = (question) => ask((remote) => question(failing(remote)));
    for (let tries = 0; tries < 2; tries++) await ticker.endRunning().catch(() => undefined);
    expect((await queue.service.tick()).matches).to.have.length(1);
  });

  it("leave room for a seal though callers ask for them without pause", async () => {
    const queue = await start({ sealMs: 50 });
    queue.service.ticker.step = async () => {};
    const caller = async () => {
      for (let ticks = 0; ticks < 5_000 && queue.service.replica.journal.chunk < 3; ticks++) await queue.service.tick();
    };
    await Promise.all(Array.from({ length: 4 }, caller));
    expect(queue.service.replica.journal.chunk).to.be.at.least(3);
  });

  it("seal a chunk by its size, once, however many replicas see that", async () => {
    const one = await start();
    const other = await start({}, one.database);
    const ticketsOf = (batch) =>
      Array.from({ length: 64 }, (_, place) => ({
        player: `${batch}/${place}`,
        rating: 1,
        metadata: "x".repeat(1_000),
      }));
    await Promise.all(Array.from({ length: 32 }, (_, batch) => one.service.enqueue(ticketsOf(batch))));
    await until(async () => (await other.call("GET", "/v1/tape")).last > 0, "the chunk");
    expect((await replayed(one)).tape.lastChunk).to.equal(2);
  });
});
