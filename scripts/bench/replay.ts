import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { withCommas } from "../../src/cli/print/table.js";
import { markdownTable } from "./gas-report.js";

const PLAYERS = 1_000_000;
const RUNS = 5;

interface Run {
  matches: number;
  milliseconds: number;
  bytesBefore: number;
  peakBytes: number;
}

function measure(subject: string, label: string): string[] {
  const runs = Array.from({ length: RUNS }, () => {
    const args = ["scripts/bench/replay-once.mjs", subject, String(PLAYERS)];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8", env: {} })) as Run;
  });
  if (runs.some(({ matches }) => matches !== PLAYERS / 2)) throw new Error(`${label} did not pair everyone.`);
  const median = runs.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN;
  const most = (bytes: (run: Run) => number): string => withCommas(Math.max(...runs.map(bytes)) / 1e6);
  return [label, withCommas(median), most((run) => run.peakBytes - run.bytesBefore), most((run) => run.peakBytes)];
}

export function replayReport(): string {
  const header = [
    `Pairing ${withCommas(PLAYERS)} players in TypeScript`,
    `Median of ${RUNS}, ms`,
    "Memory added, MB",
    "Whole process, MB",
  ];
  const rows = [
    measure("order", "`drawOrder`"),
    measure("pairs", "`draw`, with an array for each match"),
    measure("baseline", "The same arrays from Math.random"),
  ];
  return `${markdownTable(header, rows)}\n\nThat is on Node ${process.versions.node} and ${cpus()[0]?.model.trim() ?? "an unknown processor"}.`;
}
