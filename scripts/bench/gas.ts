import { writeFileSync } from "node:fs";
import { gasChart } from "./chart.js";
import { deploymentsTable } from "./deployments.js";
import { amsterdamTable, osakaTables, readsTable, targetsTable } from "./gas-report.js";
import { figuresOf, RUNS } from "./measure.js";
import { partOf, readSnapshot, writeSnapshot } from "./snapshot.js";

/** The tables by their places in the docs. Runs whose names do not match `only` keep their figures from the snapshot. */
export async function gasReport(only = "", write = false): Promise<Record<string, string>> {
  let snapshot = readSnapshot();
  for (const run of RUNS.filter(({ name }) => new RegExp(only).test(name))) {
    const figures = await figuresOf(run);
    const others = RUNS.filter((each) => each !== run);
    // After each run, so that an interruption loses one at most.
    snapshot = partOf({ ...partOf(snapshot, others), ...figures }, RUNS);
    if (write) writeSnapshot(snapshot);
  }
  if (write) writeFileSync("docs/gas.svg", gasChart(snapshot));
  return {
    targets: targetsTable(snapshot),
    gas: osakaTables(snapshot),
    amsterdam: amsterdamTable(snapshot),
    reads: readsTable(snapshot),
    deployments: await deploymentsTable(),
  };
}
