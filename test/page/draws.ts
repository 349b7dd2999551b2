// What the tests of one-off draws share: a site, the local relay, and clocks that can be moved.
import { readFileSync } from "node:fs";
import { fileOf } from "../../src/commitment/commit.js";
import { prepareDraw } from "../../src/one-off/prepare.js";
import { raffleFormat } from "../../src/raffle/format.js";
import { now } from "../../src/randomness/drand/clock.js";
import { startLocalRelay } from "../../src/randomness/drand/commands/relay.js";
import { firstRoundFrom, timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { writeDrawLink } from "../../web/draws/link.js";
import { shows, startSite } from "./browser.js";

export const NAMES = ["Ada", "Bao", "Chloé", "Dmitri", "Ebele", "Farid", "Greta", "Hiro"];

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const ballsOf = (page) => page.locator(".box li > bdi").allTextContents();
export const asFile = (name, contents) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(contents),
});

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** An unfinished raffle on the local beacon, `seconds` from now, which may be in the past. */
export async function raffleIn(seconds, { names = NAMES, winners = 3, title = "Spring", ...rest } = {}) {
  const input = await prepareDraw(raffleFormat, Buffer.from(names.join("\n")), { winners });
  const round = firstRoundFrom(now() + seconds);
  return fileOf({
    draw: raffleFormat,
    title,
    network: "local",
    round,
    input: raffleFormat.input.encode(input),
    ...rest,
  });
}

export async function startDraws() {
  let ahead = 0;
  const [site, relay] = await Promise.all([startSite(), startLocalRelay(0, () => now() + ahead)]);
  return {
    site,
    relay,
    /** In a window of its own, whose clock is off by `skew` seconds. */
    open: (link, { skew = 0, ...options } = {}) =>
      site.open(link, options, (page) => page.clock.install({ time: Date.now() + 1_000 * skew })),
    linkTo: async (file, named = relay.url) => (await writeDrawLink(site.url, file, named)).url,

    /** Moves the pages' clocks and the relay's to the round, with no timer run, as for a tab that has slept. */
    async reach(round, ...pages) {
      const time = timeOfRound(round) + 1;
      for (const page of pages) await page.clock.setSystemTime(1_000 * time);
      ahead = time - now();
    },

    /** From a form that has its entrants and settings. */
    async makeLink(page, title = "Spring") {
      await field(page, "Title").fill(title);
      await page.getByText("Another relay, or a rehearsal").click();
      await field(page, "Relay").fill(relay.url);
      await field(page, "Rehearse with the local beacon").check();
      await button(page, "Make the link").click();
      await shows(page, ".stage", "The draw is in");
      return Number(/round (\d+)/.exec(await page.locator(".seal").innerText())[1]);
    },

    async reset() {
      ahead = 0;
      await site.closePages();
    },
    async stop() {
      relay.close();
      await site.stop();
    },
  };
}
