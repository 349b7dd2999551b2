import { expect } from "chai";
import { startAnvil } from "../../../src/chain/anvil.js";
import { drawproof, runNode, scratchFolder } from "../../support/process.js";
import { expectEachMatchedOnce, QUICKLY } from "./crashes.js";
import { crowd, spawnService, until } from "../serving.js";
import { PASSWORD, redisServers, urlOf } from "./redis-servers.js";

describe("with Redis: two replicas", () => {
  const start = redisServers();
  const file = scratchFolder();
  const replicas = [];
  let redis;

  const replica = (name, more = [], env = {}) =>
    spawnService(["--name", name, ...QUICKLY, ...more], { DRAWPROOF_REDIS: urlOf(redis), ...env });
  const both = async (...args) => replicas.push(...(await Promise.all([replica(...args), replica(...args)])));

  beforeEach(async () => (redis = await start.redis(["appendonly yes", "appendfsync always"])));
  afterEach(() => Promise.all(replicas.splice(0).map((each) => each.kill("SIGKILL"))));

  it("lose no acknowledged ticket when each is killed in turn, and put no player into two matches", async () => {
    await both("killed");
    const receipts = await crowd(replicas, 3_000, async () => {
      for (const index of [0, 1]) {
        await replicas[index].kill("SIGKILL");
        replicas[index] = await replica("killed");
      }
    });
    await expectEachMatchedOnce(replicas, 3_000, receipts);
  });

  it("hold one ticket for a player who is queued at both at once", async () => {
    // Seals trim the log, and a replica that they leave behind answers 503. So a third one seals, afterwards.
    await both("twice", ["--tick", "1h", "--seal-every", "1h"]);
    const tickets = Array.from({ length: 200 }, (_, index) => ({ player: `p${index}`, rating: index }));
    const answers = await Promise.all(
      tickets.flatMap((ticket) => replicas.map(({ call }) => call("POST", "/v1/tickets", ticket))),
    );
    expect(answers.filter(({ replaced }) => replaced)).to.have.length(200);
    await Promise.all(replicas.map(({ call }) => call("POST", "/v1/ticks")));
    replicas.push(await replica("twice"));
    await expectEachMatchedOnce(
      replicas,
      200,
      answers.map(({ receipt }) => receipt),
    );
  });

  it("ride out the death of Redis itself, and never log its password", async () => {
    await both("outage");
    const receipts = await crowd(replicas, 1_000, async () => {
      await redis.kill();
      await until(async () => (await replicas[0].call("GET", "/health")).status === 503, "the alarm");
      await redis.start();
    });
    await until(
      async () =>
        (await Promise.all(replicas.map(({ call }) => call("GET", "/health")))).every(({ healthy }) => healthy),
      "recovery",
    );
    await expectEachMatchedOnce(replicas, 1_000, receipts);
    expect(JSON.stringify(replicas.map(({ events }) => events)))
      .to.include("recovered")
      .and.not.include(PASSWORD);
  });

  it("anchor one tape between them, also when the one that did so is killed", async () => {
    const chain = await startAnvil();
    const env = { DRAWPROOF_RECORDS: file("records") };
    await runNode(["dist/src/cli/main.js", "queue", "deploy", "--rpc", chain.url], env);
    await both("anchored", ["--rpc", chain.url, "--anchor-every", "200ms", "--system", "teams"], env);
    const hasAnchored = ({ events }, chunk = 1) =>
      events.some((event) => event.event === "anchored" && event.chunk >= chunk);
    const first = await until(() => replicas.find((each) => hasAnchored(each)), "an anchor");
    await first.kill("SIGKILL");
    const other = replicas.find((each) => each !== first);
    for (const player of "ab") await other.call("POST", "/v1/tickets", { player, rating: 1 });
    const { chunk } = await until(async () => (await other.call("GET", "/v1/tickets/a")).latest, "the team");
    await until(() => hasAnchored(other, chunk), "the other's anchor");
    const report = (await drawproof("verify", "--service", other.url, "--rpc", chain.url, "--json")).json();
    chain.stop();
    expect([report.verdict, report.tape.matches, report.event.otherEventCount]).to.deep.equal(["verified", 1, 0]);
  });

  it("acknowledge nothing more once Redis has lost the queue", async () => {
    replicas.push(await replica("lost"));
    await replicas[0].call("POST", "/v1/tickets", { player: "a", rating: 1 });
    await redis.call("FLUSHALL");
    const { status, error } = await replicas[0].call("POST", "/v1/tickets", { player: "b", rating: 1 });
    expect([status, error.message]).to.deep.equal([
      503,
      `Redis at 127.0.0.1:${redis.port} failed: it has lost the queue.`,
    ]);
  });
});
