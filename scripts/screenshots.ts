// Photographs the page's views at both widths and in both themes. Usage: tsx scripts/screenshots.ts [--out FOLDER] [TOUR…]
import path from "node:path";
import { parseArgs } from "node:util";
import { serveToChromium } from "./support/chromium.js";
import { takeTour, TOURS } from "./support/views.js";

const options = { out: { type: "string", default: "cache/screenshots" } } as const;
const { values, positionals: wanted } = parseArgs({ options, allowPositionals: true });
if (wanted.some((name) => !Object.hasOwn(TOURS, name)))
  throw new Error(`The tours are ${Object.keys(TOURS).join(", ")}.`);

const site = await serveToChromium();
try {
  for (const [name, tour] of Object.entries(TOURS))
    if (wanted.length === 0 || wanted.includes(name))
      await takeTour(site, tour, async ({ page, view, width, theme }) => {
        await page.screenshot({ path: path.join(values.out, `${view}-${width}-${theme}.png`), fullPage: true });
      });
  console.log(`The screenshots are in ${values.out}.`);
} finally {
  await site.stop();
}
