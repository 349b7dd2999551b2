// Takes a fresh clone to a built one: a Node that Hardhat runs on, the packages, the contracts, dist/.
// Its arguments name further steps of build/steps.mjs. It runs before anything is installed, so it imports no package.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { runSteps } from "./build/incremental.mjs";
import { buildSteps } from "./build/steps.mjs";
import { commonJsTypes } from "./commonjs-types.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const modules = path.join(root, "node_modules");
const privateNodePrefix = path.join(root, ".tools", "node");

/** @param {string} message @returns {never} */
function fail(message) {
  throw new Error(message);
}

/** @param {string} command @param {string[]} args @returns {boolean} */
function succeeds(command, args) {
  return spawnSync(command, args, { cwd: root, stdio: "ignore" }).status === 0;
}

/**
 * Runs a step and shows its output only if it fails, so that `npm run demo -- --json` stays clean.
 * @param {string} command @param {string[]} args @returns {Promise<void>}
 */
function run(command, args) {
  const PATH = [path.dirname(command), process.env.PATH].filter((entry) => entry !== ".").join(path.delimiter);
  const options = { cwd: root, maxBuffer: 2 ** 26, env: { ...process.env, PATH } };
  return new Promise((resolve, reject) => {
    execFile(command, args, options, (error, stdout, stderr) => {
      if (error === null) resolve();
      else reject(new Error(`${args.join(" ")} failed.\n${stdout + stderr || error.message}`));
    });
  });
}

/** @returns {Promise<string>} the path of a Node that Hardhat accepts */
async function findNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 13)) return process.execPath;

  const node = path.join(privateNodePrefix, "bin", "node");
  if (succeeds(node, ["--version"])) return node;

  const need = `Hardhat needs Node 22.13 or newer, and this is ${process.version}`;
  const conda = ["micromamba", "mamba", "conda"].find((tool) => succeeds(tool, ["--version"]));
  if (conda === undefined || process.platform === "win32") fail(`${need}. Install a newer Node and try again.`);
  console.error(`${need}: installing Node 22 into .tools/ with ${conda}.`);
  rmSync(privateNodePrefix, { recursive: true, force: true });
  await run(conda, ["create", "-y", "-p", privateNodePrefix, "--override-channels", "-c", "conda-forge", "nodejs=22"]);
  return node;
}

/** A pull may have added one. @returns {boolean} */
function hasEveryPackage() {
  const manifest = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  const packages = { ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.devDependencies };
  return Object.keys(packages).every((name) => existsSync(path.join(modules, name)));
}

/** @param {string} node @returns {Promise<void>} */
async function installPackages(node) {
  // npm on an old Node silently leaves out the native part of Hardhat's chain, so loading it is the test.
  if (succeeds(node, ["-e", "require('@nomicfoundation/edr')"]) && hasEveryPackage()) return;
  const npm = process.env.npm_execpath ?? fail("run this through npm, as `npm run build`.");
  console.error("Installing packages.");
  const flags = ["--no-save", "--ignore-scripts", "--global=false", "--dry-run=false", "--no-audit"];
  // Whatever the user's npm is told to omit: Hardhat's and esbuild's native parts are optional packages.
  await run(node, [npm, "install", "--include=dev", "--include=optional", ...flags]);
}

/** Makes `npm run` and `npx` pick the private Node. @param {string} node @returns {void} */
function linkNode(node) {
  const link = path.join(modules, ".bin", "node");
  if (existsSync(link) && realpathSync(link) === realpathSync(node)) return;
  mkdirSync(path.dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(path.relative(path.dirname(link), node), link);
}

try {
  const node = await findNode();
  await installPackages(node);
  if (node !== process.execPath) linkNode(node);
  const steps = { ...buildSteps(root, (...args) => run(node, args)), types: commonJsTypes(root) };
  await runSteps(root, steps, ["dist", "page", "types", ...process.argv.slice(2)]);
} catch (error) {
  console.error(`drawproof set-up: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
