// Fails on any change of gas. An improvement counts too, or the snapshot would hide a later regression.
import { figuresOf, RUNS } from "./measure.js";
import { differences, partOf, readSnapshot, type Snapshot } from "./snapshot.js";

const runs = RUNS.filter(({ checked }) => checked);
const measured: Snapshot = {};
for (const run of runs) Object.assign(measured, await figuresOf(run));
const changes = differences(partOf(readSnapshot(), runs), measured);

if (changes.length === 0) console.log(`All ${Object.keys(measured).length} gas figures equal the snapshot.`);
else {
  console.error([...changes, "If that is intended, run `npm run bench -- gas --write`."].join("\n"));
  process.exitCode = 1;
}
