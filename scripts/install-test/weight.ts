import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { Project } from "./project.js";

/** Sorted, and relative to the folder. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort();
}

/** The sum of the files' lengths, which unlike disk usage is the same on every file system. */
function bytesIn(folder: string): number {
  return filesIn(folder).reduce((bytes, file) => bytes + statSync(path.join(folder, file)).size, 0);
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

/** What npm recorded, as `node_modules/ethers`, but for the project's development tools. */
function installedPackages(project: Project): string[] {
  const record = readFileSync(project.path("node_modules", ".package-lock.json"), "utf8");
  const { packages } = JSON.parse(record) as { packages: Record<string, { dev?: boolean }> };
  return Object.keys(packages).filter((folder) => packages[folder]?.dev !== true);
}

/** Prints what drawproof brought into the project, and refuses a toolchain or more than `maxBytes` beside anvil. */
export function checkWeight(project: Project, title: string, maxBytes: number): void {
  const packages = installedPackages(project);
  assert.deepEqual(
    packages.filter((folder) => /hardhat|@chainlink|@openzeppelin|solc/.test(folder)),
    [],
  );
  const outermost = packages.filter((folder) => !folder.includes("/node_modules/"));
  const weights = outermost.map((folder) => ({
    name: path.relative("node_modules", folder),
    bytes: bytesIn(project.path(folder)),
  }));
  const sum = (some: typeof weights): number => some.reduce((total, { bytes }) => total + bytes, 0);
  const heaviest = weights.toSorted((a, b) => b.bytes - a.bytes).slice(0, 6);
  const parts = heaviest.map(({ name, bytes }) => `${name} ${megabytes(bytes)}`).join(", ");
  console.log(`${title}: ${megabytes(sum(weights))} in ${packages.length} packages (${parts})`);
  // Its weight depends on the platform.
  const withoutAnvil = sum(weights.filter(({ name }) => !name.startsWith("@foundry-rs")));
  assert.ok(withoutAnvil < maxBytes, `${title} is over ${megabytes(maxBytes)}.`);
}
