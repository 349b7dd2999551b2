// Line coverage of contracts/ by the TypeScript tests in test/contracts/. Fails below the floor.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { GAS_TAG, hardhatIn, makeScratch, suitsAlteredBuild } from "./support/scratch.js";

const FLOOR = 95;
const TESTS = path.join("test", "contracts");

function total(lcov: string, field: "LF" | "LH"): number {
  return lcov
    .split("end_of_record")
    .filter((record) => /^SF:contracts[/\\]/m.test(record))
    .reduce((sum, record) => sum + Number(new RegExp(`^${field}:(\\d+)`, "m").exec(record)?.[1]), 0);
}

const root = makeScratch("coverage");
const report = path.join(root, "coverage");
rmSync(report, { recursive: true, force: true });

console.log(`Instrumented code costs more gas and is no build that the verifier knows. So this run leaves out
the tests marked ${GAS_TAG}, those at full size, and all outside ${TESTS}.\n`);
const files = readdirSync(TESTS)
  .filter(suitsAlteredBuild)
  .map((file) => path.join(TESTS, file));
const exclusion = ["--grep-exclude", GAS_TAG.replace(/\W/g, "\\$&")];
if (!hardhatIn(root, ["test", "mocha", "--coverage", ...exclusion, ...files])) process.exit(1);

rmSync("coverage", { recursive: true, force: true });
cpSync(report, "coverage", { recursive: true });
const lcov = readFileSync(path.join(report, "lcov.info"), "utf8");
const [hit, found] = [total(lcov, "LH"), total(lcov, "LF")];
const percent = (100 * hit) / found;
console.log(`${hit} of ${found} lines of contracts/ ran: ${percent.toFixed(1)}%. The floor is ${FLOOR}%.`);
// Written so that an empty report, which gives NaN, fails.
process.exitCode = percent >= FLOOR ? 0 : 1;
