import { expect } from "chai";
import { readFileSync } from "node:fs";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { checkEvidence, draw, formatEvidence, parseEvidence, verify, withRound } from "../../src/index.js";
import { numberedRoster } from "../../src/draw/operations/demo.js";
import {
  advanceDay,
  deploy,
  deployBook,
  enroll,
  EventWriter,
  firstAccount,
  lockDay,
  pairOnChain,
  registerEvent,
  reopenDay,
  Sender,
  Session,
  startAnvil,
} from "../../src/operate.js";
import { topicOf } from "../../test/support/events.js";
import { deployFirstBuild } from "../support/first-build.js";
import { nodeAt, nodeThat } from "../support/node-that.js";
import { withStateOfLast } from "../support/pruned.js";
import { serveRpc, serveWatched, standIn } from "./serve-rpc.js";
import { serveWithEvent } from "../queue/anchoring.js";
import { scratchFolder } from "../support/process.js";
import { eventOf, finished } from "../swiss/support.js";
import { drop, checksOf, shows, startSite, textOf } from "./browser.js";

const MARKUP = '<img src=x onerror="document.title=1">';

describe("in a browser: the page, with a live node", () => {
  const [servers, file] = [[], scratchFolder()];
  let site, chain, account, session, link;

  async function drawn(roster, options, deployWith = deploy) {
    const opened = await Session.open(await deployWith(account, options), account);
    await enroll(opened, roster);
    await advanceDay(opened);
    return opened;
  }

  async function nodeWhose(method, change) {
    servers.push(await serveRpc(nodeThat(chain.rpc, method, change)));
    return servers.at(-1).url;
  }

  async function watched(rpc = chain.rpc) {
    servers.push(await serveWatched(rpc));
    return servers.at(-1);
  }

  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
  const linkIn = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
  // Playwright's own goBack waits in Firefox for a load, which a step within one document does not bring.
  const travel = (page, steps) => page.evaluate((delta) => history.go(delta), steps);
  const withClock = (page) => page.clock.install();

  /** The page does not look while the change is half made. */
  async function followed(page, change) {
    await page.getByLabel("Follow by itself").uncheck();
    await change();
    await page.getByLabel("Follow by itself").check();
    await page.clock.fastForward(120_000);
  }

  before(async () => {
    [site, chain] = await Promise.all([startSite(), startAnvil()]);
    account = withoutEstimates(await firstAccount(chain.rpc));
    const entries = [MARKUP, "Ada", "Ben", "Cy", "Dee"].map((player, line) => ({
      player,
      line,
      venue: line < 2 ? "Gold" : "<b>Tin</b>",
    }));
    session = await drawn({ kind: "names", entries }, { venueNames: ["Gold", "<b>Tin</b>"] });
    link = { network: 31337, address: session.deployment.addresses.stadium, day: 1, player: "Ada" };
  });
  afterEach(() => site.closePages());
  after(async () => {
    for (const server of servers) server.close();
    chain.stop();
    await site.stop();
  });

  it("warns that a pruned node does not show the first build's creation, and checks it from the transactions' hashes", async () => {
    const { stadium: address } = (await drawn(numberedRoster(4), {}, deployFirstBuild)).deployment.addresses;
    const pruned = withStateOfLast(chain.rpc, 1);
    servers.push(await serveRpc({ request: async (call) => (call.params[1] === true ? null : pruned.request(call)) }));
    const page = await site.open({ address, rpc: servers.at(-1).url });
    await shows(page, "#cautions", "does not show how these were created: Stadium, Matchmaker");
    expect(await page.locator(".verdict.qualified").count()).to.equal(1);

    const { creations } = (await verify(chain.rpc, { address, day: 1n })).report;
    await page.getByLabel("The creating transactions").fill(creations.map((each) => each.transactionHash).join(", "));
    await page.keyboard.press("Enter");
    await page.locator("[data-check=creation] .status", { hasText: "passed" }).waitFor({ state: "attached" });
    expect(await textOf(page, "main")).not.to.include("were created");
  });

  it("verifies a link, says that its node came with it, keeps names as text, and asks that node alone", async () => {
    const page = await site.open({ ...link, rpc: chain.url });
    expect(await textOf(page, ".verdict h1")).to.equal("Verified, if the link's node is honest");
    expect(await textOf(page, "#cautions"))
      .to.include(`Whoever made the link chose ${new URL(chain.url).host}`)
      .and.include("A test oracle");
    expect(await textOf(page, "[data-opponent]")).to.equal(MARKUP);
    await page.getByRole("button", { name: "<b>Tin</b>" }).click();
    await shows(page, "[role=grid]", "Bye");
    expect(await page.locator("main img, main b").count()).to.equal(0);
    expect([...new Set(page.asked.map((url) => new URL(url).origin))]).to.deep.equal([
      new URL(site.url).origin,
      chain.url,
    ]);

    const own = await nodeWhose("none");
    await page.getByLabel("A node of your own").fill(`${own}/secret-api-key`);
    await page.keyboard.press("Enter");
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");
    expect(page.url() + (await page.locator("main").innerHTML())).not.to.include("secret-api-key");
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save the evidence" }).click(),
    ]);
    expect(checkEvidence(parseEvidence(readFileSync(await saved.path(), "utf8"))).verdict).to.equal("verified");
  });

  it("asks for a node if the link has none, and refuses one of another network", async () => {
    const page = await site.open({ ...link, day: "", venue: "gold" });
    await page.getByLabel("Node (RPC URL)").fill(chain.url);
    await page.keyboard.press("Enter");
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");
    await shows(
      await site.open({ ...link, network: "base-sepolia", rpc: chain.url }),
      "[role=alert]",
      "the check is about Base Sepolia",
    );
    await shows(await site.open({ ...link, address: "0x12", rpc: chain.url }), "[role=alert]", "40 hex digits");
  });

  it("keeps the caution for a link's node that went through the form, and names its host in full", async () => {
    for (const rpc of [chain.url.replace("0.1", "0.\n1"), `${chain.url}${"\u00a0".repeat(2_000)}x`]) {
      const page = await site.open({ ...link, network: "nowhere", rpc });
      await page.getByRole("button", { name: "Check", exact: true }).click();
      expect(await textOf(page, ".verdict h1")).to.equal("Verified, if the link's node is honest");
    }
    const rpc = chain.url.replace("127.0.0.1", "anybody.pages.localhost");
    await shows(await site.open({ ...link, rpc }), ".caution", "chose anybody.pages.localhost");
  });

  it("goes back from a verdict to the form, and says what to do about a day that is not locked", async () => {
    const page = await site.open({ ...link, day: 9 });
    await page.getByLabel("Node (RPC URL)").fill(chain.url);
    await page.keyboard.press("Enter");
    await shows(page, ".summary", "Check the day's number");
    await travel(page, -1);
    expect(await page.getByLabel("Contract address").inputValue()).to.equal(link.address);
  });

  it("keeps the form, the result and a file over a reload, Back and Forward, and a typed node out of the address", async () => {
    const page = await site.open();
    const rpc = `${await nodeWhose("none")}/secret-api-key`;
    await page.getByLabel("Contract address").fill(link.address);
    await page.reload();
    await page.getByLabel("Your id or name").fill("Ada");
    await page.getByLabel("Node (RPC URL)").fill(rpc);
    await press(page, "Check");
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");
    expect(linkIn(page)).to.eql({ network: "31337", address: link.address, day: "1", player: "Ada" });
    await page.reload();
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");

    await drop(page, readFileSync("test/samples/evidence-v2-swiss.json", "utf8"));
    await shows(page, ".verdict h1", "as far as a file can show");
    await page.reload();
    await shows(page, ".verdict h1", "as far as a file can show");
    expect(await textOf(page, "main")).not.to.include("not what your link names");
    expect(linkIn(page)).to.have.keys("network", "address", "event", "player");

    await travel(page, -1);
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");
    await travel(page, -1);
    expect(await page.getByLabel("Node (RPC URL)").inputValue()).to.equal(rpc);
    await travel(page, 1);
    expect(await textOf(page, "[data-opponent]")).to.equal(MARKUP);
  });

  it("offers a network's public node, asks it only at a press, and asks a second at another", async () => {
    const onBase = nodeThat(chain.rpc, "eth_chainId", () => "0x2105");
    const [first, second] = [await watched(onBase), await watched(onBase)];
    const locals = { "https://mainnet.base.org": first.url, "https://base-rpc.publicnode.com": second.url };
    const page = await site.open({ ...link, network: "base" }, {}, (opened) => standIn(opened, locals));
    await shows(page, ".card", /Check day 1 on Base.*as docs\.base\.org lists it/s);
    expect([await page.getByLabel("Node (RPC URL)").inputValue(), page.workers()]).to.eql([Object.keys(locals)[0], []]);
    expect(first.methods).to.eql([]);
    await press(page, "Check");
    expect(await textOf(page, "[data-opponent]")).to.equal(MARKUP);
    expect([linkIn(page).rpc, second.methods]).to.eql([undefined, []]);
    await press(page, "Ask it");
    await shows(page, ".opinion", "at publicnode.com, agrees");
    await press(page, "Check again");
    await shows(page, ".opinion", "has not seen this one");
    expect(page.asked.filter((url) => !url.startsWith("http://127.0.0.1"))).to.eql([]);
  });

  it("accuses no studio when a second node lags, or shows something else", async () => {
    const page = await site.open({ ...link, rpc: chain.url });
    const head = Number(await chain.rpc.request({ method: "eth_blockNumber" }));
    for (const [rpc, said] of [
      [(await watched(nodeAt(chain.rpc, head - 1))).url, "lags behind the first"],
      [await nodeWhose("eth_getCode", (code) => `${code}00`), "That accuses no studio"],
    ]) {
      await page.getByLabel("A second node").fill(rpc);
      await press(page, "Ask it");
      await shows(page, ".opinion", said);
    }
    await shows(page, "[role=alert]", "Two nodes disagree");
  });

  it("says that a node hangs, at once or half way, and leads on to another", async () => {
    const node = await watched();
    let hung = node.hang("eth_chainId");
    const page = await site.open({ ...link, rpc: node.url }, {}, withClock);
    await hung;
    await page.clock.runFor(10_000);
    await shows(page, "[role=alert]", "is not answering");
    await press(page, "Cancel");

    hung = node.hang("eth_getLogs");
    await press(page, "Check");
    await hung;
    await shows(page, ".waiting", /[1-9]\d* answers/);
    await page.clock.runFor(14_000);
    await shows(page, "[role=alert]", "That accuses nobody");
    await page.getByLabel("A node of your own").fill(chain.url);
    await page.keyboard.press("Enter");
    await shows(page, ".verdict h1", "Verified, but not with Chainlink");
  });

  it("follows a Swiss event cheaply, keeps its result when a check fails, and rests when hidden or told to", async () => {
    const [{ book, terms }, sender, node] = [await deployBook(account), await Sender.of(account), await watched()];
    let tournament = eventOf(8);
    const registration = { format: "swiss", version: 1, title: tournament.terms.title, eventsBefore: 0 };
    const event = await registerEvent(sender, book, registration);
    async function play() {
      const { pairing } = await pairOnChain(await EventWriter.open(sender, book, event, terms), tournament);
      tournament = finished(withRound(tournament, pairing));
    }
    await play();
    const page = await site.open({ address: book.address, event, rpc: node.url }, {}, withClock);
    const round = (number) => page.getByRole("button", { name: `Round ${number}` });
    await round(1).waitFor();
    const [stood, following] = [() => textOf(page, ".follow .quiet"), page.getByLabel("Follow by itself")];
    const [verdict, before] = [await page.locator(".verdict").elementHandle(), await stood()];
    node.methods.length = 0;
    await page.clock.fastForward(120_000);
    await page.locator(".follow .quiet").filter({ hasNotText: before }).waitFor();
    expect(new Set(node.methods)).to.eql(new Set(["eth_getBlockByNumber"]));

    await followed(page, play);
    await round(2).waitFor();
    expect(await verdict.evaluate((element) => element.isConnected)).to.equal(true);

    const setHidden = (value) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await setHidden(true);
    await play();
    node.methods.length = 0;
    await page.clock.fastForward(600_000);
    await following.uncheck();
    await setHidden(false);
    await page.clock.fastForward(600_000);
    const hung = node.hang("eth_getBlockByNumber");
    await press(page, "Check again");
    await hung;
    await page.clock.runFor(62_000);
    await shows(page, ".follow [role=alert]", /the earlier result is shown.*did not answer for 60 s/);
    expect([node.methods.length, await round(2).count(), await round(3).count()]).to.eql([1, 1, 0]);
    node.hangsAt = undefined;
    await press(page, "Check again");
    await round(3).waitFor();
  });

  it("asks for a node of the network that a queue names, keeps a receipt until then, and follows the tape", async () => {
    const queue = await serveWithEvent(file("queue.db"), account, await deployBook(account));
    try {
      const receipt = await queue.match("Cy", "Dee");
      await queue.anchor();
      await queue.seal();
      const page = await site.open({ service: queue.url }, {}, withClock);
      await shows(page, "h2", /Check the queue at .* on chain 31337/);
      await drop(page, JSON.stringify(receipt));
      await shows(page, ".about", "your receipt");
      await page.getByLabel("Node (RPC URL)").fill(chain.url);
      await press(page, "Check");
      await shows(page, "[data-check=receipt]", "passed");
      expect(linkIn(page)).to.eql({ network: "31337", service: queue.url, player: "Cy" });

      await page.goto(`${site.url}#${new URLSearchParams({ service: queue.url, rpc: chain.url, player: "Eve" })}`);
      await shows(page, ".caution", "came with the link");
      await followed(page, async () => {
        await queue.match("Eve", "Fay");
        await queue.anchor();
        await queue.seal();
      });
      await shows(page, "main", "Fay");
    } finally {
      await queue.stop();
    }
  });

  it("claims no word for a venue of fewer than two, and starts at one that has matches", async () => {
    const entries = ["Ada", "Ben", "Cy"].map((player, line) => ({ player, line, venue: line ? "Two" : "One" }));
    const { deployment } = await drawn({ kind: "names", entries }, { venueNames: ["None", "One", "Two"] });
    const day = { address: deployment.addresses.stadium, rpc: chain.url };
    await shows(await site.open(day), "[role=grid]", "Ben");
    const page = await site.open({ ...day, venue: "One" });
    await shows(page, ".summary", "nothing to shuffle");
    expect(await checksOf(page))
      .to.include({ replay: "passed" })
      .and.not.have.any.keys("request", "proof");
    await page.getByRole("button", { name: "The shuffle" }).click();
    await shows(page, ".card", "no random word was asked for");
  });

  it("shows a mismatch for a match that is not the replay's", async () => {
    const swapped = (log) =>
      log.topics[0] === topicOf("MatchupCreated")
        ? { ...log, data: log.data.replace(/^(.{130})(.{64})(.{64})/, "$1$3$2") }
        : log;
    const page = await site.open({ ...link, rpc: await nodeWhose("eth_getLogs", (logs) => logs.map(swapped)) });
    expect(await textOf(page, ".summary"))
      .to.include("This does not add up")
      .and.match(/first difference\s+Day 1, venue 0/i)
      .and.include("a node of your own");
    expect(await checksOf(page)).to.include({ replay: "failed" });
  });

  it("is incomplete for a node that drops logs or is gone, and for a day that is not drawn yet", async () => {
    const pruned = await nodeWhose("eth_getLogs", () => []);
    await shows(await site.open({ ...link, rpc: pruned }), ".summary", "Try another node");
    servers.pop().close();
    await shows(await site.open({ ...link, rpc: pruned }), ".summary", /cannot be reached.*requests from web pages/s);
    await reopenDay(session);
    await lockDay(session);
    const page = await site.open({ ...link, day: 2, rpc: chain.url });
    expect(await textOf(page, ".summary"))
      .to.include("Cannot tell yet")
      .and.include("Come back later");
  });

  it("holds a file against the chain", async () => {
    const { evidence } = await verify(chain.rpc, { address: link.address, day: 1n });
    for (const [text, headline] of [
      [formatEvidence(evidence), "Verified, but not with Chainlink"],
      [
        readFileSync("test/samples/evidence-v4-battles.json", "utf8").replace(
          /"block":\{"number":\d+/,
          '"block":{"number":1',
        ),
        "This file does not add up",
      ],
    ]) {
      const page = await site.open();
      await shows(page, "h1", "drawn fairly");
      await drop(page, text);
      await page.getByLabel("A node of your own").fill(chain.url);
      await page.keyboard.press("Enter");
      await shows(page, ".verdict h1", headline);
    }
  });

  it("waits out a slow node for 10,000 players, keeps few rows, and jumps to the roll that placed me", async () => {
    const { deployment } = await drawn(numberedRoster(10_000));
    const { value: word } = await deployment.matchmaker.wordOf(1, 0);
    const order = draw(
      numberedRoster(10_000).entries.map(({ player }) => player),
      word,
    ).matches.flat();
    const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    const rpc = await nodeWhose("eth_getLogs", (logs) => (asked.resolve(), answer.promise.then(() => logs)));
    const page = await site.open(
      { address: deployment.addresses.matchmaker, rpc, player: order[6_001] },
      {},
      withClock,
    );
    await asked.promise;
    await page.clock.runFor(20_000);
    await shows(page, "[role=alert]", "You can go on waiting");
    await page.getByRole("progressbar").waitFor();
    answer.resolve();
    expect(await textOf(page, "[data-opponent]")).to.equal(order[6_000]);
    await shows(page, "[aria-selected=true]", `3,000${order[6_000]}${order[6_001]}`);
    await page.getByRole("grid").press("End");
    await shows(page, "[aria-selected=true]", `4,999${order[9_998]}`);
    expect([
      await page.getByRole("grid").getAttribute("aria-rowcount"),
      (await page.getByRole("row").count()) < 40,
      page.workers().length,
    ]).to.deep.equal(["5001", true, 1]);

    await page.getByRole("button", { name: "The roll that placed me" }).click();
    await shows(page, ".count", "Roll 3,999 of 9,999");
    expect(await textOf(page, ".told p"))
      .to.include(`held ${order[6_001]}, who`)
      .and.include("is player two of match 3,000");
    expect(await page.locator(".tile").count()).to.be.below(40);
  });
});
