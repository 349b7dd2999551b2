// The page's weight, and how long a large draw keeps its thread from answering the reader.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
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

function weightOf(...files: string[]): string {
  return withCommas(
    files.reduce((bytes, file) => bytes + gzipSync(readFileSync(`dist/web/${file}`)).length, 0) / 1_000,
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
      await page.getByLabel("Your id or name").fill("4711");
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
  } finally {
    await stop();
  }
  const first = ["index.html", "icon.svg", "page.css", "page.js"];
  const named = (start: string): string[] => readdirSync("dist/web").filter((file) => file.startsWith(start));
  return [
    markdownTable([`${withCommas(PLAYERS)} players`, "Time, ms", "Longest frame, ms"], rows),
    `Gzipped, the start weighs ${weightOf(...first)} KB, and ${weightOf(...first, "verifier.js", ...named("chunk-"))} KB with the verifier. A tape with a Lua policy fetches ${weightOf("lua.wasm", ...named("engine-"))} KB more, and a beacon of drand ${weightOf("curve.js")} KB.`,
    machine(),
  ].join("\n\n");
}
