// Prints every benchmark. With --write it also renews the gas snapshot, and the tables and the chart in docs/.
import { readFileSync, writeFileSync } from "node:fs";
import { gasChart } from "./chart.js";
import { gasReport, type Row } from "./gas-report.js";
import { CASES, measureGame, measureOurs, measurePeers, SIZES } from "./measure.js";
import { replayReport } from "./replay.js";
import { SNAPSHOT_PATH, snapshotOf } from "./snapshot.js";

const replay = replayReport();
const rows: Row[] = [];
for (const of of CASES)
  rows.push({ of, ours: await measureOurs(of), peers: of.peers ? await measurePeers(of) : undefined });
const game = await measureGame();
const report = `${gasReport(rows, game)}\n\n${replay}`;
console.log(report);

if (process.argv.includes("--write")) {
  writeFileSync(SNAPSHOT_PATH, `${JSON.stringify(snapshotOf(rows, game), null, 2)}\n`);
  writeFileSync("docs/gas.svg", gasChart(rows.filter(({ of }) => SIZES.includes(of))));
  const page = readFileSync("docs/gas.md", "utf8");
  writeFileSync(
    "docs/gas.md",
    page.replace(/(?<=<!-- bench -->\n).*(?=<!-- \/bench -->)/s, () => `\n${report}\n\n`),
  );
}
