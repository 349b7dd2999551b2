// `drawproof web`, and a real browser for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** The page asks drand's public relays unless it is told otherwise, and no test or benchmark may reach them. */
const OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];

/** The first is Chromium without its own user interface, which takes more to start for each window than our page does. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

function chromiumPath(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (found === undefined) throw new Error("This needs chromium on the path, or named in the variable CHROMIUM.");
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath(), args: [...QUIET, ...OFFLINE] });
}

export async function serveToChromium(): Promise<{ url: string; browser: Browser; stop: () => Promise<void> }> {
  const browser = await launchChromium();
  const server = spawn(process.execPath, ["dist/src/cli/main.js", "web", "--port", "0"], { env: {} });
  const stop = (): Promise<void> => (server.kill(), browser.close());
  const said = String(await once(server.stderr, "data"));
  const [url] = /http:\S+/.exec(said) ?? [];
  if (url !== undefined) return { url, browser, stop };
  await stop();
  throw new Error(`The page was not served: ${said}`);
}
