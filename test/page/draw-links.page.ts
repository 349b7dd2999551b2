import { expect } from "chai";
import { withResult } from "../../src/commitment/finish.js";
import { serveOnLoopback } from "../../src/command/loopback.js";
import { now } from "../../src/randomness/drand/clock.js";
import { PUBLIC_RELAYS } from "../../src/randomness/drand/relays.js";
import { timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../src/randomness/drand/rules/signature.js";
import { finishDraw, formatEvidence } from "../../src/registry/protocols.js";
import { writeDrawLink } from "../../web/draws/link.js";
import recorded from "../samples/evidence-v5-commitment.json" with { type: "json" };
import { checksOf, drop, shows, textOf } from "./browser.js";
import { ballsOf, button, field, NAMES, raffleIn, startDraws } from "./draws.js";

const FOR_ANY_PAGE = { "access-control-allow-origin": "*" };
const winnersOf = ({ result }) => JSON.parse(result).map((entrant) => NAMES[entrant]);
const finished = (file) => finishDraw(file, { beacon: localBeacon(file.round) });

describe("in a browser: opening a one-off draw", () => {
  let draws;
  before(async () => (draws = await startDraws()));
  afterEach(() => draws.reset());
  after(() => draws.stop());

  /** A draw for quicknet's recorded round. The public relays are played here, and have the round if `isOut` says so. */
  async function openOnQuicknet(time, isOut) {
    const { round, signature } = recorded;
    const { url } = await writeDrawLink(draws.site.url, await raffleIn(0, { network: "quicknet", round }));
    return draws.site.open(url, {}, async (page) => {
      await page.clock.install({ time: 1_000 * time });
      await page
        .context()
        .route(/^https:/, (route) =>
          route.fulfill({ headers: FOR_ANY_PAGE, ...(isOut() ? { json: { round, signature } } : { status: 425 }) }),
        );
    });
  }

  it("names drand's relays, and tells who had it open beforehand that they saw it in time", async () => {
    let isOut = false;
    const page = await openOnQuicknet(timeOfRound(recorded.round) - 600, () => isOut);
    await shows(page, ".relay-trouble", "No relay gives a valid beacon");
    await shows(page, ".timing", "You opened this before its time");
    expect(await page.locator(".hosts li").allInnerTexts()).to.deep.equal(
      PUBLIC_RELAYS.map((url) => new URL(url).host),
    );
    await page.clock.setSystemTime(1_000 * timeOfRound(recorded.round));
    isOut = true;
    await button(page, "Show all").click();
    expect(await textOf(page, ".verdict h1")).to.equal("Verified, and you saw it in time by this device's clock");
    expect(await page.locator(".caution, .ribbon").count()).to.equal(0);
  });

  for (const [who, time] of [
    ["a late opener", now()],
    ["one whose slow clock hides that they are late", timeOfRound(recorded.round) - 600],
  ])
    it(`tells ${who} to check when it was posted`, async () => {
      const page = await openOnQuicknet(time, () => true);
      await shows(page, ".timing", /You opened this after its time.*was posted before Aug 23, 2023/);
      await button(page, "Show all").click();
      expect(await textOf(page, ".verdict h1")).to.match(/^Verified, if it was posted before Aug 23, 2023/);
      await shows(page, "#cautions .caution", "The fingerprint on this page proves nothing by itself");
      expect(await checksOf(page)).to.include({ fingerprint: "not checked", replay: "passed" });
    });

  it("says that a link was cut short or changed", async () => {
    const link = await draws.linkTo(await raffleIn(600));
    const start = link.indexOf("#");
    const changed = (place) => link.slice(0, place) + (link[place] === "A" ? "B" : "A") + link.slice(place + 1);
    const page = await draws.open(link);
    for (const broken of [link.slice(0, start + 3), link.slice(0, -1), changed(start + 2), changed(start + 60)]) {
      await page.goto(link);
      await shows(page, ".stage", "Spring");
      await page.goto(broken);
      await shows(page, "[role=alert]", "This link was cut short or changed");
    }
  });

  it("believes no relay that lies, and waits for none that hangs or is down", async () => {
    const file = await raffleIn(-60);
    const lie = JSON.stringify({ round: file.round, signature: localBeacon(file.round - 1).signature });
    const liar = await serveOnLoopback(0, async () => [200, "application/json", lie], FOR_ANY_PAGE);
    const hanging = await serveOnLoopback(0, () => new Promise(() => undefined));
    const down = await serveOnLoopback(0, () => Promise.reject(new Error("It is down.")));
    try {
      const page = await draws.open(await draws.linkTo(file, liar.url));
      await shows(page, ".relay-trouble", "No relay gives a valid beacon");
      await shows(page, ".rehearsal", "proves nothing");
      await page.getByText("Ask other relays").click();
      await field(page, "Relays").fill([liar, hanging, down, draws.relay].map(({ url }) => url).join(", "));
      await button(page, "Ask now").click();
      await button(page, "Show all").click();
      await shows(page, ".stage", "complete");
      expect(await ballsOf(page)).to.deep.equal(winnersOf(await finished(file)));
    } finally {
      for (const server of [liar, hanging, down]) server.close();
    }
  });

  it("allows for a slow clock, and names one that is ahead", async () => {
    const link = await draws.linkTo(await raffleIn(600));
    const slow = await draws.open(link, { skew: -7_200 });
    await shows(slow, ".relay-trouble", "behind");
    await shows(slow, "[role=timer]", /^(?:9:\d\d|10:0\d)$/);
    expect(await slow.locator(".timing").count()).to.equal(0);
    await shows(
      await draws.open(link, { skew: 7_200 }),
      ".stage",
      /Waiting for the beacon.*clock is ahead, or they lag/,
    );
  });

  it("counts down for a dropped commitment, and takes its beacon by hand", async () => {
    const file = await raffleIn(600);
    const page = await draws.open({});
    await drop(page, formatEvidence(file));
    await shows(page, ".stage", /The draw is in.*No relay is named/);
    await draws.reach(file.round, page);
    const give = async (typed) => {
      await field(page, "The beacon").fill(typed);
      await button(page, "Use it").click();
    };
    await give(localBeacon(file.round + 1).signature);
    await shows(page, ".fault", "The beacon is not valid");
    await give(JSON.stringify(localBeacon(file.round)));
    await button(page, "Show all").click();
    await shows(page, ".verdict h1", /^Verified/);
    expect(await ballsOf(page)).to.deep.equal(winnersOf(await finished(file)));
  });

  it("gives an entrant's odds from a finished file, and replays it on a full screen with no relay", async () => {
    const file = await finished(await raffleIn(-60));
    const page = await draws.open({ player: winnersOf(file)[1] });
    await drop(page, formatEvidence(file));
    await shows(page, ".find .mine", /Winner 2\D*37\.5\s?%/);
    await button(page, "Replay the draw, or save its result").click();
    await button(page, "Full screen").click();
    await page.locator(".stage.full").getByRole("button", { name: "Show all" }).click();
    await button(page, "Leave full screen").click();
    await shows(page, "#cautions .caution", "Check that it was posted in time");
    expect(await ballsOf(page)).to.deep.equal(winnersOf(file));
    expect(page.asked.filter((url) => !url.startsWith(draws.site.url))).to.deep.equal([]);
  });

  it("reveals nothing of a link's file whose result or beacon is forged", async () => {
    const names = Array.from({ length: 2_000 }, (_, index) => `Holder ${(7_919 * index) % 100_003}`);
    const file = await finished(await raffleIn(-60, { names }));
    const reversed = JSON.stringify(JSON.parse(file.result).reverse());
    for (const forged of [
      withResult(file, file.signature, reversed),
      withResult(file, localBeacon(file.round - 1).signature, file.result),
    ]) {
      const page = await draws.open(await draws.linkTo(file));
      await shows(page, ".needs-file", file.fingerprint);
      await drop(page, formatEvidence(forged));
      expect(await textOf(page, ".verdict h1")).to.match(/^This file does not add up: the (result|random word)$/);
      expect(await page.locator(".stage").or(button(page, "CSV")).count()).to.equal(0);
    }
  });
});
