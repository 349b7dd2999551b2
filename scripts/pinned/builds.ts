// The pinned builds in builds/: for each release that changed the contracts, what solc was given and what it made.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { CompilerInput, CompilerOutputBytecode } from "hardhat/types/solidity";
import { BUILDS_FOLDER, type BuiltContract, listReleases, readBuild } from "../../src/explorer/files/builds.js";

export { compareReleases } from "../../src/explorer/files/builds.js";

export interface PinnedContract extends BuiltContract {
  linkReferences: CompilerOutputBytecode["linkReferences"];
  deployedLinkReferences: CompilerOutputBytecode["linkReferences"];
}

/** What fixes a compilation. */
export interface Compilation {
  /** solc's long version, such as 0.8.39+commit.ce47f2c8. */
  compiler: string;
  input: CompilerInput;
}

export interface PinnedBuild extends Compilation {
  release: string;
  /** Every contract, interface and library of contracts/, by name. */
  contracts: Record<string, PinnedContract>;
}

export function readPinnedBuild(release: string): PinnedBuild {
  return readBuild(release) as PinnedBuild;
}

/** The oldest first. */
export function readPinnedBuilds(): PinnedBuild[] {
  return listReleases().map(readPinnedBuild);
}

export function writePinnedBuild({ release, compiler, input, contracts }: PinnedBuild): void {
  const folder = path.join(BUILDS_FOLDER, release);
  const write = (file: string, value: unknown, indent?: number): void => {
    writeFileSync(path.join(folder, file), `${JSON.stringify(value, undefined, indent)}\n`);
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(path.join(folder, "contracts"), { recursive: true });
  write("compiler.json", { version: compiler });
  write("input.json", input, 2);
  for (const [name, contract] of Object.entries(contracts)) write(`contracts/${name}.json`, contract);
}
