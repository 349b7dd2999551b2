import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import jsQR from "jsqr";
import { workbook } from "../../scripts/support/workbook.js";
import { digestOf } from "../../src/commitment/rules/commitment.js";
import { latestVersions } from "../../src/core/format.js";
import { checkEvidence, finishDraw, formatEvidence, readEvidence } from "../../src/index.js";
import { isOneOff } from "../../src/one-off/format.js";
import { timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { FORMATS } from "../../src/registry/formats.js";
import { MAX_WHOLE_LINK, readDrawLink } from "../../web/draws/link.js";
import { drawproof, scratchFolder } from "../support/process.js";
import { checksOf, drop, shows, textOf } from "./browser.js";
import { asFile, ballsOf, button, field, NAMES, raffleIn, saved, startDraws } from "./draws.js";

const MARKUP = "<img src=x onerror=document.title=1>";

/** Names that do not compress. */
const holders = (count) =>
  Array.from({ length: count }, (_, round) =>
    digestOf({ draw: { name: "", version: 1 }, title: "", network: "local", round, input: "" }).slice(0, 42),
  );

/** What a camera would read off the screen. */
async function scan(page) {
  const picture = await page.getByRole("img", { name: "The link as a QR code" }).screenshot();
  const { grey, width, height } = await page.evaluate(async (bytes) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))]));
    const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    const { data, width, height } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
    return { grey: data.filter((_, index) => index % 4 === 0).join(), width, height };
  }, picture.toString("base64"));
  return jsQR(Uint8ClampedArray.from(grey.split(",").flatMap((value) => [value, value, value, 255])), width, height)
    ?.data;
}

describe("in a browser: making a one-off draw", () => {
  const inFolder = scratchFolder();
  let draws;
  before(async () => (draws = await startDraws()));
  afterEach(() => draws.reset());
  after(() => draws.stop());

  it("goes from pasted names to the reveal in a second window, with the command's result", async () => {
    const organiser = await draws.open({}, { permissions: ["clipboard-read", "clipboard-write"] });
    await organiser.locator(".invitation").getByRole("link", { name: "Make a draw" }).click();
    await field(organiser, "Entrants").fill(NAMES.join("\n"));
    await field(organiser, "Winners").fill("3");
    await shows(organiser, ".preview", "3 winners from 8 entrants");
    await shows(organiser, ".preview [role=cell]", "Chloé");
    const round = await draws.makeLink(organiser);
    await button(organiser, "Copy").click();
    await shows(organiser, ".share", "Copied");
    const link = await organiser.evaluate(() => navigator.clipboard.readText());
    expect(await scan(organiser)).to.equal(link);
    const path = inFolder("spring.json");
    writeFileSync(path, await saved(organiser, "Save the file"));

    const viewer = await draws.open(link);
    await shows(viewer, ".rehearsal", "proves nothing");
    await shows(viewer, "[role=cell]", "Hiro");
    expect(await textOf(viewer, "[role=timer]")).to.match(/^(?:9:\d\d|10:0\d)$/);
    expect(await textOf(viewer, ".hosts")).to.equal(new URL(draws.relay.url).host);
    expect(await textOf(viewer, ".seal code")).to.equal(await textOf(organiser, ".share code"));
    await field(viewer, "Reveal by itself").uncheck();
    await draws.reach(round, organiser, viewer);
    await shows(viewer, ".stage", "0 of 3");

    const finished = await drawproof("finish", path, "--relay", draws.relay.url);
    expect(finished.code, finished.stderr).to.equal(0);
    const file = readEvidence(readFileSync(path, "utf8"));
    const winners = JSON.parse(file.result).map((entrant) => NAMES[entrant]);
    for (const [turn, winner] of winners.entries()) {
      expect([await viewer.locator(".verdict").count(), await ballsOf(viewer)]).to.deep.equal([
        0,
        winners.slice(0, turn),
      ]);
      expect(await viewer.locator(".stage").innerHTML()).not.to.include(winner);
      await (turn === 0 ? button(viewer, "Next").click() : viewer.keyboard.press("Space"));
      await shows(viewer, "[aria-live=polite] .entrant", winner);
    }
    expect(await textOf(viewer, ".verdict h1")).to.equal("Verified as a rehearsal, which proves nothing");
    expect(await checksOf(viewer)).to.include({ fingerprint: "passed", proof: "passed", replay: "passed" });
    expect(String(await saved(viewer, "The finished file"))).to.equal(formatEvidence(file));
    expect(String(await saved(viewer, "CSV"))).to.include(`Winner 3,${winners[2]}`);
    expect(String(await saved(viewer, "A page to print")))
      .to.include(winners[0])
      .and.include(file.fingerprint);

    await field(viewer, "Your id or name").fill(NAMES.find((name) => !winners.includes(name)).toUpperCase());
    await viewer.keyboard.press("Enter");
    await shows(viewer, ".find .mine", /Not drawn\D*37\.5\s?%/);

    // The organiser's window plays by itself, and Back finds the form as it was.
    await organiser.clock.runFor(10_000);
    await shows(organiser, ".stage", "3 of 3");
    expect(await ballsOf(organiser)).to.deep.equal(winners);
    await organiser.goBack();
    await shows(organiser, ".preview:visible", "3 winners");
    const others = [...organiser.asked, ...viewer.asked].filter((url) => !url.startsWith(draws.site.url));
    expect(new Set(others.map((url) => new URL(url).origin))).to.deep.equal(new Set([draws.relay.url]));
  });

  for (const format of latestVersions(FORMATS).filter(isOneOff))
    it(`draws ${format.name} on a phone, and keeps hostile names as text`, async () => {
      const page = await draws.open("#new", { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
      await field(page, "Entrants").fill(["name", MARKUP, "=1+1", "W".repeat(100), "Zoë"].join("\n"));
      await button(page, format.label).click();
      const first = Object.values(format.settings)[0];
      if (first?.kind === "count") await field(page, first.label).fill("4");
      await shows(page, ".preview [role=cell]", MARKUP);
      const round = await draws.makeLink(page, MARKUP);
      await draws.reach(round, page);
      await button(page, "Show all").click();
      await shows(page, ".verdict h1", /^Verified/);

      const file = readEvidence(String(await saved(page, "The finished file")));
      const input = format.input.decode(file.input);
      const { balls } = format.reveal(input, format.compute(input, checkEvidence(file).commitment.word));
      expect(await ballsOf(page))
        .to.deep.equal(balls.toSorted((one, other) => one.box - other.box).map(({ entrant }) => entrant))
        .and.include(MARKUP);
      expect([await textOf(page, ".stage h1"), await page.locator("main img").count()]).to.deep.equal([MARKUP, 0]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
      expect(String(await saved(page, "A page to print"))).not.to.include("<img");
    });

  it("reads a workbook, names the form's fields in its messages, and loses nothing on an error", async () => {
    const page = await draws.open("#new", { timezoneId: "Asia/Tokyo" });
    const rows = [
      ["name", "tickets"],
      ["Ada", "2"],
      ["Bao", "1"],
      ["Ada", "3"],
    ];
    await field(page, "Entrants").fill("Kept\nNames");
    await field(page, "Choose a list").setInputFiles(asFile("holders.xlsx", workbook({ Holders: rows })));
    await shows(page, ".preview .fault", "Give “Repeated entrants” the value “once”");
    await field(page, "Repeated entrants").selectOption("add");
    await shows(page, ".preview .note", "give it to “Weights”");
    await field(page, "Weights").fill("tickets");
    await field(page, "Winners").fill("two");
    await shows(page, ".preview .fault", "“Winners” must be a whole number");
    expect(await button(page, "Make the link").isEnabled()).to.equal(false);
    await field(page, "Winners").fill("");
    await shows(page, ".preview", "the weights add up to 6");
    expect(await textOf(page, "main")).not.to.include("--");

    await button(page, "A date").click();
    await field(page, "Date and time").fill("2024-01-01T12:00");
    await shows(page, ".setting", "Asia/Tokyo");
    await button(page, "Make the link").click();
    await shows(page, ".fault", "at least 30 seconds ahead");
    const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
    await field(page, "Date and time").fill(`${day}T21:00`);
    expect(timeOfRound(await draws.makeLink(page))).to.equal(Date.parse(`${day}T12:00Z`) / 1_000);
    await page.goBack();
    await button(page, "Remove").click();
    expect(await field(page, "Entrants").inputValue()).to.equal("Kept\nNames");
  });

  it("makes a QR code that scans of nearly the longest link", async () => {
    const page = await draws.open("#new");
    await field(page, "Entrants").fill(holders(34).join("\n"));
    await draws.makeLink(page);
    expect(page.url().length).to.be.within(MAX_WHOLE_LINK - 150, MAX_WHOLE_LINK);
    expect(await scan(page)).to.equal(page.url());
  });

  it("sends a long list as a file, and takes no other for it", async () => {
    const organiser = await draws.open("#new");
    const ids = Array.from({ length: 3_000 }, (_, index) => `Holder ${(7_919 * index) % 100_003}`);
    await field(organiser, "Entrants").waitFor();
    await drop(organiser, JSON.stringify(ids));
    await field(organiser, "Winners").fill("500");
    const round = await draws.makeLink(organiser, "Airdrop");
    expect(await field(organiser, "The link").count()).to.equal(0);
    const text = String(await saved(organiser, "Save the file, and show the link"));
    const link = await field(organiser, "The link").inputValue();
    expect(await readDrawLink(new URL(link).hash))
      .to.include({ title: "Airdrop", round })
      .and.not.have.property("input");

    const viewer = await draws.open(link);
    await shows(viewer, ".needs-file", /Not checked yet\s*The link says that it is “Airdrop”/);
    for (const [other, message] of [
      [formatEvidence(await raffleIn(600)), "This is not the link's file"],
      ["Ada\nBao", "This is not a draw's file"],
      [text.replace("Holder 7919", "Mallory"), "This is not the link's file"],
    ]) {
      await drop(viewer, other);
      await shows(viewer, ".fault", message);
    }
    await drop(viewer, text);
    await viewer.getByRole("cell").first().waitFor();
    await viewer.getByRole("table").evaluate((table) => table.scrollTo(0, table.scrollHeight));
    await shows(viewer, "[role=cell]", ids.at(-1));
    await field(viewer, "Look for an entrant").fill(ids[1_234].toLowerCase());
    await viewer.keyboard.press("Enter");
    await shows(viewer, "[role=cell]", ids[1_234]);
    await draws.reach(round, viewer);
    await button(viewer, "Show all").click();
    await shows(viewer, ".verdict h1", /^Verified/);
    const finished = await finishDraw(readEvidence(text), { relays: [draws.relay.url] });
    expect(String(await saved(viewer, "The finished file"))).to.equal(formatEvidence(finished));
    expect(await textOf(viewer, ".box .more")).to.equal("and 440 more");
  });
});
