import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { withCommas } from "../../src/cli/print/table.js";

/** A process's peak resident memory, before the timed work and after it. */
export interface Memory {
  bytesBefore: number;
  peakBytes: number;
}

/** Runs a script of this folder in a bare Node, and parses what it prints. */
export function runAlone(script: string, ...args: string[]): unknown {
  return JSON.parse(
    execFileSync(process.execPath, [`scripts/bench/${script}`, ...args], { encoding: "utf8", env: {} }),
  );
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** The most that a run added, and the most that a whole process took, in MB. */
export function memoryCells(runs: readonly Memory[]): string[] {
  const most = (bytes: (run: Memory) => number): string => withCommas(Math.max(...runs.map(bytes)) / 1e6);
  return [most((run) => run.peakBytes - run.bytesBefore), most((run) => run.peakBytes)];
}

export function machine(): string {
  return `That is on Node ${process.versions.node} and ${cpus().length} cores of ${cpus()[0]?.model.trim() ?? "an unknown processor"}.`;
}
