// A service that ticks only when told, in a process of its own. It answers each message with how long that took.
import { randomBytes } from "node:crypto";
import { listen } from "../../dist/src/queue/service/http/server.js";
import { Service } from "../../dist/src/queue/service/service.js";
import { SqliteStore } from "../../dist/src/queue/service/store/sqlite.js";

const HOUR = 3_600_000;
const [database = ""] = process.argv.slice(2);

const startedAt = performance.now();
const service = await Service.start(new SqliteStore(database), { tickMs: HOUR, sealMs: HOUR });
const { url } = await listen(service, { port: 0, maxRate: 1_000_000 });
process.send?.({ url, took: performance.now() - startedAt });

/** @param {import("./long-tick.js").Load} load */
async function fill({ settings, tickets, inDuos = 0, isLongest = false }) {
  await service.configure({ capacity: 200_000, timeout: 3_600, ...settings });
  const id = (/** @type {string} */ name) => (isLongest ? name.padEnd(128, randomBytes(64).toString("hex")) : name);
  for (let first = 0; first < tickets; first += 64 * 16) {
    const batches = Array.from({ length: 16 }, (_, batch) =>
      Array.from({ length: 64 }, (_, place) => first + 64 * batch + place)
        .filter((index) => index < tickets)
        .map((index) => ({
          player: id(`player-${index}-`),
          rating: 500 + (((index >> 1) * 7_919) % 2_000),
          party: (index % 100) / 100 < inDuos ? `party-${index >> 1}` : undefined,
          metadata: isLongest ? randomBytes(765).toString("base64") : undefined,
        })),
    );
    await Promise.all(batches.filter(({ length }) => length > 0).map((batch) => service.enqueue(batch)));
  }
  await service.seal();
}

process.on("message", async (/** @type {"tick" | "seal" | import("./long-tick.js").Load} */ order) => {
  const start = performance.now();
  await (order === "tick" ? service.tick() : order === "seal" ? service.seal() : fill(order));
  process.send?.({ took: performance.now() - start });
});
