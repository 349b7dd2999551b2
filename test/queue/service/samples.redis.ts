import { expect } from "chai";
import { readFileSync } from "node:fs";
import { RedisStore } from "../../../src/queue/service/store/redis.js";
import { allOutcomes, replayed, services } from "../serving.js";
import { redisServers, urlOf } from "./redis-servers.js";

describe("with Redis: a queue that a release left there", () => {
  const queues = services();
  const start = redisServers();

  /** A sample has each key's content, with the blobs in base64. */
  async function restored(version) {
    const redis = await start.redis();
    const [[factsKey, facts], [logKey, log], [blobsKey, blobs]] = Object.entries(
      JSON.parse(readFileSync(`test/samples/queue-v${version}.redis.json`, "utf8")),
    );
    await redis.call("HSET", factsKey, ...Object.entries(facts).flat());
    for (const [id, fields] of log) await redis.call("XADD", logKey, id, ...fields);
    for (const [name, blob] of Object.entries(blobs))
      await redis.call("HSET", blobsKey, name, Buffer.from(blob, "base64"));
    return redis;
  }

  for (const version of [1, 2])
    it(`opens whole in version ${version}, with what was not sealed, and its tape replays`, async () => {
      const queue = await queues.start({ store: await RedisStore.connect(urlOf(await restored(version))) });
      const playersOf = ({ match }) => match.tickets.map(({ player }) => player).toSorted();
      expect((await allOutcomes(queue)).map(playersOf)).to.deep.equal([
        ["Ada", "Ben", "Cy", "Di"],
        ["Ed", "Flo", "Gus", "Hana"],
      ]);
      expect(await queue.call("GET", "/v1/tickets/late")).to.nested.include({ "ticket.metadata": "kept" });
      expect((await replayed(queue)).tape).to.include({ matches: 2, rules: 2 });
    });
});
