import { readFileSync } from "node:fs";
import { expect } from "chai";
import { skipTo } from "../../../src/battles/operations/demo.js";
import { getBlock } from "../../../src/chain/rpc.js";
import { rosterOfIds } from "../../../src/draw/operations/demo.js";
import { checkEvidence, httpTape, readEvidence, verifyTape } from "../../../src/index.js";
import * as operate from "../../../src/operate.js";
import { Anchorer } from "../../../src/queue/service/anchorer.js";
import { fetchBeacon } from "../../../src/randomness/drand/relays.js";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../../src/randomness/drand/rules/signature.js";
import { expectEstimated, expectVerified, nodeFor, waitAMoment } from "../../amsterdam/support.js";
import { serve, until } from "../../queue/serving.js";
import { relays } from "../../support/drand.js";
import { drawproof, runNode, scratchFolder } from "../../support/process.js";

const ids = (count) => rosterOfIds(Array.from({ length: count }, (_, index) => index + 1));

describe("end to end: drand", () => {
  const [file, relay, chains] = [scratchFolder(), relays(), []];
  after(() => chains.forEach((chain) => chain.stop()));

  /** A new chain, and the command as a user runs it there. */
  async function start(...flags) {
    const chain = await operate.startAnvil(flags);
    // A relay for other uses must not hold the local beacon up on a local chain.
    const env = {
      DRAWPROOF_RPC: chain.url,
      DRAWPROOF_RELAY: await relay.honest(() => timeOfRound(1)),
      DRAWPROOF_RECORDS: file(`records-${chains.push(chain)}`),
    };
    return { ...chain, run: (...args) => runNode(["dist/src/cli/main.js", ...args.map(String)], env) };
  }

  it("verifies the demo's 10,000 players, and its evidence in another process", async () => {
    const demo = (await drawproof("demo", "--source", "drand", "--evidence", file("demo.json"), "--json")).json();
    expect([demo.verdict, demo.matches.length, demo.draws[0].oracle.kind]).to.deep.equal(["verified", 5_000, "local"]);
    const { code, stdout } = await drawproof("verify", file("demo.json"));
    expect([code, stdout.includes("with the LOCAL beacon")]).to.deep.equal([0, true]);
  });

  it("gives the demo's battles their words", async () => {
    const { verdict, days } = (
      await drawproof("demo", "--source", "drand", "--battles", "--players", 10, "--json")
    ).json();
    expect([verdict, days.flatMap(({ battles }) => battles.notices)]).to.deep.equal(["verified", []]);
  });

  it("is refused on a chain without the precompiles, before anything is deployed", async () => {
    const { rpc, run } = await start("--hardfork", "cancun");
    const outcomes = [
      await run("doctor", "--source", "drand"),
      await run("deploy", "--source", "drand"),
      await run("swiss", "deploy", "--source", "drand"),
    ];
    expect(outcomes.map(({ code }) => code)).to.deep.equal([1, 2, 2]);
    for (const { stdout, stderr } of outcomes)
      expect(stdout + stderr).to.contain("no BLS12-381 precompiles (EIP-2537)");
    expect((await getBlock(rpc)).number).to.equal(0);
  });

  it("takes a day through the commands, with a beacon from a file", async () => {
    const { run } = await start();
    expect((await run("doctor", "--source", "drand")).stdout).to.contain("drand can be used on this chain.");
    expect((await run("estimate", "--source", "drand", "--players", 100)).stdout).to.match(/drand +free +1 word/);
    const deployed = (await run("deploy", "--source", "drand", "--margin", "10m", "--json")).json();
    expect(deployed).to.include({ source: "drand", drand: "local", margin: 600 });
    expect((await run("fund", 1)).stderr).to.contain("takes no payment");
    expect((await run("enroll", "docs/swiss-players.csv")).code).to.equal(0);
    const silent = await relay.that((_, response) => response.writeHead(404).end());
    expect((await run("doctor", "--relay", silent)).stdout).to.match(/relays +warning +None gives a valid beacon/);

    const waited = await run("advance", "--relay", silent, "--wait", 0);
    expect([waited.code, waited.stderr.includes("No relay gives a valid beacon")]).to.deep.equal([3, true]);
    const [{ beacon }] = (await run("status", "--json")).json().venues;
    expect((await run("status")).stdout).to.contain(`waiting for drand's round ${beacon.round}`);
    expect(
      (await run("advance", "--beacon", file("beacon.json", JSON.stringify(localBeacon(beacon.round))))).code,
    ).to.equal(0);
    expect((await run("verify", "--json")).json().verdict).to.equal("verified");
  });

  it("pairs a Swiss round in a RoundBook, which a second organiser can share", async () => {
    const { run } = await start();
    const { book, coordinator } = (await run("swiss", "deploy", "--source", "drand", "--json")).json();
    expect((await run("swiss", "deploy", "--address", book, "--json")).json()).to.include({
      source: "drand",
      coordinator,
    });
    await run("swiss", "create", file("league.json"), "--roster", "docs/swiss-players.csv");
    await run("swiss", "register", file("league.json"));
    expect((await run("swiss", "pair", file("league.json"), "--json")).json().wordProven).to.equal(true);
    const report = (await run("swiss", "verify", file("league.json"), "--json")).json();
    expect([report.verdict, report.creations.map(({ contract }) => contract)]).to.deep.equal([
      "verified",
      ["RoundBook", "DrandAdapter"],
    ]);
  });

  it("gives a queue's anchors their words", async () => {
    const { rpc } = await start();
    const account = await operate.firstAccount(rpc);
    const { book, terms } = await operate.deployBook(account, { source: "drand" });
    const { service, url, enqueue, stop } = await serve(file("queue.db"));
    const urls = [await relay.honest(async () => (await getBlock(rpc)).timestamp)];
    const recorded = async () => ({ book: book.address, terms });
    new Anchorer(service, { everyMs: 200, relays: urls, account: async () => account, recorded }).start();
    try {
      for (const round of [1, 2]) {
        for (const player of "ab") await enqueue(player + round, 1_000);
        await service.tick();
        await until(() => service.replica.machine.head.round >= round, "the word", 60_000);
      }
      const { report } = await verifyTape(httpTape(url), { rpc, chunks: [1, 1] });
      expect([report.verdict, report.scope.includes("the LOCAL beacon")], report.reason).to.deep.equal([
        "verified",
        true,
      ]);
    } finally {
      await stop();
    }
  });

  it("has a keeper that is calm before a round's time, names it afterwards, and gets past relays that fail", async () => {
    const { rpc } = await start("--chain-id", "424242");
    const account = await operate.firstAccount(rpc);
    // Only on a local chain would the tools take this key, or move the clock.
    const asLocal = {
      request: (call) => (call.method === "eth_chainId" ? Promise.resolve("0x7a69") : rpc.request(call)),
    };
    const local = await operate.deploy({ ...account, rpc: asLocal }, { source: "drand", drand: { margin: 3_600 } });
    const deployment = await operate.attach(rpc, local.addresses.stadium);
    const session = await operate.Session.open(deployment, account);
    await operate.enroll(session, ids(10));
    await skipTo(rpc, (await operate.stadiumStatus(deployment)).dueAt);
    await operate.lockDay(session, { force: true });

    let published = timeOfRound(1);
    const urls = [await relay.that((_, response) => response.end("lies")), await relay.honest(() => published)];
    const [stop, log] = [new AbortController(), []];
    const options = { address: deployment.addresses.stadium, evidenceFolder: file("evidence"), relays: urls };
    const keeper = new operate.Keeper(rpc, {
      ...options,
      pollMs: 20,
      patienceMs: 0,
      signal: stop.signal,
      log: (event) => log.push(event),
    });
    const keeping = keeper.run();
    try {
      await until(() => log.some(({ purpose }) => purpose === "request"), "the request", 60_000);
      const [{ beacon }] = (await operate.dayStatus(deployment, 1n)).venues;
      const { stadium } = keeper.health;
      await until(() => keeper.health.stadium !== stadium, "another round", 60_000);
      expect(keeper.health).to.deep.include({ healthy: true, problems: [] });

      await skipTo(rpc, beacon.dueAt);
      await until(() => !keeper.health.healthy, "a problem", 60_000);
      expect(JSON.stringify(keeper.health.problems))
        .to.contain(`drand's round ${beacon.round}`)
        .and.contain("they all lag");
      published = beacon.dueAt;
      await until(() => log.some(({ event }) => event === "reopened"), "the day's end", 60_000);
    } finally {
      stop.abort();
      await keeping;
    }
    const verified = log.find(({ event }) => event === "verified");
    expect(checkEvidence(readEvidence(readFileSync(verified.file, "utf8"))).verdict).to.equal("verified");
  });

  it("gives up on relays that all hang", async () => {
    expect(await fetchBeacon("local", 5, [await relay.that(() => undefined)])).to.equal(undefined);
  });

  describe("under Amsterdam", () => {
    const node = nodeFor("amsterdam");

    it("draws a day as estimated", async () => {
      const deployment = await operate.deploy(node.account, { source: "drand" });
      await operate.enroll(await operate.Session.open(deployment, node.account), ids(20));
      await waitAMoment(node);
      const session = await operate.Session.open(deployment, node.account);
      await expectVerified(deployment, await operate.advanceDay(session));
      await operate.reopenDay(session);
      await expectEstimated(session, { venues: [operate.shapeOfCount(20)] });
    });
  });
});
