// These run release 0.2.0 itself, from the repository's history.
import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { startAnvil } from "../../../src/chain/anvil.js";
import { httpTape, verifyTape } from "../../../src/index.js";
import { root, runNode, scratchFolder } from "../../support/process.js";
import { crowd, spawnService, until } from "../serving.js";
import { expectEachMatchedOnce, QUICKLY } from "./crashes.js";
import { redisServers, urlOf } from "./redis-servers.js";

const RELEASE = "f0a7576";
const folder = path.join(root, "cache", "released");
const RELEASED = ["--import", "tsx", path.join(folder, "src/cli/main.ts")];

describe("end to end: beside release 0.2.0", () => {
  const file = scratchFolder();
  const servers = redisServers();
  const running = [];

  before(() => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const archive = execFileSync("git", ["archive", RELEASE, "src", "policies", "package.json"], {
      maxBuffer: 2 ** 26,
    });
    execFileSync("tar", ["-x", "-C", folder], { input: archive });
    symlinkSync(path.join(root, "src/generated"), path.join(folder, "src/generated"));
  });
  afterEach(() => Promise.all(running.splice(0).map((each) => each.kill("SIGKILL"))));

  for (const [store, flagsOf] of Object.entries({
    SQLite: async () => ["--db", file("queue.db")],
    Redis: async () => ["--redis", urlOf(await servers.redis())],
  }))
    it(`a queue on ${store} changes version under load, loses nothing, and the older replica stops and says why`, async () => {
      const flags = [...(await flagsOf()), ...QUICKLY];
      const old = await spawnService(flags, {}, RELEASED);
      running.push(old);
      const replicas = [old];
      const receipts = await crowd(replicas, 600, async () => {
        running.push(await spawnService([...flags, "--seal-every", "1h"]));
        replicas.push(running[1]);
      });
      await until(async () => (await old.call("GET", "/health")).status === 503, "the older replica's alarm");
      expect(JSON.stringify(old.events)).to.include("has moved to version 2 of its rules, so this replica stops");
      const current = await spawnService(flags);
      running.push(current);
      await expectEachMatchedOnce([current], 600, receipts);

      // By now there are checkpoints after the change, from which it must not go on either.
      const { status } = await old.call("POST", "/v1/tickets", { player: "late", rating: 1 });
      expect([status, (await current.call("GET", "/v1/tickets/late")).queued]).to.deep.equal([500, false]);
      expect((await old.call("GET", "/health")).problems[0].detail).to.include("Upgrade drawproof");
      const again = await runNode([...RELEASED, "serve", "--port", "0", ...flags]);
      expect([again.code > 0, again.stderr]).to.satisfy(([failed, text]) => failed && text.includes("Upgrade"));

      const verdict = (await runNode([...RELEASED, "verify", "--service", current.url, "--json"])).json();
      expect([verdict.verdict, verdict.reason]).to.satisfy(([is, why]) => is === "incomplete" && /Upgrade/.test(why));
    });

  it("a tape that it anchored goes on under the new rules in the same event, and verifies whole", async () => {
    const chain = await startAnvil();
    running.push({ kill: chain.stop });
    const env = { DRAWPROOF_RECORDS: file("records") };
    expect((await runNode([...RELEASED, "queue", "deploy", "--rpc", chain.url], env)).code).to.equal(0);
    const flags = ["--db", file("anchored.db"), "--rpc", chain.url, "--anchor-every", "200ms", "--timeout", "1h"];

    async function anchoredMatch(service, players) {
      const answers = [];
      for (const player of players) answers.push(await service.call("POST", "/v1/tickets", { player, rating: 1 }));
      const { chunk } = await until(async () => (await service.call("GET", `/v1/tickets/${players[0]}`)).latest);
      await until(
        () => service.events.some((event) => event.event === "anchored" && event.chunk >= chunk),
        "an anchor",
      );
      return answers[0].receipt;
    }
    running.push(await spawnService(flags, env, RELEASED));
    await anchoredMatch(running[1], ["Ada", "Ben"]);
    const { receipt: before } = await running[1].call("POST", "/v1/tickets", { player: "Cy", rating: 1 });
    running.push(await spawnService(flags, env));
    const after = await anchoredMatch(running[2], ["Di"]);

    expect([before.version, after.version]).to.deep.equal([1, 2]);
    for (const receipt of [undefined, before, after]) {
      const { report } = await verifyTape(httpTape(running[2].url), { rpc: chain.rpc, receipt });
      expect([report.verdict, report.reason, report.tape.rules]).to.deep.equal(["verified", null, 2]);
    }
  });
});
