// A stock Firefox that reaches nothing but loopback. Playwright drives it over WebDriver BiDi.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type Browser, type BrowserContextOptions, firefox } from "playwright-core";
import { adaptBidi } from "./bidi.js";
import { findProgram } from "./find-program.js";

type Preferences = Record<string, string | number | boolean>;

/** Every request for another host goes to the proxy on this port and no further, and no name is looked up. */
function offline(port: number): Preferences {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.forceResolve": "127.0.0.1",
    "network.dns.native_https_query": false,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "dom.push.connection.enabled": false,
  };
}

/** One process serves every tab, and nothing is recorded for later or painted more often than a test needs. */
const FRUGAL: Preferences = {
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.cache.disk.enable": false,
  "browser.sessionstore.interval": 3_600_000,
  "places.history.enabled": false,
  "layout.frame_rate": 20,
};

/** What Chromium takes for each window, and Firefox only for all of them. */
export type Media = Pick<BrowserContextOptions, "colorScheme" | "reducedMotion">;

function mediaOf({ colorScheme, reducedMotion }: Media): Preferences {
  return {
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
    "ui.prefersReducedMotion": reducedMotion === "reduce" ? 1 : 0,
  };
}

export async function launchFirefox(media: Media = {}): Promise<Browser> {
  const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const firefoxUserPrefs = {
    ...FRUGAL,
    ...mediaOf(media),
    ...offline((proxy.address() as AddressInfo).port),
    // Scrollbars take no width, as on a phone and in headless Chromium.
    "ui.useOverlayScrollbars": 1,
    "browser.download.alwaysOpenPanel": false,
    // It has no permission for the clipboard that a test could grant.
    "dom.events.testing.asyncClipboard": true,
  };
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  adaptBidi(browser);
  return browser.on("disconnected", () => proxy.close());
}
