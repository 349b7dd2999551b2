import { expect } from "chai";
import { deployBook, firstAccount, startAnvil } from "../../src/operate.js";
import { serveWithEvent } from "../queue/anchoring.js";
import { scratchFolder } from "../support/process.js";
import { drop, checksOf, shows, startSite, textOf } from "./browser.js";
import { serveRpc } from "./serve-rpc.js";

describe("in a browser: the page, with a live queue", () => {
  const file = scratchFolder();
  let site, chain, node, queue, link;

  before(async () => {
    [site, chain] = await Promise.all([startSite(), startAnvil()]);
    const account = await firstAccount(chain.rpc);
    node = await serveRpc(chain.rpc);
    queue = await serveWithEvent(file("queue.db"), account, await deployBook(account));
    link = { service: queue.url, rpc: node.url };
  });
  afterEach(() => site.closePages());
  after(async () => {
    await Promise.all([site.stop(), queue.stop()]);
    node.close();
    chain.stop();
  });

  async function withReceipt(receipt) {
    const page = await site.open(link);
    await textOf(page, ".verdict h1");
    await drop(page, JSON.stringify(receipt));
    await shows(page, ".find", "Matched after");
    return page;
  }

  async function find(page, player) {
    await page.getByLabel("Your id or name").fill(player);
    await page.getByRole("button", { name: "Find", exact: true }).click();
  }

  it("shows a match as verified only once an anchor covers it", async () => {
    const early = await queue.match("Cy", "Dee");
    await queue.seal();
    expect(await textOf(await withReceipt(early), ".verdict .summary"))
      .to.include("Cannot tell yet")
      .and.include("UNANCHORED")
      .and.include("Ask the queue's operator to anchor its tape");

    const { receipt } = await queue.enqueue("Ada", 1000);
    await queue.anchor();
    await queue.enqueue("Ben", 1000);
    await queue.service.tick();
    await queue.seal();
    const page = await withReceipt(receipt);
    expect(await textOf(page, ".verdict .summary"))
      .to.include("Cannot tell yet")
      .and.include("chunk 3, which is not anchored");
    expect(await checksOf(page)).not.to.include({ receipt: "passed" });
    expect(await textOf(page, ".find")).to.match(/Matched after.*Not anchored yet/);

    const byName = await site.open({ ...link, player: "Ada" });
    expect(await textOf(byName, ".verdict h1")).to.equal("Cannot tell yet");
    await find(byName, "Cy");
    await shows(byName, ".verdict h1", "Verified");
    await find(byName, "Ben");
    await shows(byName, ".verdict .reason", "says of Ben");

    await queue.anchor();
    const anchored = await withReceipt(receipt);
    expect(await textOf(anchored, ".verdict h1")).to.match(/^Verified/);
    expect(await checksOf(anchored)).to.include({ receipt: "passed" });
  });

  it("cannot tell yet of a receipt whose chunk is not published, and says why", async () => {
    const { receipt } = await queue.enqueue("Eve", 1000);
    const page = await site.open(link);
    await textOf(page, ".verdict h1");
    await drop(page, JSON.stringify(receipt));
    await shows(page, ".find .unknown", /^Cannot tell yet\. Chunk \d+ is not published yet/);
    expect(await textOf(page, "main")).not.to.include("not here");
  });
});
