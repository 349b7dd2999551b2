// A Chromium that reaches nothing but loopback.
import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./find-program.js";
import { servePage } from "./serve-page.js";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** The page asks drand's public relays unless it is told otherwise, and no test or benchmark may reach them. */
const OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];

/** The first is Chromium without its own user interface, which takes more to start for each window than our page does. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findProgram("CHROMIUM", PROGRAMS), args: [...QUIET, ...OFFLINE] });
}

export async function serveToChromium(): Promise<{ url: string; browser: Browser; stop: () => Promise<void> }> {
  const browser = await launchChromium();
  try {
    const { url, stop } = await servePage();
    return { url, browser, stop: () => (stop(), browser.close()) };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
