// The pinned builds that the package ships: for each release that changed the contracts, what solc was given and made.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { InterfaceAbi } from "ethers";
import type { CompiledCode } from "../../chain/evidence/fingerprint.js";
import { shippedPath } from "../../files/shipped.js";

export const BUILDS_FOLDER = shippedPath("builds");

/** solc's standard JSON input, as far as drawproof reads it. */
export interface StandardInput {
  language: string;
  sources: Record<string, { content: string }>;
  settings: {
    viaIR?: boolean;
    evmVersion?: string;
    optimizer: { enabled?: boolean; runs?: number };
    remappings?: string[];
  };
}

export interface BuiltContract extends CompiledCode {
  /** Its file's name in the input. */
  source: string;
  abi: Exclude<InterfaceAbi, string>;
}

export interface ShippedBuild {
  release: string;
  /** solc's long version, such as 0.8.39+commit.ce47f2c8. */
  compiler: string;
  input: StandardInput;
  /** Every contract, interface and library of contracts/, by name. */
  contracts: Record<string, BuiltContract>;
}

export const compareReleases = new Intl.Collator("en", { numeric: true }).compare;

export function readBuild(release: string): ShippedBuild {
  const folder = path.join(BUILDS_FOLDER, release);
  const read = (...file: string[]): unknown => JSON.parse(readFileSync(path.join(folder, ...file), "utf8"));
  const contracts = readdirSync(path.join(folder, "contracts")).map(
    (file) => [path.basename(file, ".json"), read("contracts", file) as BuiltContract] as const,
  );
  return {
    release,
    compiler: (read("compiler.json") as { version: string }).version,
    input: read("input.json") as StandardInput,
    contracts: Object.fromEntries(contracts),
  };
}

/** The oldest first. */
export function listReleases(): string[] {
  return readdirSync(BUILDS_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort(compareReleases);
}
