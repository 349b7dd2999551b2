import { expect } from "chai";
import { serveToChromium } from "../../scripts/support/chromium.js";

export async function startSite() {
  const { url, browser, stop } = await serveToChromium();
  return {
    url,
    /** The page with `link` after its #. It keeps each URL that is asked for, and each error. `prepare` comes first. */
    async open(link = {}, options = {}, prepare = undefined) {
      const context = await browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
      const page = Object.assign(await context.newPage(), { asked: [], faults: [] });
      context.on("request", (request) => page.asked.push(request.url()));
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on("console", (message) => /Content Security/.test(message.text()) && page.faults.push(message.text()));
      await prepare?.(page);
      await page.goto(typeof link === "string" ? new URL(link, url).href : `${url}#${new URLSearchParams(link)}`);
      return page;
    },
    async closePages() {
      const faults = browser.contexts().flatMap((context) => context.pages().flatMap((page) => page.faults ?? []));
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(faults).to.deep.equal([]);
    },
    stop,
  };
}

export const textOf = (page, selector) => page.locator(selector).first().innerText({ timeout: 90_000 });

/** Waits until it does. */
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor({ timeout: 60_000 });

export function drop(page, text) {
  return page.evaluate(async (content) => {
    // The page listens only from after its first paint, and shows that it does by cancelling a dragover.
    while (dispatchEvent(new DragEvent("dragover", { cancelable: true }))) await new Promise(requestAnimationFrame);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "evidence.json"));
    document
      .querySelector("main")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
}

/** Each check's status, as the first section that has it tells. */
export async function checksOf(page) {
  const checks = await page
    .locator("[data-check]")
    .evaluateAll((items) => items.map((item) => [item.dataset.check, item.querySelector(".status").textContent]));
  return Object.fromEntries(checks.reverse());
}
