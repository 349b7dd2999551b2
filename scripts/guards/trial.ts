// In the copy that main.ts has built: switches off each guard in turn, and fails if the tests still pass.
import { readFileSync } from "node:fs";
import type { Guard } from "./find.js";
import { runTests } from "./tests.js";

/** Guards that no call can tell from their absence, by name, with the reason. Listing one that a test notices fails. */
const REDUNDANT: Record<string, string> = {
  "Matchmaker.opponentOf: handle >> (8 * progress.width) == 0":
    "It keeps the precondition of Lanes.indexOf. A handle that is too wide equals no lane, so the next guard raises the same error.",
};

const OFF = "0".repeat(64);
const STILL_ON = "e".repeat(64);

const [list = "", pattern = ""] = process.argv.slice(2);
const all = JSON.parse(readFileSync(list, "utf8")) as Guard[];
const stale = Object.keys(REDUNDANT).find((listed) => !all.some(({ name }) => name === listed));
if (stale !== undefined) throw new Error(`There is no guard ${stale}. Take it off the list of redundant ones.`);
const chosen = all.filter(({ name }) => new RegExp(pattern).test(name));
if (chosen.length === 0) throw new Error(`No guard's name matches ${pattern}.`);

// The bytes change here too, so that a test which minds only that cannot pass for one that notices a guard.
const marks = new RegExp(all.map(({ mark }) => mark).join("|"), "g");
const control = await runTests((bytecode) => bytecode.replace(marks, STILL_ON), []);
if (control.failure !== undefined) throw new Error(`A test fails with every guard on. ${control.failure}`);
console.log(`With every guard on, ${control.passed} tests pass.\n`);

let [killed, redundant] = [0, 0];
for (const { name, mark, errors } of chosen) {
  const { failure } = await runTests((bytecode) => bytecode.replaceAll(mark, OFF), errors);
  const reason = REDUNDANT[name];
  if (failure !== undefined && reason === undefined) {
    killed++;
    console.log(`killed     ${name}\n           ${failure}`);
  } else if (failure === undefined && reason !== undefined) {
    redundant++;
    console.log(`redundant  ${name}\n           ${reason}`);
  } else {
    console.log(`${failure === undefined ? "SURVIVED " : "MISLISTED"}  ${name}`);
    process.exitCode = 1;
  }
}
console.log(`\n${killed} of ${chosen.length} killed, and ${redundant} listed as redundant.`);
