// The page's weight, and how long a large draw keeps its thread from answering the reader.
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { dayWithBattles } from "../../src/battles/checks/day.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { withCommas } from "../../src/core/counts.js";
import { numberedRoster, runDemo } from "../../src/draw/operations/demo.js";
import { checkEvidence, formatEvidence, readEvidence } from "../../src/registry/protocols.js";
import { serveToChromium } from "../support/chromium.js";
import { markdownTable } from "./gas-report.js";
import { machine } from "./timing.js";

const PLAYERS = 10_000;

/** Notes the longest time between two frames, until `longestFrame` is set to 0 again. */
const WATCH_FRAMES = `{
  let last = performance.now();
  window.longestFrame = 0;
  const frame = (now) => { longestFrame = Math.max(longestFrame, now - last); last = now; requestAnimationFrame(frame); };
  requestAnimationFrame(frame);
}`;

/** In KB, gzipped: all that a new window fetches for `link`, and for a file that it is then given. */
async function weightOf(browser: Browser, link: string, until: string, file?: string): Promise<string> {
  const [context, asked] = [await browser.newContext(), new Set<string>()];
  context.on("request", (request) => asked.add(request.url()));
  const page = await context.newPage();
  await page.goto(link);
  if (file !== undefined) await page.locator("input[type=file]").setInputFiles(`test/samples/${file}.json`);
  await page.locator(until).first().waitFor();
  await context.close();
  const sizes = await Promise.all(
    [...asked].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  );
  return withCommas(sizes.reduce((sum, size) => sum + size) / 1_000);
}

async function weights(browser: Browser, url: string): Promise<string> {
  const verified = (file: string): Promise<string> => weightOf(browser, url, ".verdict", file);
  return markdownTable(
    ["Fetched in all", "Gzipped, KB"],
    [
      ["The start", await weightOf(browser, url, ".hero")],
      ["A day's verdict", await verified("evidence-v5-battles")],
      ["A Swiss event's", await verified("evidence-v5-event")],
      ["A commitment's, with drand's curve", await verified("evidence-v5-commitment")],
      ["A tape's, with Lua", await weightOf(browser, `${url}#example=queue`, ".verdict")],
      ["The form for a draw", await weightOf(browser, `${url}#new`, "textarea")],
    ],
  );
}

async function largeEvidence(): Promise<string> {
  const chain = await startAnvil();
  const { evidence } = await runDemo(chain.rpc, dayWithBattles, numberedRoster(PLAYERS)).finally(() => {
    chain.stop();
  });
  if (evidence === null) throw new Error("The draw could not be read.");
  return formatEvidence(evidence);
}

export async function pageReport(): Promise<string> {
  const json = await largeEvidence();
  const start = performance.now();
  checkEvidence(readEvidence(json));
  const alone = withCommas(performance.now() - start);
  const rows = [["The same check on one thread, in Node", alone, alone]];

  const { url, browser, stop } = await serveToChromium();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate(WATCH_FRAMES);
    const measure = async (name: string, act: () => Promise<unknown>): Promise<void> => {
      await page.evaluate("longestFrame = 0");
      const before = performance.now();
      await act();
      const took = performance.now() - before;
      await page.waitForTimeout(100);
      rows.push([name, withCommas(took), withCommas(await page.evaluate<number>("longestFrame"))]);
    };
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "day.json", mimeType: "application/json", buffer: Buffer.from(json) });
    await measure("From the file to the verdict", () => page.getByRole("grid").waitFor());
    await measure("Finding a player", async () => {
      await page.getByLabel("Your id").fill("4711");
      await page.keyboard.press("Enter");
      await page.locator("[data-opponent]").waitFor();
    });
    await page.getByRole("grid").focus();
    await measure("Fifty pages down the matches", async () => {
      for (let step = 0; step < 50; step++) await page.keyboard.press("PageDown");
    });
    await page.getByRole("button", { name: "The roll that placed me" }).click();
    await measure("Fifty jumps in the shuffle", async () => {
      for (let step = 0; step < 50; step++) await page.getByRole("slider").fill(String(199 * step));
    });
    const times = markdownTable([`${withCommas(PLAYERS)} players`, "Time, ms", "Longest frame, ms"], rows);
    return [times, await weights(browser, url), machine()].join("\n\n");
  } finally {
    await stop();
  }
}
