import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { checkEvidence, formatEvidence, parseEvidence } from "../../src/index.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { drawproof, scratchFolder } from "../support/process.js";
import { drop, checksOf, shows, startSite, textOf } from "./browser.js";

const sample = (name) => readFileSync(`test/samples/${name}.json`, "utf8");
const DAY = "evidence-v4-battles";

function edited(change) {
  const evidence = parseEvidence(sample(DAY));
  change(evidence);
  return formatEvidence({ ...evidence, checksum: checksumOf(evidence) });
}

describe("in a browser: the page, with files", () => {
  const file = scratchFolder();
  let site;
  before(async () => (site = await startSite()));
  afterEach(() => site.closePages());
  after(() => site.stop());

  async function dropped(text, link) {
    const page = await site.open(link);
    await shows(page, "h1", "drawn fairly");
    await drop(page, text);
    return page;
  }

  async function weightOf({ asked }) {
    const sizes = await Promise.all(
      [...new Set(asked)].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
    );
    return sizes.reduce((sum, size) => sum + size);
  }

  it("verifies a dropped file, asks nothing of any other server, and weighs under 200 KB with its verifier", async () => {
    const page = await dropped(sample(DAY));
    expect(await textOf(page, ".verdict h1")).to.equal("Verified, as far as a file can show");
    expect(await textOf(page, "#cautions"))
      .to.include("A test oracle, not Chainlink")
      .and.include("not checked against the chain");
    expect(await checksOf(page)).to.include({
      code: "passed",
      proof: "passed",
      replay: "passed",
      inputs: "passed",
      oracle: "not checked",
      chain: "not checked",
    });
    expect(page.asked.filter((url) => !url.startsWith(site.url))).to.deep.equal([]);
    expect(page.asked).to.include(`${site.url}verifier.js`);
    expect(await weightOf(page)).to.be.within(50_000, 200_000);
  });

  it("weighs under 200 KB for an event too, with every format", async () => {
    const page = await dropped(readFileSync("test/samples/evidence-v5-event.json", "utf8"));
    await shows(page, ".verdict h1", /^Verified/);
    expect(await weightOf(page)).to.be.within(50_000, 200_000);
  });

  it("verifies a sample of every released version, also as UTF-16", async () => {
    const page = await site.open();
    for (const name of readdirSync("test/samples").filter((each) => each.startsWith("evidence-"))) {
      await shows(page, "h1", "drawn fairly");
      await page
        .locator("input[type=file]")
        .setInputFiles(file(name, Buffer.from(`\ufeff${readFileSync(`test/samples/${name}`)}`, "utf16le")));
      expect(await textOf(page, ".verdict h1"), name).to.match(/^Verified/);
      await page.evaluate(() => history.back());
    }
  });

  it("shows the first difference of a tampered file", async () => {
    const page = await site.open({ example: "forged" });
    expect(await textOf(page, ".verdict h1")).to.equal("This file does not add up: Venue 0, match 0");
    expect(await textOf(page, ".reason")).to.match(
      /first difference\s+Within the file, day 3, venue 0: In match 0, playerTwo is "\w+" by the contract/i,
    );
    expect(await checksOf(page)).to.include({ proof: "passed", replay: "failed" });
  });

  it("says what an incomplete file lacks and what to try, and what is no evidence at all", async () => {
    const page = await dropped(edited(({ draws: [draw] }) => draw.logs.pop()));
    expect(await textOf(page, ".verdict h1")).to.equal("Cannot tell yet");
    expect(await textOf(page, ".summary"))
      .to.match(/What is missing\s+.*missing/i)
      .and.match(/What to try\s+Get another copy/i);
    await drop(page, "id,name\n1,Ada");
    await shows(page, "[role=alert]", "not a drawproof evidence file. Ask the studio");
    await drop(page, sample(DAY).slice(0, 9_000));
    await shows(page, "[role=alert]", "cut short");
  });

  it("names no flag and no command in a verdict's reason, its checks or its limits", async () => {
    for (const example of ["day", "swiss", "queue"]) {
      const page = await site.open({ example });
      await shows(page, ".signs", "a real proof also fits an invented roster.");
      const texts = await page.locator(".verdict, .trust, .signs li").allTextContents();
      expect(texts.join(" "), example).not.to.match(/--[a-z]|`/);
    }
  });

  it("cannot tell anything of a file of a later release, and says what to do", async () => {
    const page = await dropped(JSON.stringify({ ...JSON.parse(sample(DAY)), version: 99 }));
    expect(await textOf(page, ".summary"))
      .to.include("Cannot tell yet")
      .and.include("Find a newer drawproof");
  });

  it("checks a file of another day than the link's, and says that it is, also after a reload", async () => {
    const page = await dropped(sample(DAY), { address: JSON.parse(sample(DAY)).stadium, day: 2 });
    await shows(page, ".verdict h1", "as far as a file can show");
    await page.reload();
    await shows(page, "[role=alert]", /The file is of day 3 .* Your link is about day 2/);
  });

  it("finds my match, with links to an explorer where the chain has one", async () => {
    const { player } = checkEvidence(parseEvidence(sample(DAY)), "file", { player: "Livia" });
    const page = await dropped(
      edited((evidence) => (evidence.chainId = 8453)),
      { player: " livia" },
    );
    expect(await textOf(page, "[data-opponent]")).to.equal(player.match?.opponentName ?? "the bye");
    expect(await textOf(page, ".find"))
      .to.include(player.match.battleId)
      .and.include(`Player ${player.match.side} of match ${player.match.number}`);
    expect(await page.locator(".find a").last().getAttribute("href")).to.equal(
      `https://basescan.org/tx/${player.transactions.answer}`,
    );
    expect(await textOf(page, ".summary"))
      .to.include("Cannot tell yet")
      .and.not.include("--trust-oracle");
    await page.getByLabel("Your id or name").fill("Nobody At All");
    await page.keyboard.press("Enter");
    await shows(page, ".find", "That player is not here");
  });

  it("says whose players were kept apart, shows the repaired matches, and tells a player of an unavoidable one", async () => {
    const text = sample("evidence-v5-apart");
    const [{ replay, apart }] = checkEvidence(parseEvidence(text)).draws;
    const [me, opponent] = replay.matches.find((match) => match.every((id) => id < 100n));
    const page = await dropped(text, { player: me });
    expect(await textOf(page, "[data-opponent]")).to.equal(String(opponent));
    expect(await checksOf(page)).to.include({ owners: "passed", replay: "passed" });
    expect(await textOf(page, ".find")).to.match(
      /Opponent's owner\s*The same\..* 2 such matches could not be avoided/i,
    );
    expect(await textOf(page, ".apart"))
      .to.match(new RegExp(`By the word of the token ${apart.source}: 3 owners, and 1 player with none`, "i"))
      .and.include("2 matches are between them");
    await shows(page, ".signs", "told the truth");

    await page.getByRole("button", { name: "The shuffle" }).click();
    await page.getByRole("slider").fill("16");
    await shows(page, ".count", "Roll 16 of 16");
    expect(await page.locator(".pairs li").allTextContents()).to.include.members(
      replay.matches.map((match) => match.join(" v ")),
    );
  });

  it("teaches the ten-player example under both rules, by keyboard and by playing", async () => {
    const page = await site.open();
    const order = async () => (await page.locator(".tile bdi").allInnerTexts()).join("");
    await page.getByRole("button", { name: "Next" }).focus();
    const indexes = [];
    for (let roll = 1; roll <= 9; roll++) {
      await page.keyboard.press("Enter");
      await shows(page, ".count", `Roll ${roll} of 9`);
      indexes.push((await textOf(page, ".told p")).match(/^Index (\d)/)[1]);
    }
    expect([indexes.join(" "), await order()]).to.deep.equal(["7 4 7 6 1 1 0 1 1", "DCIAFBGJEH"]);
    await page.getByRole("button", { name: "classic" }).click();
    await shows(page, ".told", "roll mod 2");
    expect(await order()).to.equal("DAGFBHJICE");
    await page.getByRole("button", { name: "Play" }).click();
    // Any roll on the way, since a busy machine can miss the second for which one is shown.
    await shows(page, ".count", /Roll [2-8] of 9/);
  });

  it("tells a battle turn by turn, and moves through the matches by keyboard", async () => {
    const { battles } = checkEvidence(parseEvidence(sample(DAY)));
    const match = [1, 2, 3, 4].find((each) => battles.replay.battle(0, each).story.turns.length > 0);
    const { turns } = battles.replay.battle(0, match).story;
    const page = await site.open({ example: "day" });
    await page.getByRole("grid", { name: "Matches" }).focus();
    for (let row = 1; row <= match; row++) {
      await page.keyboard.press("ArrowDown");
      await shows(page, "[aria-selected=true]", new RegExp(`^${row}`));
    }
    await shows(page, ".battle", battles.replay.battle(0, match).story.entrances[0]);
    await page.getByRole("slider").fill("2");
    await shows(page, ".count", `Turn 2 of ${turns.length}`);
    expect((await page.locator(".health span").allInnerTexts()).map((text) => parseInt(text))).to.deep.equal(
      turns[1].health,
    );
    expect(await textOf(page, ".turns .latest")).to.include(turns[1].deed);
  });

  it("shows Swiss rounds with their standings and corrections", async () => {
    const page = await site.open({ example: "swiss", player: "ada" });
    await shows(page, ".find", "Round 3");
    await page.getByRole("button", { name: "Round 1" }).click();
    expect(await textOf(page, '[aria-label="Pairings of round 1"]'))
      .to.include("cancelled")
      .and.include("Bye");
    expect(await page.getByRole("table", { name: "Standings after round 1" }).getByRole("row").count()).to.equal(11);
    expect(await textOf(page, ".signs")).to.include('Reason given: "Ill"');
  });

  it("replays a tape with its Lua policy, shows its ticks, and checks a receipt", async () => {
    const page = await site.open({ example: "queue", player: "Lena3" });
    await shows(page, ".find", "Matched after");
    await page.getByRole("table", { name: "Tick 7" }).waitFor();
    expect(page.asked).to.include(`${site.url}lua.wasm`);
    await drop(page, sample("receipt-v1"));
    await shows(page, "[data-check=receipt]", "passed");
    const { player } = JSON.parse(sample("receipt-v1")).ticket;
    await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("player") === player);
    expect(await page.locator("[data-check=word]").first().textContent()).to.include("the chain's random word");
  });

  it("refuses a receipt where no tape is shown, and finds its player where one is", async () => {
    await shows(await dropped(sample("receipt-v1")), "[role=alert]", "Open the queue's link");
    const day = await site.open({ example: "day" });
    await shows(day, ".verdict h1", "Verified");
    await drop(day, sample("receipt-v1"));
    await shows(day, "[role=alert]", "Open the queue's link");
    const queue = await site.open({ example: "queue" });
    await shows(queue, ".verdict h1", "Verified");
    await drop(queue, sample("receipt-v1"));
    await shows(queue, ".find", "Queued with");
  });

  it("goes back from a wrong file to what was shown, and follows a link a second time", async () => {
    const page = await site.open({ example: "swiss", player: "Ada" });
    await shows(page, ".find", "Round 3");
    await drop(page, "no evidence");
    await page.getByRole("button", { name: "Go back" }).click();
    await shows(page, ".find", "Round 3");

    await page.route("**/examples/*", () => undefined, { times: 1 });
    // Cancelled before it is asked for, it would be the second request that hangs.
    await Promise.all([page.waitForRequest("**/examples/*"), page.goto(`${site.url}#example=forged`)]);
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByRole("link", { name: "A forged draw" }).click();
    await shows(page, ".verdict h1", "does not add up");
  });

  it("fits a phone in every view, and follows a dark system", async () => {
    const phone = { viewport: { width: 340, height: 700 }, colorScheme: "dark" };
    for (const link of [{}, ...["day", "forged", "swiss", "queue"].map((example) => ({ example, player: "Livia" }))]) {
      const page = await site.open(link, phone);
      await page
        .locator(link.example ? ".table" : ".tile")
        .first()
        .waitFor();
      const [width, colour] = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.documentElement).backgroundColor,
      ]);
      expect([width, colour], link.example).to.deep.equal([340, "rgb(17, 18, 23)"]);
    }
  });

  it("shows a phone the results and the points without scrolling sideways", async () => {
    const page = await site.open({ example: "swiss" }, { viewport: { width: 340, height: 700 } });
    await shows(page, "[role=cell]", "forfeits");
    const excess = await page
      .getByRole("table")
      .evaluateAll((all) => all.map((table) => table.scrollWidth - table.clientWidth));
    expect(excess).to.deep.equal([0, 0]);
  });

  it("is served on loopback and nothing else with it, and is copied for a static host", async () => {
    expect(site.url).to.match(/^http:\/\/127\.0\.0\.1:/);
    expect((await fetch(`${site.url}%2e%2e/src/cli/main.js`)).status).to.equal(404);
    for (let time = 0; time < 2; time++) expect((await drawproof("web", "--out", file("site"))).code).to.equal(0);
    expect(readdirSync(file("site"))).to.deep.equal(readdirSync("dist/web"));
    expect((await drawproof("web", "--out", file(""))).stderr).to.include("has other files");
  });
});
