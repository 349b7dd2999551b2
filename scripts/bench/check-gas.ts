// Fails on any change of gas. An improvement counts too, or the snapshot would hide a later regression.
import { readFileSync } from "node:fs";
import type { Row } from "./gas-report.js";
import { CASES, measureGame, measureOurs } from "./measure.js";
import { differences, type Snapshot, SNAPSHOT_PATH, snapshotOf } from "./snapshot.js";

const rows: Row[] = [];
for (const of of CASES.filter(({ slow }) => !slow)) rows.push({ of, ours: await measureOurs(of) });
const measured = snapshotOf(rows, await measureGame());
const committed = Object.entries(JSON.parse(readFileSync(SNAPSHOT_PATH, "utf8")) as Snapshot).filter(
  ([key]) => !CASES.some(({ name, slow }) => slow && key.startsWith(`${name}: `)),
);
const changes = differences(Object.fromEntries(committed), measured);

if (changes.length === 0) console.log(`All ${Object.keys(measured).length} gas figures equal the snapshot.`);
else {
  console.error([...changes, "If that is intended, run `npm run bench -- gas --write`."].join("\n"));
  process.exitCode = 1;
}
