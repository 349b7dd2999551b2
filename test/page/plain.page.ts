import { expect } from "chai";
import { build } from "esbuild";
import { serveOnLoopback } from "../../src/command/loopback.js";
import { formatEvidence, verifyEvent } from "../../src/index.js";
import { deployBook, drawOnChain, firstAccount, Sender, startAnvil } from "../../src/operate.js";
import { root } from "../support/process.js";
import { lots, register, secondLots } from "../registry/own-format.js";
import { checksOf, drop, shows, startSite, textOf } from "./browser.js";

const MARKUP = '<img src=x onerror="document.title=1">';
const NAMES = ["Ann", "Bob", "Zoë", MARKUP];

/** The page's verifier, with the second version of the format registered and nothing else added. */
async function bundleVerifier() {
  const contents = `
    import "./web/worker/main.ts";
    import { register, secondLots } from "./test/registry/own-format.ts";
    register(secondLots);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
}

/** The site, with that verifier in place of its own. */
async function serveOwn(site) {
  const verifier = await bundleVerifier();
  return serveOnLoopback(0, async (route) => {
    if (route === "/verifier.js") return [200, "text/javascript", verifier];
    const response = await fetch(site.url + route.slice(1));
    return [response.status, response.headers.get("content-type"), await response.text()];
  });
}

describe("in a browser: the page, with a format that has no view of its own", () => {
  let site, chain, own, address, drawn, earlier, unregister;

  before(async () => {
    unregister = [register(lots), register(secondLots)];
    [site, chain] = await Promise.all([startSite(), startAnvil()]);
    own = await serveOwn(site);
    const account = await firstAccount(chain.rpc);
    const [{ book, terms }, sender] = [await deployBook(account), await Sender.of(account)];
    address = book.address;
    earlier = await drawOnChain(sender, book, terms, { format: lots, input: ["Cy", "Dee"] });
    drawn = await drawOnChain(sender, book, terms, { format: secondLots, input: NAMES, title: "Spring" });
  });
  afterEach(() => site.closePages());
  after(async () => {
    for (const takeOut of unregister) takeOut();
    chain.stop();
    await site.stop();
    own.close();
  });

  async function open(link, options) {
    const page = await site.open({}, options);
    await page.goto(`${own.url}/#${new URLSearchParams(link)}`);
    return page;
  }

  const cellsOf = (page, name) => page.getByRole("table", { name }).getByRole("cell").allInnerTexts();

  it("verifies a link, shows each table as text, and finds a name", async () => {
    const page = await open({ address, event: drawn.event, rpc: chain.url });
    expect(await textOf(page, ".summary"))
      .to.match(/^Verified/)
      .and.include("the result follows from the published input and its word")
      .and.include("Spring");
    expect(await checksOf(page)).to.include({ round: "passed", proof: "passed", replay: "passed" });
    expect(await textOf(page, "[data-check=round]")).to.include("There was only one draw");
    expect(await cellsOf(page, "The winner")).to.deep.equal([drawn.result[0]]);
    expect(await cellsOf(page, "The order")).to.deep.equal(
      drawn.result.flatMap((name, index) => [`${index + 1}`, name]),
    );
    expect(await page.locator("main img").count()).to.equal(0);

    await page.getByLabel("Your id or name").fill(" zoë");
    await page.keyboard.press("Enter");
    await shows(page, ".find", "Marked in");
    const own = page.getByRole("table", { name: "The order" }).locator("[aria-current] [role=cell]");
    expect(await own.allInnerTexts()).to.deep.equal([`${drawn.result.indexOf("Zoë") + 1}`, "Zoë"]);
  });

  it("shows the same from a file, on a phone", async () => {
    const { evidence } = await verifyEvent(chain.rpc, { address, event: drawn.event });
    const page = await open({}, { viewport: { width: 340, height: 700 } });
    await drop(page, formatEvidence(evidence));
    expect(await textOf(page, ".verdict h1")).to.equal("Verified, as far as a file can show");
    expect(await cellsOf(page, "The winner")).to.deep.equal([drawn.result[0]]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(340);
  });

  it("accuses nobody of a version that it does not know, and shows no result", async () => {
    const page = await open({ address, event: earlier.event, rpc: chain.url });
    expect(await textOf(page, ".summary"))
      .to.include("Cannot tell yet")
      .and.match(/What to try\s+Find a newer drawproof/i);
    expect(await page.getByRole("table").count()).to.equal(0);
  });
});
