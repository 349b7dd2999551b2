import { expect } from "chai";
import { BLOBS } from "../../../src/queue/service/store/store.js";
import { failureOf } from "../../support/process.js";
import { PASSWORD, redisServers, urlOf } from "./redis-servers.js";
import { itKeepsFactsBlobsAndLeases } from "./stores.js";

describe("with Redis: the queue's store", () => {
  const start = redisServers();
  let redis, store;
  beforeEach(async () => {
    redis = await start.redis();
    store = await start.store(urlOf(redis));
  });

  itKeepsFactsBlobsAndLeases(() => store);

  it("leaves the queue's identity as running replicas know it", async () => {
    await store.restate("new");
    expect([await store.get("queue"), await store.append(["a"])]).to.deep.equal(["ours", 1]);
  });

  it("is not bound by the lease of release 0.2.0", async () => {
    await redis.call("SET", "drawproof:{queue}:lease", "old", "PX", 30_000);
    expect(await store.lease("new", 1_000)).to.equal(true);
  });

  it("refuses a chunk whose predecessor it has lost", async () => {
    const blobs = Object.fromEntries(BLOBS.map((kind) => [kind, Buffer.from(kind)]));
    const keep = { ...Object.fromEntries(BLOBS.map((kind) => [kind, 1])), position: 0 };
    expect((await failureOf(store.saveChunk(2, blobs, keep))).message).to.include("it has lost chunk 1");
  });

  it("takes the parameters that release 0.2.0 took, and says which do nothing", async () => {
    const query = `port=${redis.port}&password=${PASSWORD}&db=3&family=4&keyPrefix=game:&protocol=2&lazyConnect=true`;
    const other = await start.store(`redis://127.0.0.1?${query}`);
    const script = "redis.call('SELECT', 3) return redis.call('KEYS', '*')";
    expect(await redis.call("EVAL", script, 0)).to.deep.equal(["game:drawproof:{queue}:facts"]);
    expect(await other.warnings()).to.include("The parameter lazyConnect in Redis's URL has no effect.");
  });

  it("names the cause when it cannot start, and never the password", async () => {
    await redis.call("ACL", "SETUSER", "hosted", "on", ">hunter2", "~*", "+@all", "-wait");
    const at = `127.0.0.1:${redis.port}`;
    for (const [url, cause] of [
      [`redis://:hunter2@${at}`, "WRONGPASS"],
      [urlOf(redis, "/99"), "it refuses the URL's database"],
      [`redis://hosted:hunter2@${at}?minReplicas=1`, "it forbids WAIT, which minReplicas needs"],
      [`redis+sentinel://${at}/main?sentinelPassword=hunter2`, "no sentinel names a primary: WRONGPASS"],
    ])
      expect((await failureOf(start.store(url))).message)
        .to.include(cause)
        .and.not.include("hunter2");
  });
});
