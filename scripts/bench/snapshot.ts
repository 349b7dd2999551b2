import type { Row } from "./gas-report.js";
import type { GameDay } from "./ours.js";

export const SNAPSHOT_PATH = "scripts/bench/gas-snapshot.json";

/** Each figure by its case and its name. */
export type Snapshot = Record<string, number>;

export function snapshotOf(rows: readonly Row[], { day, ...game }: GameDay): Snapshot {
  const cases = [
    ...rows.map(({ of, ours }) => [of.name, ours] as const),
    ["a game's day", { ...day, ...game }] as const,
  ];
  return Object.fromEntries(
    cases.flatMap(([name, figures]) =>
      Object.entries(figures).map(([figure, gas]: [string, number]) => [`${name}: ${figure}`, gas]),
    ),
  );
}

export function differences(committed: Snapshot, measured: Snapshot): string[] {
  return Object.keys({ ...committed, ...measured })
    .filter((key) => committed[key] !== measured[key])
    .map((key) => `${key} was ${committed[key] ?? "absent"} and is ${measured[key] ?? "absent"}`);
}
