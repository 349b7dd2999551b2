// In the copy that main.ts has built: switches off each guard in turn, and fails if the tests still pass.
import { readFileSync } from "node:fs";
import { toBeHex } from "ethers";
import type { Guard } from "./find.js";
import { runTests } from "./tests.js";

/** Guards that no call can tell from their absence, by name, with the reason. Listing one that a test notices fails. */
const REDUNDANT: Record<string, string> = {
  "Bls._run: succeeded": "A precompile that fails returns nothing, so the next clause raises the same error.",
  "DrawReaders.opponentOf: handle >> (8 * width) == 0":
    "It keeps the precondition of Lanes.indexOf. A handle that is too wide equals no lane, so the next guard raises the same error.",
};

const NO_GUARD = toBeHex(0xc0ffee, 20);

const { all, chosen } = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")) as Record<"all" | "chosen", Guard[]>;
const stale = Object.keys(REDUNDANT).find((listed) => !all.some(({ name }) => name === listed));
if (stale !== undefined) throw new Error(`There is no guard ${stale}. Take it off the list of redundant ones.`);

// The coinbase changes here too, so that a test which minds only that cannot pass for one that notices a guard.
const control = await runTests(NO_GUARD, []);
if (control.failure !== undefined) throw new Error(`A test fails with every guard on. ${control.failure}`);
console.log(`With every guard on, ${control.passed} tests pass.\n`);

let [killed, redundant] = [0, 0];
for (const { name, mark, errors } of chosen) {
  const { failure } = await runTests(mark, errors);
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
