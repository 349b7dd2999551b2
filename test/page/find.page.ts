import { expect } from "chai";
import { readFileSync } from "node:fs";
import { dayWithBattles } from "../../src/battles/checks/day.js";
import { runDemo } from "../../src/draw/operations/demo.js";
import { checkEvidence, formatEvidence, readEvidence } from "../../src/index.js";
import { startAnvil } from "../../src/operate.js";
import { drop, shows, startSite, textOf } from "./browser.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const LONG = "Aleksandra Wiśniewska-Kowalczykówna of the Eastern Marches";
const NAMES = [
  "Seán O'Brien",
  "Chloé Dubois",
  "Chloé Martin",
  LONG,
  ...Array.from({ length: 420 }, (_, n) => `Player ${n}`),
];

const sample = (name) => readFileSync(`test/samples/evidence-${name}.json`, "utf8");

/** Whether all of it is in the window, and in the view of the table that it is in. */
const isSeen = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const corners = [
      [left + 8, top + 2],
      [right - 8, bottom - 2],
    ];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });

/** The cells whose text leaves them, or their row. */
const cutCells = (page) =>
  page
    .locator("[role=row] > span")
    .evaluateAll((cells) =>
      cells
        .filter(
          (cell) => cell.scrollWidth > cell.clientWidth + 1 || cell.offsetHeight > cell.parentElement.offsetHeight,
        )
        .map((cell) => cell.textContent),
    );

describe("in a browser: a player's search on the page", () => {
  let site, day, opponentOf;
  before(async () => {
    const [chain] = await Promise.all([startAnvil(), startSite().then((started) => (site = started))]);
    const roster = { kind: "names", entries: NAMES.map((player, line) => ({ player, line })) };
    const { evidence } = await runDemo(chain.rpc, dayWithBattles, roster).finally(() => chain.stop());
    day = formatEvidence(evidence);
    opponentOf = (player) => checkEvidence(evidence, "file", { player }).player.match.opponentName;
  });
  afterEach(() => site.closePages());
  after(() => site.stop());

  async function dropped(text, link, options) {
    const page = await site.open(link, options);
    await drop(page, text);
    return page;
  }

  it("offers names as one types, finds one however it is typed, and marks its row whole in a long table", async () => {
    const page = await dropped(day, {}, PHONE);
    const field = page.getByLabel("Your id or name");
    await field.fill("chloe");
    await shows(page, ".candidates", "Martin");
    expect(await page.locator(".candidates button").allInnerTexts()).to.deep.equal(["Chloé Dubois", "Chloé Martin"]);
    await page.getByRole("button", { name: "Chloé Martin" }).click();
    expect(await textOf(page, "[data-opponent]")).to.equal(opponentOf("Chloé Martin"));

    await field.fill("sean  o’brien");
    await field.press("Enter");
    await shows(page, ".versus .me", "O'Brien");
    expect(await textOf(page, "[data-opponent]")).to.equal(opponentOf("Seán O'Brien"));

    // The only one that fits may still be a stranger.
    await field.fill("aleks");
    await shows(page, ".candidates", LONG);
    await field.press("Enter");
    await shows(page, ".find", "Are you one of these?");
    await page.getByRole("button", { name: LONG }).click();
    await shows(page, "[aria-current] .me", LONG);
    await page.getByRole("grid").scrollIntoViewIfNeeded();
    expect([await isSeen(page.locator("[aria-current]")), await cutCells(page)]).to.deep.equal([true, []]);
  });

  it("has the verdict and the opponent on a phone's first screen, in every format", async () => {
    for (const [example, player, opponent] of [
      ["day", "livia", "[data-opponent]"],
      ["swiss", "ada", "[data-opponent]"],
      ["queue", "Ada1", ".versus .sides"],
    ]) {
      const page = await site.open({ example, player }, PHONE);
      await page.locator("[role=row][aria-current]").first().waitFor();
      const seen = [await isSeen(page.locator(".verdict h1")), await isSeen(page.locator(opponent))];
      expect([seen, await cutCells(page)], example).to.deep.equal([[true, true], []]);
    }
  });

  it("keeps the opponent on that screen beside a long name", async () => {
    const page = await dropped(day, { player: LONG }, PHONE);
    await shows(page, ".versus .me", LONG);
    expect(await isSeen(page.locator("[data-opponent]"))).to.equal(true);
  });

  it("brings a battle into view at its first turn, each time that it is asked for", async () => {
    const page = await site.open({ example: "day", player: "Livia" }, PHONE);
    for (let time = 0; time < 2; time++) {
      await page.getByRole("button", { name: "Watch the battle" }).click();
      await shows(page, ".battle .count", /^Turn 1 of/);
      expect([await isSeen(page.locator(".fighters")), await page.locator(".turns li").count()]).to.deep.equal([
        true,
        1,
      ]);
      await page.getByRole("button", { name: "Next" }).click();
      await shows(page, ".battle .count", /^Turn 2 of/);
    }
  });

  it("marks one's own row in a round, in the standings and in a group, and cuts no heading on a desktop", async () => {
    const page = await site.open({ example: "swiss", player: "Ada" }, { viewport: { width: 1280, height: 800 } });
    await page.getByRole("button", { name: "Round 2" }).click();
    await shows(page, "h3", "Standings after round 2");
    await shows(page, "[aria-label^=Standings] [aria-current]", "Ada");
    const own = await page.locator("[aria-current]").allInnerTexts();
    expect([own.map((text) => text.includes("Ada")), await cutCells(page)]).to.deep.equal([[true, true], []]);

    await drop(page, sample("v5-groups"));
    await shows(page, "h3", "The groups");
    await page.getByLabel("Your id or name").fill("south  korea");
    await page.keyboard.press("Enter");
    await shows(page, ".tables [aria-current]", "South Korea");
    expect(await page.locator(".tables [aria-current]").count()).to.equal(1);
  });

  it("keeps each side of a team match together", async () => {
    const [text, matches] = [sample("v5-tape-rules-2"), []];
    checkEvidence(readEvidence(text), "file", {
      onStep: ({ effect }) => matches.push(...(effect.result?.matches ?? [])),
    });
    const { sides } = matches.find(
      (match) => match.sides?.length === 2 && match.sides.every(({ length }) => length > 1),
    );
    const page = await dropped(text, { player: sides[1][0] });
    for (const where of [".versus", "[role=table] [aria-current]"]) {
      await page.locator(`${where} .me`).waitFor();
      const shown = await page
        .locator(`${where} .side`)
        .evaluateAll((all) =>
          all.map((side) => [...side.querySelectorAll("bdi")].map((name) => name.textContent).sort()),
        );
      expect(shown, where).to.deep.equal(sides.map((side) => side.toSorted()));
    }
  });
});
