// axe-core reads the document, which is the same in any browser, so `npm run test:firefox` leaves this file out.
import axe from "axe-core";
import { expect } from "chai";
import { serveToChromium } from "../../scripts/support/chromium.js";
import { takeTour, TOURS } from "../../scripts/support/views.js";

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/** A theme changes nothing but colours. */
const RULES = {
  light: { type: "tag", values: TAGS },
  dark: { type: "rule", values: ["color-contrast", "link-in-text-block"] },
};

/** What axe finds, with what is folded away unfolded, and whether the page scrolls sideways. */
async function faultsOf({ page, theme }) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (runOnly) => {
    const folded = document.querySelectorAll("details:not([open])");
    for (const details of folded) details.open = true;
    const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    const isTooWide = document.documentElement.scrollWidth > innerWidth;
    for (const details of folded) details.open = false;
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)),
      ...(isTooWide ? ["reflow at html: The page must not scroll sideways"] : []),
    ];
  }, RULES[theme]);
}

describe("in Chromium: the page's accessibility, by WCAG 2.2 AA and axe's best practices", () => {
  let site;
  before(async () => (site = await serveToChromium()));
  after(() => site.stop());

  async function faultsOn(tour) {
    const faults = [];
    await takeTour(site, tour, async (sight) => {
      for (const fault of await faultsOf(sight)) faults.push(`${sight.view}, ${sight.width}, ${sight.theme}: ${fault}`);
    });
    return faults;
  }

  for (const [name, tour] of Object.entries(TOURS))
    it(`has no fault on the tour “${name}”, at either width or in either theme`, async () => {
      const faults = await faultsOn(tour);
      expect(faults, faults.join("\n")).to.have.length(0);
    });

  it("would notice one that is folded away, or shows at one width or in one theme alone", async () => {
    const faults = await faultsOn(async ({ page, open, see }) => {
      await open("new");
      await page.locator(".making details").first().waitFor();
      await page.evaluate(() => {
        document.querySelector(".making details").append(Object.assign(document.createElement("input"), { id: "x" }));
        Object.assign(document.querySelector("h1").style, { color: "#222", minWidth: "400px" });
      });
      await see("spoilt", "h1");
    });
    expect(faults.map((fault) => fault.replace(/ at .*/s, ""))).to.have.members([
      "spoilt, 360, light: label",
      "spoilt, 360, light: reflow",
      "spoilt, 360, dark: color-contrast",
      "spoilt, 360, dark: reflow",
      "spoilt, 1280, light: label",
      "spoilt, 1280, dark: color-contrast",
    ]);
  });
});
