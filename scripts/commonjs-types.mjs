// The package's types once more, as CommonJS. The code needs no copy, since Node can `require` an ES module. But under
// `module: node16`, as in Hardhat 2's template, TypeScript refuses that, and takes ethers' two builds for different types.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const RELATIVE_SPECIFIER = /(?<=["'])(\.\.?\/[^"']+)\.js(?=["'])/g;

/** @param {string} root @returns {void} */
function writeTypes(root) {
  const [from, to] = [path.join(root, "dist", "src"), path.join(root, "types")];
  /** @type {{ exports: Record<string, { types: string, require?: { types?: string } }> }} */
  const { exports } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  const entries = Object.values(exports).filter((entry) => entry.require?.types !== undefined);
  const reached = new Set(entries.map(({ types }) => path.join(root, types)));
  rmSync(to, { recursive: true, force: true });
  for (const file of reached) {
    const source = readFileSync(file, "utf8");
    for (const [, name] of source.matchAll(RELATIVE_SPECIFIER)) reached.add(path.resolve(file, "..", `${name}.d.ts`));
    const copy = path.join(to, path.relative(from, file).replace(/\.d\.ts$/, ".d.cts"));
    mkdirSync(path.dirname(copy), { recursive: true });
    writeFileSync(copy, source.replace(RELATIVE_SPECIFIER, "$1.cjs"));
  }
}

/** The build step that writes types/. @param {string} root @returns {import("./build/incremental.mjs").Step} */
export function commonJsTypes(root) {
  return {
    after: ["dist"],
    inputs: ["package.json", "dist/src", "scripts/commonjs-types.mjs"],
    outputs: ["types"],
    run: () => Promise.resolve(root).then(writeTypes),
  };
}
