import { readFileSync } from "node:fs";
import { expect } from "chai";
import { fingerprintOf } from "../../src/commitment/rules/fingerprint.js";
import { rosterOfIds } from "../../src/draw/operations/demo.js";
import { advanceDay, deploy, enroll, firstAccount, Session, startAnvil } from "../../src/operate.js";
import { root } from "../support/process.js";
import { checksOf, drop, shows, startSite, textOf } from "./browser.js";

const sample = (name) => readFileSync(`${root}/test/samples/evidence-v5-${name}.json`, "utf8");

describe("in a browser: the page, with drand", () => {
  let site;
  before(async () => (site = await startSite()));
  afterEach(() => site.closePages());
  after(() => site.stop());

  /** By the tag of the signatures' hash, which only the curve's code has. */
  async function hasLoadedTheCurve({ asked }) {
    const scripts = await Promise.all(
      asked.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).text()),
    );
    return scripts.some((script) => script.includes("BLS12381G1_XMD"));
  }

  it("loads the curve only when it meets a beacon, and asks no relay", async () => {
    const page = await site.open();
    await drop(page, sample("day"));
    await shows(page, ".summary", /^Verified/);
    expect(await hasLoadedTheCurve(page)).to.equal(false);
    await drop(page, sample("drand"));
    await shows(page, ".summary", "Polygon Amoy");
    expect(await checksOf(page)).to.include({ oracle: "passed", timing: "passed", proof: "passed" });
    expect([await hasLoadedTheCurve(page), page.asked.every((url) => url.startsWith(site.url))]).to.deep.equal([
      true,
      true,
    ]);
    await shows(page, ".signs", "threshold");
  });

  it("verifies a day on a node, and says that its beacon is a test's", async () => {
    const chain = await startAnvil();
    try {
      const account = await firstAccount(chain.rpc);
      const deployment = await deploy(account, { source: "drand" });
      const session = await Session.open(deployment, account);
      await enroll(session, rosterOfIds([1, 2, 3, 4]));
      await advanceDay(session);
      const page = await site.open({ address: deployment.addresses.stadium, rpc: chain.url });
      expect(await textOf(page, ".summary")).to.match(/^Verified/);
      await shows(page, ".caution", "A test oracle");
    } finally {
      chain.stop();
    }
  });

  it("asks for a commitment's fingerprint, and tells a slip of the hand from another commitment", async () => {
    const { fingerprint } = JSON.parse(sample("commitment"));
    const page = await site.open();
    const give = async (typed) => {
      await page.getByLabel("The fingerprint that you saw").fill(typed);
      await page.getByRole("button", { name: "Check with it" }).click();
    };
    await drop(page, sample("commitment"));
    await shows(page, ".caution", "No fingerprint was given");
    await shows(page, "[role=table]", "Chloé");
    await give(fingerprint.replace("Q", "R"));
    await shows(page, "main", "Look for a typing error");

    for (const [typed, headline] of [
      [fingerprintOf(`0x${"1".repeat(64)}`), "This file does not add up"],
      [fingerprint.toLowerCase(), "Verified, if you saw the fingerprint before"],
    ]) {
      await page.reload();
      await drop(page, sample("commitment"));
      await give(typed);
      await shows(page, ".summary", headline);
    }
  });
});
