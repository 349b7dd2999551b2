import { expect } from "chai";
import { keccak256, Transaction } from "ethers";
import { ask, toQuantity } from "../../../../src/chain/rpc.js";
import { hashWords } from "../../../../src/core/words.js";
import { verify } from "../../../../src/index.js";
import { CUT, on, refusal } from "../../../support/provider-proxy.js";
import { cleanUp, PERIOD, startStudio, TIMEOUT, until } from "./support.js";

const SMALL_STEPS = ["--gas-budget", "500000"];

describe("end to end: the keeper, when things go wrong", function () {
  this.timeout(240_000);
  afterEach(cleanUp);

  it("is killed at random points, and each day still ends verified", async () => {
    const studio = await startStudio({ sizes: [200] });
    // Every other life ends between a transaction's broadcast and its receipt.
    const callsToLive = (life) => 30 + Number(hashWords(life) % 170n);
    let keeper,
      callsLeft,
      kills = 0;
    const proxy = await studio.proxy(async (call, forward) => {
      const reply = await forward(call);
      const isTime = --callsLeft <= 0 || (kills % 2 === 1 && call.method === "eth_sendRawTransaction");
      if (isTime) keeper.kill("SIGKILL");
      return isTime ? CUT : reply;
    });
    for (const day of [1, 2]) {
      await studio.makeDue();
      while ((await studio.openDay()) === day) {
        callsLeft = callsToLive(kills);
        keeper = await studio.keeper({ url: proxy.url, flags: SMALL_STEPS });
        expect(await keeper.exited).to.deep.equal([null, "SIGKILL"]);
        kills++;
      }
    }
    expect(kills).to.be.above(5);
    await studio.keeper();
    await studio.expectDaysDone(2);
  });

  for (const [keys, names] of Object.entries({ "a key each": ["one", "two"], "the same key": ["one", "one"] })) {
    it(`races a second keeper with ${keys}`, async () => {
      const studio = await startStudio({ sizes: [600, 3], anvil: ["--block-time", "0.1"] });
      const keepers = await Promise.all(names.map((name) => studio.keeper({ name, flags: SMALL_STEPS })));
      for (const keeper of keepers) await keeper.logs("started");
      for (const day of [1, 2]) {
        await studio.makeDue();
        await until(async () => (await studio.openDay()) > day);
      }
      await studio.expectDaysDone(2);
      for (const keeper of keepers) {
        expect(keeper.logged("broadcast")).to.not.have.length(0);
        await until(async () => (await (await keeper.get("/health")).json()).problems.length === 0);
      }
    });
  }

  it("backs off through an outage, at its start and in mid-draw, and shows no API key", async () => {
    const studio = await startStudio({ sizes: [600] });
    let [isDown, broadcasts] = [true, 0];
    const proxy = await studio.proxy(async (call, forward) => {
      if (isDown) return refusal(-32_000, `no upstream for ${call.url}`, 503);
      const reply = await forward(call);
      isDown = call.method === "eth_sendRawTransaction" && ++broadcasts === 4;
      return isDown ? CUT : reply;
    });
    await studio.makeDue();
    const url = `${proxy.url}/v2/SECRETKEY`;
    const keeper = await studio.keeper({ url, flags: [...SMALL_STEPS, "--patience", "1ms"] });
    await keeper.logs("failed", { duty: "node" }, 4);
    expect(
      keeper
        .logged("failed")
        .slice(0, 4)
        .map(({ retryInMs }) => retryInMs),
    ).to.deep.equal([20, 40, 80, 160]);
    expect((await keeper.get("/health")).status).to.equal(503);
    isDown = false;

    await keeper.logs("failed", { duty: "day 1" });
    await keeper.logs("failed", { duty: "node", retryInMs: 40 }, 2);
    isDown = false;
    await studio.expectDaysDone(1);
    expect(JSON.stringify(keeper.lines) + keeper.stderr).to.not.contain("SECRETKEY");
  });

  it("reports a node that stands still while the day falls due", async () => {
    const dueAt = Math.floor(Date.now() / 1_000) - 60;
    const studio = await startStudio({ anvil: ["--timestamp", String(dueAt - PERIOD)], firstLockTime: dueAt });
    const keeper = await studio.keeper({ flags: ["--patience", "1ms"] });
    expect((await keeper.logs("waiting", { duty: "lock" })).detail).to.contain("may have stalled");
    await until(async () => (await keeper.get("/health")).status === 503);
  });

  it("reports a game that stays silent, from halfway to the time-out", async () => {
    // Any contract without `battlesDone` will do. This is the first that a fresh anvil's account deploys.
    const studio = await startStudio({ game: "0x5FbDB2315678afecb367f032d93F642f64180aa3" });
    await studio.makeDue();
    const keeper = await studio.keeper({ flags: ["--patience", "1ms"] });
    await keeper.logs("verified");
    expect((await keeper.get("/health")).status).to.equal(200);
    await studio.pass(TIMEOUT / 2);
    await until(async () => (await keeper.get("/health")).status === 503);
    await studio.pass(TIMEOUT / 2);
    await studio.expectDaysDone(1);
  });

  it("says so if a request's block hash was missed", async () => {
    const studio = await startStudio({ remote: true });
    await studio.makeDue();
    const keeper = await studio.keeper();
    await keeper.logs("waiting", { duty: "day 1" });
    keeper.kill("SIGKILL");
    await keeper.exited;
    await ask(studio.rpc, "anvil_mine", toQuantity(260));
    expect((await (await studio.keeper()).logs("failed")).detail).to.contain("is not in Chainlink's BlockhashStore");
  });

  it("replaces each transaction that the node drops, under the same nonce and at higher fees", async () => {
    const studio = await startStudio();
    const seen = new Set();
    const proxy = await studio.proxy(
      on("eth_sendRawTransaction", (call, forward) => {
        const { nonce } = Transaction.from(call.params[0]);
        return seen.size === seen.add(nonce).size ? forward(call) : { result: keccak256(call.params[0]) };
      }),
    );
    await studio.makeDue();
    const keeper = await studio.keeper({ url: proxy.url, flags: ["--replace-after", "100ms"] });
    await studio.expectDaysDone(1);
    for (const nonce of seen) {
      const [dropped, second] = keeper.logged("broadcast", { nonce });
      expect(second.replaces).to.equal(dropped.hash);
      expect(Number(second.maxFee)).to.be.above(1.1 * Number(dropped.maxFee));
    }
    expect(seen.size).to.equal(4);
  });

  it("requests again what a reorganisation undid, and writes again a file that it outdated", async () => {
    const studio = await startStudio({ remote: true });
    const { rpc, deployment } = studio;
    const undoFrom = async (block) =>
      ask(rpc, "anvil_reorg", Number(await ask(rpc, "eth_blockNumber")) - Number(block) + 1, []);
    await studio.makeDue();
    const keeper = await studio.keeper();
    const words = [];
    for (const turn of [1, 2, 3]) {
      await keeper.logs("mined", { purpose: "request" }, turn);
      const { requestedIn } = await deployment.matchmaker.wordOf(1, 0);
      if (turn > 1) {
        await studio.answer(1n);
        await keeper.logs("reopened", { day: "1" }, turn - 1);
        words.push((await deployment.matchmaker.wordOf(1, 0)).value);
      }
      if (turn < 3) await undoFrom(requestedIn);
    }
    expect(words[0]).to.not.equal(words[1]);
    expect(keeper.logged("reorganised", { day: "1" })).to.have.length(1);
    await studio.expectDaysDone(1);
  });

  it("stores a stale request's block hash, reopens at the time-out, and draws a word that comes days later", async () => {
    const studio = await startStudio({ remote: true });
    const mine = (blocks) => ask(studio.rpc, "anvil_mine", toQuantity(blocks));
    await studio.makeDue();
    const first = await studio.keeper();
    await first.logs("waiting", { duty: "day 1" });
    await mine(128);
    await first.logs("mined", { purpose: "block hash" });
    await mine(130);
    await studio.pass(TIMEOUT);
    await first.logs("reopened", { day: "1" });
    first.kill("SIGKILL");

    await studio.makeDue();
    const keeper = await studio.keeper({ flags: ["--patience", "1ms"] });
    await keeper.logs("waiting", { duty: "day 2" });
    await studio.answer(2n);
    await keeper.logs("reopened", { day: "2" });
    // The earlier day is reported, and wakes nobody.
    await until(async () => (await keeper.get("/health")).status === 200);
    expect((await (await keeper.get("/health")).json()).earlierDays).to.deep.equal(["1"]);

    await studio.answer(1n);
    await studio.expectDaysDone(2);
    expect(first.logged("mined", { purpose: "block hash" })).to.have.length(1);
    const { report } = await verify(studio.rpc, { address: studio.deployment.addresses.stadium, day: 2n });
    expect(report.warnings.map(({ kind }) => kind)).to.deep.equal(["timed out", "late"]);
  });
});
