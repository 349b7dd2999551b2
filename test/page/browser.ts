// The page in Chromium, or in Firefox if PAGE_BROWSER says so. All suites share the browser and the server.
import { expect } from "chai";
import { launchChromium } from "../../scripts/support/chromium.js";
import { launchFirefox } from "../../scripts/support/firefox.js";
import { servePage } from "../../scripts/support/serve-page.js";

const browsers = new Map();
let server;

function started(key, launch) {
  if (!browsers.has(key)) browsers.set(key, launch());
  return browsers.get(key);
}

/** Each makes a context with Playwright's options. */
const NEW_CONTEXT = {
  chromium: async (options) => (await started("", launchChromium)).newContext(options),
  async firefox({ colorScheme = "light", reducedMotion = "no-preference", permissions = [], ...options }) {
    const browser = await started(colorScheme + reducedMotion, () => launchFirefox({ colorScheme, reducedMotion }));
    return browser.newContext({ ...options, permissions: permissions.filter((name) => !name.startsWith("clipboard")) });
  },
};

async function shutDown() {
  (await server)?.stop();
  for (const browser of browsers.values()) await (await browser).close();
}

/** A script can use this file too. There, a site's `stop` ends the browser and the server. */
const isInMocha = "after" in globalThis;
if (isInMocha) after(shutDown);

/** A browser's window that shares nothing with any other. */
export async function newContext(options = {}) {
  const name = process.env.PAGE_BROWSER ?? "chromium";
  expect(name, "PAGE_BROWSER").to.be.oneOf(Object.keys(NEW_CONTEXT));
  const context = await NEW_CONTEXT[name]({ viewport: { width: 1200, height: 900 }, ...options });
  // Playwright's own limit is too short for a busy machine.
  context.setDefaultTimeout(90_000);
  return context;
}

/** Firefox does not pass its own message on. */
function reportViolations() {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    console.error(`Content Security Policy: ${violatedDirective} blocked ${blockedURI}`),
  );
}

export async function startSite() {
  const { url } = await (server ??= servePage());
  const [contexts, pages] = [[], []];
  const closeAll = () => Promise.all(contexts.splice(0).map((context) => context.close()));
  return {
    url,
    /** The page with `link` after its #. It keeps each URL that is asked for, and each error. `prepare` comes first. */
    async open(link = {}, options = {}, prepare = undefined) {
      const context = await newContext(options);
      contexts.push(context);
      await context.addInitScript(reportViolations);
      const page = Object.assign(await context.newPage(), { asked: [], faults: [] });
      pages.push(page);
      context.on("request", (request) => page.asked.push(request.url()));
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on("console", (message) => /Content Security/.test(message.text()) && page.faults.push(message.text()));
      await prepare?.(page);
      await page.goto(typeof link === "string" ? new URL(link, url).href : `${url}#${new URLSearchParams(link)}`);
      return page;
    },
    async closePages() {
      const faults = pages.splice(0).flatMap((page) => page.faults);
      await closeAll();
      expect(faults).to.deep.equal([]);
    },
    stop: isInMocha ? closeAll : shutDown,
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
