// Turns what tsc wrote into what is packed: adds the JSON ABIs, and leaves out whatever no entry point reaches.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
/** @type {typeof import("typescript")} */
const ts = require("typescript");
/** @typedef {string | { [key: string]: Targets }} Targets */
/** @type {{ bin: Targets, exports: Targets }} */
const manifest = require("../package.json");

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = path.join(root, "dist");
const generated = path.join(dist, "src", "generated");

/** @param {string} file @returns {string} */
function read(file) {
  return readFileSync(file, "utf8");
}

/** @returns {string[]} */
function builtFiles() {
  return readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
}

/** TypeChain's index names every contract that was compiled, and so would load and pack them all. @returns {void} */
function narrowBindings() {
  const imported = builtFiles()
    .filter((file) => /\.(js|d\.ts)$/.test(file) && !file.startsWith(generated))
    .flatMap((file) => read(file).match(/\{[^{}]*\}(?= from "[./]+generated\/index\.js")/g) ?? []);
  const wanted = new Set(imported.flatMap((names) => names.match(/\w+/g) ?? []));
  const lines = read(path.join(root, "src", "generated", "index.ts"))
    .split("\n")
    .filter((line) => wanted.has(/^export (?:type )?\{ (\w+) \} from /.exec(line)?.[1] ?? ""));
  writeFileSync(path.join(generated, "index.d.ts"), `${lines.join("\n")}\n`);
  const values = lines.filter((line) => !line.startsWith("export type"));
  writeFileSync(path.join(generated, "index.js"), `${values.join("\n")}\n`);
}

/** @returns {Promise<string[]>} the files written */
async function writeAbis() {
  /** @type {typeof import("../src/abi.js")} */
  const { abis } = await import(pathToFileURL(path.join(dist, "src", "abi.js")).href);
  const folder = path.join(dist, "abi");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return Object.entries(abis).map(([name, abi]) => {
    const file = path.join(folder, `${name}.json`);
    writeFileSync(file, `${JSON.stringify(abi)}\n`);
    return file;
  });
}

/** Lets a bundler skip the factories that a page does not import, and ethers with them. @returns {string} the file */
function markBindingsPure() {
  const file = path.join(generated, "package.json");
  writeFileSync(file, `${JSON.stringify({ type: "module", sideEffects: false })}\n`);
  return file;
}

/** @param {Targets} targets @returns {string[]} */
function modulesIn(targets) {
  if (typeof targets !== "string") return Object.values(targets).flatMap(modulesIn);
  return /\.(js|d\.ts)$/.test(targets) ? [path.join(root, targets)] : [];
}

/** Follows imports, static and dynamic, from code to code and from types to types. @returns {Set<string>} */
function reachedFiles() {
  const reached = new Set([manifest.exports, manifest.bin].flatMap(modulesIn));
  for (const file of reached) {
    const extension = file.endsWith(".d.ts") ? ".d.ts" : ".js";
    for (const { fileName } of ts.preProcessFile(read(file)).importedFiles) {
      if (fileName.startsWith(".")) reached.add(path.resolve(path.dirname(file), fileName.replace(/\.js$/, extension)));
    }
  }
  return reached;
}

if (readdirSync(generated).includes("index.js")) narrowBindings();
const packed = new Set([markBindingsPure(), ...(await writeAbis()), ...reachedFiles()]);
// Ignored and not deleted, since tsc's incremental build would not write a deleted file again.
const ignored = builtFiles()
  .filter((file) => !packed.has(file) && !file.startsWith(path.join(dist, "web", path.sep)))
  .map((file) => `/${path.relative(dist, file).replaceAll(path.sep, "/")}\n`);
writeFileSync(path.join(dist, ".npmignore"), ignored.join(""));
