// A stock Firefox that reaches nothing but loopback. Playwright drives it over WebDriver BiDi.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type Browser, type BrowserContextOptions, firefox } from "playwright-core";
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

/** Firefox would start a process for each window, which takes more than our page does. */
const ONE_PROCESS: Preferences = {
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** What Chromium takes for each window, and Firefox only for all of them. */
export type Media = Pick<BrowserContextOptions, "colorScheme" | "reducedMotion">;

function mediaOf({ colorScheme, reducedMotion }: Media): Preferences {
  return {
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
    "ui.prefersReducedMotion": reducedMotion === "reduce" ? 1 : 0,
  };
}

interface Internals {
  _connection: {
    toImpl(of: Browser): { _browserSession: { send: (method: string, params: object) => Promise<object> } };
  };
}

/** Playwright sets each new context's colour scheme by a command that Firefox 153 refuses, and has no option against it. */
function leaveMediaAlone(browser: Browser): void {
  const session = (browser as unknown as Internals)._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = (method, params) =>
    method === "emulation.setMediaFeaturesOverride" ? Promise.resolve({}) : send(method, params);
}

export async function launchFirefox(media: Media = {}): Promise<Browser> {
  const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const firefoxUserPrefs = {
    ...ONE_PROCESS,
    ...mediaOf(media),
    ...offline((proxy.address() as AddressInfo).port),
    // It has no permission for the clipboard that a test could grant.
    "dom.events.testing.asyncClipboard": true,
  };
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  leaveMediaAlone(browser);
  return browser.on("disconnected", () => proxy.close());
}
