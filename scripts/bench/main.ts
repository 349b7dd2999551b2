// Usage: npm run bench -- [NAME...] [--write] [--baseline REVISION] [--only PATTERN]
// Prints the named benchmarks, or all but `build`, which takes minutes and alone has a baseline from git.
// With --write it also renews their tables in docs/, and the gas snapshot and chart.
// With --only, `gas` measures the runs whose names match, and takes the other figures from the snapshot;
// `long-tick` likewise measures only those.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { balanceReport, battlesReport } from "./battles.js";
import { buildReport } from "./build.js";
import { gasReport } from "./gas.js";
import { longTickReport } from "./long-tick.js";
import { oneOffReport } from "./one-off.js";
import { pageReport } from "./page.js";
import { policiesReport } from "./policies.js";
import { queueReport } from "./queue.js";
import { replayReport } from "./replay.js";
import { rostersReport } from "./rosters.js";
import { serviceReport } from "./service.js";
import { soakReport } from "./soak.js";
import { swissGasReport } from "./swiss-gas.js";
import { swissQualityReport } from "./swiss-quality.js";
import { swissReport } from "./swiss.js";
import { verifierReport } from "./verifier.js";

const { values, positionals } = parseArgs({
  options: { write: { type: "boolean" }, baseline: { type: "string" }, only: { type: "string" } },
  allowPositionals: true,
});

/** One table, or several by the names of their places. */
type Report = string | Record<string, string>;

const benchmarks: Record<string, { page: string; report: () => Report | Promise<Report> }> = {
  build: { page: "docs/development.md", report: () => buildReport(values.baseline) },
  replay: { page: "docs/speed.md", report: replayReport },
  rosters: { page: "docs/rosters.md", report: rostersReport },
  "one-off": { page: "docs/one-off-draws.md", report: oneOffReport },
  verifier: { page: "docs/speed.md", report: verifierReport },
  keeper: { page: "docs/speed.md", report: soakReport },
  swiss: { page: "docs/speed.md", report: swissReport },
  "swiss-quality": { page: "docs/swiss-rules.md", report: swissQualityReport },
  "swiss-gas": { page: "docs/swiss.md", report: swissGasReport },
  queue: { page: "docs/speed.md", report: queueReport },
  service: { page: "docs/speed.md", report: serviceReport },
  "long-tick": { page: "docs/speed.md", report: () => longTickReport(values.only) },
  policies: { page: "docs/policies.md", report: policiesReport },
  battles: { page: "docs/battles.md", report: battlesReport },
  balance: { page: "docs/gladiators.md", report: balanceReport },
  page: { page: "docs/page.md", report: pageReport },
  gas: { page: "docs/gas.md", report: () => gasReport(values.only, values.write) },
};

const usual = Object.keys(benchmarks).filter((name) => name !== "build");
for (const name of positionals.length > 0 ? positionals : usual) {
  const benchmark = benchmarks[name];
  if (benchmark === undefined) throw new Error(`The benchmarks are ${Object.keys(benchmarks).join(", ")}.`);
  const report = await benchmark.report();
  for (const [marker, text] of Object.entries(typeof report === "string" ? { [name]: report } : report)) {
    console.log(`${text}\n`);
    const place = new RegExp(`(?<=<!-- bench ${marker} -->\n).*?(?=<!-- /bench -->)`, "s");
    if (values.write)
      writeFileSync(
        benchmark.page,
        readFileSync(benchmark.page, "utf8").replace(place, () => `\n${text}\n\n`),
      );
  }
}
