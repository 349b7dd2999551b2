// Altered contracts are built in a copy of the project, so that artifacts/ and src/generated/ keep the real build.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const COPIED = ["banks", "builds", "contracts", "scripts", "src", "tasks", "test", "package.json", "tsconfig.json"];
const BINDINGS = path.join("src", "generated");

/** Marks the title of a test that holds only at the real build's gas. */
export const GAS_TAG = "[gas]";

/** The end-to-end tests need the real build's gas and hash. */
export function suitsAlteredBuild(file: string): boolean {
  return file.endsWith(".test.ts");
}

const CONFIG = `import config from "./real.config.js";
export default { ...config, networks: { default: { type: "edr-simulated", allowUnlimitedContractSize: true } } };
`;

/** Solidity tests are not run in a copy, and take long to compile. */
const isCopied = (source: string): boolean => source !== BINDINGS && !source.endsWith(".t.sol");

/** Makes or renews the copy in cache/NAME. Its build stays, so a second run compiles only what changed. */
export function makeScratch(name: string): string {
  const root = path.resolve("cache", name);
  const kept = path.join(root, "bindings");
  mkdirSync(root, { recursive: true });
  // Hardhat writes bindings only when it compiles.
  if (existsSync(path.join(root, BINDINGS))) cpSync(path.join(root, BINDINGS), kept, { recursive: true });
  for (const entry of COPIED) {
    rmSync(path.join(root, entry), { recursive: true, force: true });
    cpSync(entry, path.join(root, entry), { recursive: true, filter: isCopied });
  }
  if (existsSync(kept)) cpSync(kept, path.join(root, BINDINGS), { recursive: true });
  // Our own build writes this one, and no alteration changes an ABI.
  cpSync(path.join(BINDINGS, "abis.ts"), path.join(root, BINDINGS, "abis.ts"));
  cpSync("hardhat.config.ts", path.join(root, "real.config.ts"));
  writeFileSync(path.join(root, "hardhat.config.ts"), CONFIG);
  return root;
}

/** Whether the command succeeded. */
export function hardhatIn(root: string, args: string[]): boolean {
  const cli = path.resolve("node_modules", "hardhat", "dist", "src", "cli.js");
  return spawnSync(process.execPath, [cli, ...args], { cwd: root, stdio: "inherit" }).status === 0;
}
