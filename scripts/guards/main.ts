// Compiles a copy of contracts/ in which every guard has a switch, and has trial.ts try them. An argument picks
// guards by a pattern for their names.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { hardhatIn, makeScratch } from "../support/scratch.js";
import { makeSwitchable, SWITCH_FILE, SWITCH_SOURCE } from "./find.js";

const LIST = "guards.json";

const root = makeScratch("guards");

const guards = readdirSync("contracts", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".sol"))
  .sort()
  .map((file) => path.join("contracts", file))
  .flatMap((file) => {
    const switchable = makeSwitchable(file, readFileSync(file, "utf8"));
    writeFileSync(path.join(root, file), switchable.source);
    return switchable.guards;
  });
writeFileSync(path.join(root, SWITCH_FILE), SWITCH_SOURCE);
writeFileSync(path.join(root, LIST), JSON.stringify(guards));

console.log(`Compiling with ${guards.length} switches.`);
if (!hardhatIn(root, ["build"])) process.exit(1);

const args = ["--import", "tsx", path.join("scripts", "guards", "trial.ts"), LIST, ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status ?? 1;
