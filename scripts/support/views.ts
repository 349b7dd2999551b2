// Every view of the page, for the check of its accessibility and for its screenshots. Add a new view to a tour here.
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { startAnvil } from "../../src/chain/anvil.js";
import { serveOnLoopback } from "../../src/command/loopback.js";
import { fileOf } from "../../src/commitment/commit.js";
import { latestVersions } from "../../src/core/format.js";
import { numberedRoster } from "../../src/draw/operations/demo.js";
import { type Chosen, isOneOff, type OneOff } from "../../src/one-off/format.js";
import { prepareDraw } from "../../src/one-off/prepare.js";
import { advanceDay, deploy, enroll, firstAccount, Session } from "../../src/operate.js";
import { timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { FORMATS } from "../../src/registry/formats.js";
import recorded from "../../test/samples/evidence-v5-commitment.json" with { type: "json" };
import { writeDrawLink } from "../../web/draws/link.js";
import { withoutEstimates } from "./no-estimates.js";

const WIDTHS = [360, 1280];
const THEMES = ["light", "dark"] as const;

/** The page as it stands, at one width and in one theme. */
export interface Sight {
  page: Page;
  view: string;
  width: number;
  theme: (typeof THEMES)[number];
}

interface Visit {
  page: Page;
  url: string;
  /** Loads the page anew, with this after its #. */
  open: (hash?: string) => Promise<void>;
  /** Waits for the selector, and then stops to look at the view. */
  see: (view: string, selector: string) => Promise<void>;
}

const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();

const choose = (page: Page, sample: string): Promise<void> =>
  page.locator("input[type=file]").first().setInputFiles(`test/samples/${sample}`);

async function examples({ page, open, see }: Visit): Promise<void> {
  await open();
  await see("start", ".tile");
  await open("example=day&player=Livia");
  await see("day", "[data-opponent]");
  await press(page, "The shuffle");
  await see("shuffle", ".tile");
  await open("example=forged");
  await see("forged", ".verdict");
  await open("example=swiss&player=Ada");
  await see("swiss", ".table");
  await open("example=queue&player=Lena3");
  await see("queue", ".table");
}

async function files({ page, open, see }: Visit): Promise<void> {
  for (const [view, sample, selector] of [
    ["wrong-file", "moves-v1.jsonl", "[role=alert]"],
    ["owners", "evidence-v5-apart.json", ".apart"],
    ["commitment", "evidence-v5-commitment.json", ".table"],
  ] as const) {
    await open();
    await choose(page, sample);
    await see(view, selector);
  }
}

async function nodes({ open, see }: Visit): Promise<void> {
  const [chain, hanging] = await Promise.all([startAnvil(), serveOnLoopback(0, () => new Promise(() => undefined))]);
  try {
    const account = withoutEstimates(await firstAccount(chain.rpc));
    const deployment = await deploy(account);
    const session = await Session.open(deployment, account);
    await enroll(session, numberedRoster(9));
    await advanceDay(session);
    const day = `address=${deployment.addresses.stadium}&player=3`;
    await open(`network=base&${day}`);
    await see("asking-for-a-node", "form");
    await open(`${day}&rpc=${hanging.url}`);
    await see("waiting", "progress");
    await open(`${day}&rpc=${chain.url}`);
    await see("live-day", "[data-opponent]");
    await open(`${day}&day=9&rpc=${chain.url}`);
    await see("cannot-tell", ".verdict");
  } finally {
    chain.stop();
    hanging.close();
  }
}

async function making({ page, open, see }: Visit): Promise<void> {
  await open("new");
  await see("making-empty", ".making");
  await page.getByLabel("Entrants", { exact: true }).fill(readFileSync("docs/cup.csv", "utf8"));
  await press(page, "Groups");
  await page.getByText("More settings").click();
  await see("making-mistake", ".preview .fault");
  await page.getByText("More settings").click();
  await page.locator(".setting.is-count input").first().fill("4");
  await page.getByLabel("Title", { exact: true }).fill("The Winter Cup");
  await see("making", ".preview [role=cell]");
  await press(page, "Make the link");
  await see("sharing", ".stage");
}

const SETTINGS: Partial<Record<string, Chosen>> = {
  raffle: { winners: 3, reserves: 2 },
  groups: { size: 4, potColumn: "pot" },
  bracket: { seeds: 8 },
};

/** A draw on the round of drand whose beacon is recorded. */
async function hashOf(url: string, format: OneOff, list = readFileSync("docs/cup.csv")): Promise<string> {
  const input = format.input.encode(await prepareDraw(format, list, SETTINGS[format.name]));
  const file = fileOf({ draw: format, title: "The Winter Cup", network: "quicknet", round: recorded.round, input });
  return new URL((await writeDrawLink(url, file)).url).hash.slice(1);
}

async function draws({ page, url, open, see }: Visit): Promise<void> {
  const { round, signature } = recorded;
  let isOut = false;
  const headers = { "access-control-allow-origin": "*" };
  await page
    .context()
    .route(/^https:/, (route) =>
      route.fulfill({ headers, ...(isOut ? { json: { round, signature } } : { status: 425 }) }),
    );
  await page.clock.install();
  for (const [index, format] of latestVersions(FORMATS).filter(isOneOff).entries()) {
    const [isFirst, hash] = [index === 0, await hashOf(url, format)];
    isOut = false;
    await page.clock.setSystemTime(1_000 * (timeOfRound(round) - 600));
    await open(hash);
    await page.getByLabel("Reveal by itself").uncheck();
    if (isFirst) await see("countdown", ".relay-trouble:not(:empty)");
    await page.clock.setSystemTime(1_000 * timeOfRound(round));
    isOut = true;
    if (isFirst) await see("stage-ready", ".ball.closed");
    for (let ball = 0; ball < 3; ball++) await press(page, "Next");
    await see(`stage-${format.name}`, ".drawn-ball");
    await press(page, "Show all");
    await see(`afterwards-${format.name}`, ".verdict");
    if (!isFirst) continue;

    await open(hash);
    await press(page, "Pause");
    await see("opened-late", ".notice");
    // As on an iPhone, where the stage fills only the window. A window that fills the screen cannot be resized.
    await page.evaluate(`Object.defineProperty(document, "fullscreenEnabled", { value: false }) && 0`);
    await press(page, "Full screen");
    await see("full-screen", ".stage.full");
    await open(hash.slice(0, -1));
    await see("broken-link", "[role=alert]");
    const long = Array.from({ length: 2_000 }, (_, holder) => `Holder ${(7_919 * holder) % 100_003}`);
    await open(await hashOf(url, format, Buffer.from(long.join("\n"))));
    await see("needs-file", ".needs-file");
  }
}

/** Each goes through its views in one window. */
export const TOURS = { examples, files, nodes, making, draws };

/** Takes a tour in Chromium, and gives `look` each of its views at both widths and in both themes. */
export async function takeTour(
  { browser, url }: { browser: Browser; url: string },
  tour: (visit: Visit) => Promise<void>,
  look: (sight: Sight) => Promise<void>,
): Promise<void> {
  // Without motion, no view is caught halfway through fading in.
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(90_000);
  async function open(hash = ""): Promise<void> {
    await page.goto("about:blank");
    await page.goto(`${url}#${hash}`);
  }
  async function see(view: string, selector: string): Promise<void> {
    await page.locator(selector).first().waitFor();
    await page.evaluate("scrollTo(0, 0)");
    for (const width of WIDTHS) {
      await page.setViewportSize({ width, height: 800 });
      for (const theme of THEMES) {
        await page.emulateMedia({ colorScheme: theme });
        await look({ page, view, width, theme });
      }
    }
  }
  try {
    await tour({ page, url, open, see });
  } finally {
    await page.close();
  }
}
