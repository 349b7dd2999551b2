// Compiles a copy of contracts/ in which every guard has a switch, and has trial.ts try them. An argument picks
// guards by a pattern for their names, and `--since REVISION` those whose names that revision lacks.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { hardhatIn, makeScratch } from "../support/scratch.js";
import { makeSwitchable, SWITCH_FILE, SWITCH_SOURCE } from "./find.js";

const LIST = "guards.json";

const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8" });

/** A name has the guard's function and its text, so one that was moved or reworded has a new name. */
function namesAt(revision: string): string[] {
  return git("ls-tree", "-r", "--name-only", revision, "contracts")
    .split("\n")
    .filter((file) => file.endsWith(".sol"))
    .flatMap((file) => makeSwitchable(file, git("show", `${revision}:${file}`)).guards.map(({ name }) => name));
}

const { values, positionals } = parseArgs({ options: { since: { type: "string" } }, allowPositionals: true });
const pattern = new RegExp(positionals[0] ?? "");
const known = values.since === undefined ? [] : namesAt(values.since);

const root = makeScratch("guards");

const all = readdirSync("contracts", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".sol"))
  .sort()
  .map((file) => path.join("contracts", file))
  .flatMap((file) => {
    const switchable = makeSwitchable(file, readFileSync(file, "utf8"));
    writeFileSync(path.join(root, file), switchable.source);
    return switchable.guards;
  });
writeFileSync(path.join(root, SWITCH_FILE), SWITCH_SOURCE);

const chosen = all.filter(({ name }) => pattern.test(name) && !known.includes(name));
if (chosen.length === 0) throw new Error(`None of the ${all.length} guards is among those asked for.`);
writeFileSync(path.join(root, LIST), JSON.stringify({ all, chosen }));

console.log(`Compiling with ${all.length} switches, to try ${chosen.length}.`);
if (!hardhatIn(root, ["build"])) process.exit(1);

const args = ["--import", "tsx", path.join("scripts", "guards", "trial.ts"), LIST];
process.exitCode = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status ?? 1;
