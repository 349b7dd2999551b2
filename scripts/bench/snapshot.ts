// Every figure of the gas benchmark. The tables are written from it, so one case can be measured again alone.
import { readFileSync, writeFileSync } from "node:fs";

const PATH = new URL("gas-snapshot.json", import.meta.url);

/** Each figure as "RUN: FIGURE". */
export type Snapshot = Record<string, number>;

export function readSnapshot(): Snapshot {
  return JSON.parse(readFileSync(PATH, "utf8")) as Snapshot;
}

export function writeSnapshot(snapshot: Snapshot): void {
  writeFileSync(PATH, `${JSON.stringify(snapshot, null, 2)}\n`);
}

/** The figures of these runs, in their order. */
export function partOf(snapshot: Snapshot, runs: readonly { name: string }[]): Snapshot {
  const figures = Object.entries(snapshot);
  return Object.fromEntries(runs.flatMap(({ name }) => figures.filter(([key]) => key.startsWith(`${name}: `))));
}

export function differences(committed: Snapshot, measured: Snapshot): string[] {
  return Object.keys({ ...committed, ...measured })
    .filter((key) => committed[key] !== measured[key])
    .map((key) => `${key} was ${committed[key] ?? "absent"} and is ${measured[key] ?? "absent"}`);
}
