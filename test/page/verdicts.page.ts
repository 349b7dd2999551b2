import { expect } from "chai";
import { formatEvidence } from "../../src/index.js";
import { rewrite, sample } from "../web/verdicts.js";
import { drop, shows, startSite, textOf } from "./browser.js";

describe("in a browser: the verdict", () => {
  let site;
  before(async () => (site = await startSite()));
  afterEach(() => site.closePages());
  after(() => site.stop());

  it("leaves room on a phone, and counts the cautions that its button leads to", async () => {
    const page = await site.open({ example: "day" }, { viewport: { width: 360, height: 640 } });
    await shows(page, ".verdict h1", "Verified, as far as a file can show");
    expect((await page.locator(".verdict").boundingBox()).height).to.be.at.most(230);
    const count = await page.locator("#cautions div.caution").count();
    await page.getByRole("button", { name: `${count} cautions A test oracle, not Chainlink` }).click();
    expect(await page.evaluate(() => [document.activeElement.id, scrollY > 0])).to.deep.equal(["cautions", true]);
  });

  it("names the round and the pair that were changed in a Swiss file", async () => {
    const [page, altered] = [await site.open(), sample("v2-swiss")];
    rewrite(altered, "[[0,4],[1,5]", "[[0,5],[1,4]");
    await drop(page, formatEvidence(altered));
    expect(await textOf(page, ".verdict h1")).to.equal("This file does not add up: round 2, match 1, Ada v Farid");
    expect(await textOf(page, ".summary"))
      .to.include("by the replay is Ada v Esi")
      .and.include("from the organiser");
    await shows(page, ".untrusted", /^Do not trust these tables\..* in round 2/);
    await shows(page, '[aria-label="Pairings of round 2"] .faulty', /^1Ada/);
  });
});
