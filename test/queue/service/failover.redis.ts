import { expect } from "chai";
import { failureOf } from "../../support/process.js";
import { allOutcomes, crowd, until } from "../serving.js";
import { expectEachMatchedOnce } from "./crashes.js";
import {
  eventually,
  healthOf,
  PASSWORD,
  redisServers,
  SENTINEL_PASSWORD,
  untilHealthy,
  urlOf,
} from "./redis-servers.js";

const CROWD = 600;
const READ_ONLY = "it is a read-only replica, not the primary";

const textsIn = async (store) => (await store.read(1, 100)).map(({ text }) => text);
const enqueue = (service, player) => service.call("POST", "/v1/tickets", { player, rating: 1 });

describe("with Redis: a failover", () => {
  const start = redisServers();
  const twoServices = (url) => Promise.all([start.service(url), start.service(url)]);

  async function expectNoLoss(services, failOver) {
    const receipts = await crowd(services, CROWD, failOver);
    await untilHealthy(services);
    await expectEachMatchedOnce(services, CROWD, receipts);
    expect(JSON.stringify(services.map(({ events }) => events)))
      .to.not.include(PASSWORD)
      .and.not.include(SENTINEL_PASSWORD);
  }

  describe("behind one address", () => {
    it("loses nothing, though the old primary takes writes until it is demoted", async () => {
      const { primary, replica } = await start.primaryAndReplica();
      const endpoint = await start.endpoint(primary);
      const services = await twoServices(urlOf(endpoint));
      await expectNoLoss(services, async () => {
        await replica.call("REPLICAOF", "NO", "ONE");
        await until(async () => (await healthOf(services[0])).status === 503, "the alarm", 10_000);
        await primary.call("REPLICAOF", "127.0.0.1", replica.port);
        endpoint.target = replica;
      });
    });

    it("is noticed by an idle service, which says so and recovers when its node is promoted again", async () => {
      const { primary, replica } = await start.primaryAndReplica();
      const service = await start.service(urlOf(primary));
      await primary.call("FAILOVER");
      await until(async () => JSON.stringify(await healthOf(service)).includes(READ_ONLY), "the alarm", 10_000);
      const { status, error } = await enqueue(service, "a");
      expect([status, error.message]).to.deep.equal([503, `Redis at 127.0.0.1:${primary.port} failed: ${READ_ONLY}.`]);
      await replica.kill();
      await primary.call("REPLICAOF", "NO", "ONE");
      await untilHealthy([service]);
      expect(await enqueue(service, "a")).to.have.property("receipt");
    });

    it("is noticed by a reader where INFO and WAIT are forbidden", async () => {
      const { primary, replica } = await start.primaryAndReplica(["user hosted on >secret ~* +@all -info -wait"]);
      const endpoint = await start.endpoint(primary);
      const store = await start.store(`redis://hosted:secret@127.0.0.1:${endpoint.port}`);
      expect(await store.warnings()).to.include("Redis forbids WAIT, so a failover may lose acknowledged tickets.");
      await store.append(["a"]);
      endpoint.target = replica;
      await primary.call("FAILOVER");
      expect((await failureOf(store.read(1, 1))).message).to.include(READ_ONLY);
      expect(await eventually(() => store.append(["b"]))).to.equal(2);
    });

    it("gives up a connection that has gone silent", async () => {
      const endpoint = await start.endpoint(await start.redis());
      const store = await start.store(urlOf(endpoint));
      endpoint.silence();
      expect((await failureOf(store.append(["lost"]))).message).to.include("it does not answer");
      await eventually(() => store.append(["kept"]));
      expect(await textsIn(store)).to.deep.equal(["kept"]);
    });

    it("never repeats an append whose reply was lost, whatever the URL asks for", async () => {
      const redis = await start.redis();
      const endpoint = await start.endpoint(redis);
      const resend = "?autoResendUnfulfilledCommands=true&enableOfflineQueue=true&maxRetriesPerRequest=9";
      const [store, witness] = [await start.store(urlOf(endpoint, resend)), await start.store(urlOf(redis))];
      endpoint.dropReplies();
      const failure = failureOf(store.append(["once"]));
      await until(async () => (await textsIn(witness)).length > 0, "the append");
      endpoint.cut();
      expect((await failure).name).to.equal("StoreError");
      expect(await eventually(() => textsIn(store))).to.deep.equal(["once"]);
    });

    it("makes a service forget what the new primary never got, if it was told not to wait", async () => {
      const { primary, replica } = await start.primaryAndReplica();
      const endpoint = await start.endpoint(primary);
      const service = await start.service(urlOf(endpoint, "?waitForReplicas=false"));
      await until(() => replica.call("EXISTS", "drawproof:{queue}:log"), "the queue's copy");
      await replica.call("REPLICAOF", "NO", "ONE");
      for (const player of "ab") await enqueue(service, player);
      await until(async () => (await allOutcomes(service)).length === 1, "the match that is lost");
      endpoint.target = replica;
      await primary.kill();
      await until(() => service.events.some(({ event }) => event === "reloaded"), "the reload");
      await untilHealthy([service]);
      await expectEachMatchedOnce([service], 20, await crowd([service], 20, () => undefined));
    });
  });

  describe("by Sentinel", () => {
    const urlOfSentinels = (...ports) =>
      `redis+sentinel://:${PASSWORD}@${ports.map((port) => `127.0.0.1:${port}`).join()}/main/2` +
      `?sentinelPassword=${SENTINEL_PASSWORD}`;

    it("loses nothing when the primary is killed, and the first sentinel is down", async () => {
      const { primary, replica } = await start.primaryAndReplica();
      const [dead, sentinel] = [await start.redis(), await start.sentinel(primary)];
      await dead.kill();
      await expectNoLoss(await twoServices(urlOfSentinels(dead.port, sentinel.port)), primary.kill);
      expect(await replica.call("INFO", "keyspace")).to.include("db2:");
    });

    it("loses nothing when it is planned", async () => {
      const { primary, replica } = await start.primaryAndReplica();
      const sentinel = await start.sentinel(primary, { downAfterMs: 30_000 });
      await expectNoLoss(await twoServices(urlOfSentinels(sentinel.port)), async () => {
        await sentinel.call("SENTINEL", "FAILOVER", "main");
        const primaryPort = async () => (await sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main"))[1];
        await until(async () => Number(await primaryPort()) === replica.port, "the promotion");
        // Whatever only the old primary has goes with it.
        await primary.kill();
      });
    });
  });
});

describe("with Redis: a replica of Redis's that fails", () => {
  const start = redisServers();
  const SHORT = "it has 0 of the 1 replicas that a write waits for";

  it("holds back writes and their rows for a while, and is waited for again once it has caught up", async () => {
    const { primary, replica } = await start.primaryAndReplica();
    const [writer, reader] = [await start.store(urlOf(primary)), await start.store(urlOf(primary))];
    replica.signal("SIGSTOP");
    expect((await failureOf(writer.append(["a"]))).message).to.include(SHORT);
    expect((await failureOf(reader.read(1, 1))).message).to.include(SHORT);
    expect(await eventually(() => textsIn(writer))).to.deep.equal(["a"]);
    expect(await writer.append(["b"])).to.equal(2);

    replica.signal("SIGCONT");
    const [, offset] = /master_repl_offset:(\d+)/.exec(await primary.call("INFO", "replication"));
    const replicasOffset = async () => Number((await primary.call("ROLE"))[2][0][2]);
    await until(async () => (await replicasOffset()) >= Number(offset), "the replica");
    await writer.append(["c"]);
    await replica.kill();
    expect((await failureOf(writer.append(["d"]))).message).to.include(SHORT);
  });

  it("is never done without under minReplicas, even by a service that has not seen it", async () => {
    const [primary, replica] = [await start.redis(), await start.redis()];
    expect((await failureOf(start.store(urlOf(primary, "?minReplicas=1")))).message).to.include(SHORT);
    await start.follow(replica, primary);
    await (await start.store(urlOf(primary, "?minReplicas=1"))).append(["a"]);
    expect(await replica.call("XLEN", "drawproof:{queue}:log")).to.equal(1);
  });
});
