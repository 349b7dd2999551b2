import { rmSync } from "node:fs";
import path from "node:path";
import { expect } from "chai";
import { ask, toQuantity } from "../../../../src/chain/rpc.js";
import { send } from "../../../../src/chain/send.js";
import { configure, fundSubscription, readTerms } from "../../../../src/operate.js";
import { createSubscription } from "../../../../src/randomness/chainlink/operations/subscription.js";
import { HANG } from "../../../support/provider-proxy.js";
import { GWEI } from "../../../support/remote-oracle.js";
import { cleanUp, startStudio, until } from "./support.js";

describe("end to end: the keeper", () => {
  afterEach(cleanUp);

  it("runs day after day on schedule, reports on loopback, and stops cleanly on SIGTERM", async () => {
    const studio = await startStudio({ sizes: [5, 4] });
    const keeper = await studio.keeper();
    for (const day of ["1", "2"]) {
      await studio.makeDue();
      await keeper.logs("finished", { day });
    }
    await studio.expectDaysDone(2);
    const steps = keeper.lines.filter(({ day }) => day === "2").map(({ event }) => event);
    expect(steps).to.deep.equal(["locked", "verified", "reopened", "finished"]);
    expect(keeper.lines.filter(({ level }) => level !== "info")).to.deep.equal([]);

    expect((await keeper.logs("listening")).url).to.match(/^http:\/\/127\.0\.0\.1:\d+$/);
    await until(async () => (await (await keeper.get("/metrics")).text()).includes("\ndrawproof_day 3\n"));
    const gas = keeper.logged("mined", { purpose: "draw" }).reduce((sum, { gasUsed }) => sum + gasUsed, 0);
    expect(await (await keeper.get("/metrics")).text())
      .to.contain(`drawproof_gas_used_total{purpose="draw"} ${gas}\n`)
      .and.contain('drawproof_events_total{event="verified"} 2\n');
    const health = await keeper.get("/health");
    expect([health.status, (await health.json()).problems]).to.deep.equal([200, []]);

    rmSync(path.join(studio.folder, studio.files()[0]));
    await keeper.logs("verified", { day: "1" }, 2);
    keeper.kill("SIGTERM");
    expect([await keeper.exited, keeper.lines.at(-1).event, keeper.stderr]).to.deep.equal([[0, null], "stopped", ""]);
  });

  it("runs as a Hardhat task too, and does not lock early though it has the operator's key", async () => {
    const studio = await startStudio();
    const launcher = ["node_modules/hardhat/dist/src/cli.js", "draw"];
    const proxy = await studio.proxy();
    const keeper = await studio.keeper({ launcher, url: proxy.url, flags: ["--network", "live"] });
    const { account } = await keeper.logs("started");
    const { stadium } = studio.deployment;
    await send(studio.operator, await stadium.transferOwnership.populateTransaction(account));
    await ask(studio.rpc, "hardhat_impersonateAccount", account);
    await send({ rpc: studio.rpc, address: account }, await stadium.acceptOwnership.populateTransaction());
    await studio.pass(60);
    expect(await stadium.canLock(account)).to.equal(true);

    const canLock = stadium.interface.getFunction("canLock").selector;
    proxy.calls.length = 0;
    await until(() => proxy.calls.filter(({ params }) => params?.[0]?.data?.startsWith(canLock)).length >= 3);
    expect(keeper.logged("broadcast")).to.deep.equal([]);
    await studio.makeDue();
    await studio.expectDaysDone(1);
    keeper.kill("SIGTERM");
    expect(await keeper.exited).to.deep.equal([0, null]);
  });

  it("warns ahead of a day that would stall, does not lock it, and goes on once it is funded", async () => {
    const studio = await startStudio();
    const { operator, deployment } = studio;
    const subscriptionId = await createSubscription(operator, studio.oracle.coordinator);
    await configure(deployment, operator, { oracle: { subscriptionId } });
    const keeper = await studio.keeper({ flags: ["--patience", "1ms"] });
    await keeper.logs("doctor", { level: "error", check: "balance" });
    expect((await keeper.get("/health")).status).to.equal(200);

    await studio.makeDue();
    expect((await keeper.logs("failed", { duty: "lock" }, 2)).detail).to.contain("draw fund");
    expect([(await keeper.get("/health")).status, keeper.logged("broadcast")]).to.deep.equal([503, []]);
    await fundSubscription(operator, await readTerms(deployment), 10n ** 18n);
    await studio.expectDaysDone(1);
    await until(async () => (await keeper.get("/health")).status === 200);
  });

  it("sends nothing while gas costs more than its ceiling, and never offers more", async () => {
    const studio = await startStudio();
    const setBaseFee = async (gwei) => {
      await ask(studio.rpc, "anvil_setNextBlockBaseFeePerGas", toQuantity(gwei * GWEI));
      await ask(studio.rpc, "evm_mine");
    };
    await studio.makeDue();
    await setBaseFee(50n);
    const keeper = await studio.keeper({ flags: ["--max-fee", "20"] });
    expect((await keeper.logs("failed", { duty: "lock" })).detail).to.contain("above the ceiling of 20 gwei");
    expect(keeper.logged("broadcast")).to.deep.equal([]);
    await setBaseFee(15n);
    await studio.expectDaysDone(1);
    expect(Math.max(...keeper.logged("broadcast").map(({ maxFee }) => Number(maxFee)))).to.equal(20e9);
  });

  it("sizes its batches from the chain's block limit", async () => {
    const studio = await startStudio({ sizes: [900] });
    await ask(studio.rpc, "evm_setBlockGasLimit", toQuantity(1_000_000));
    await studio.makeDue();
    const keeper = await studio.keeper();
    await studio.expectDaysDone(1);
    const gas = keeper.logged("mined", { purpose: "draw" }).map(({ gasUsed }) => gasUsed);
    expect(Math.max(...gas)).to.be.within(600_000, 800_000);
    expect(keeper.logged("failed")).to.deep.equal([]);
  });

  it("stops on SIGTERM while a request hangs", async () => {
    const studio = await startStudio();
    const proxy = await studio.proxy(() => HANG);
    const keeper = await studio.keeper({ url: proxy.url, flags: ["--rpc-timeout", "1h"] });
    await until(() => proxy.calls.length > 0);
    keeper.kill("SIGTERM");
    expect([await keeper.exited, keeper.lines.at(-1).event]).to.deep.equal([[0, null], "stopped"]);
  });

  it("refuses at its start a wrong address, a folder that it cannot write, and a port in use", async () => {
    const studio = await startStudio();
    for (const [flags, cause] of [
      [["--address", studio.operator.address], "There is no contract"],
      [["--evidence", "package.json"], "Cannot write"],
      [["--port", new URL(studio.url).port], "Cannot listen"],
    ]) {
      const keeper = await studio.keeper({ flags });
      expect(await keeper.exited).to.deep.equal([2, null]);
      expect(keeper.stderr).to.contain(cause);
    }
  });
});
