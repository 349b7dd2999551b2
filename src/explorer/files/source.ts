// One contract's source, and the folder in which an explorer's form or Foundry finds it.
import path from "node:path";
import { toJson } from "../../files/json.js";
import { writeWhole } from "../../files/write.js";
import type { StandardInput } from "./builds.js";

/** What a block explorer needs to show one deployed contract's source. */
export interface ContractSource {
  /** Such as Stadium. */
  name: string;
  address: string;
  chainId: number;
  /** The pinned build that it is of. */
  release: string;
  /** `partial` if its metadata's hash is not the build's, as when the same code was compiled under other paths. */
  match: "exact" | "partial";
  /** Such as project/contracts/Stadium.sol:Stadium. */
  fullyQualifiedName: string;
  /** As explorers spell it, such as v0.8.39+commit.ce47f2c8. */
  compilerVersion: string;
  /** What followed its creation code, in hex. Null if that cannot be found, and then `problem` says why. */
  constructorArguments: string | null;
  /** Null if the node does not show it. */
  creationTransaction: string | null;
  problem?: string;
  /** solc's standard JSON input, with the files that this contract imports. */
  input: StandardInput;
}

/** Such as 0.8.39. */
export function shortVersionOf({ compilerVersion }: ContractSource): string {
  return compilerVersion.replace(/^v|\+.*/g, "");
}

/** All but the input. */
export function summaryOf(source: ContractSource): Omit<ContractSource, "input"> {
  return Object.fromEntries(Object.entries(source).filter(([key]) => key !== "input")) as Omit<ContractSource, "input">;
}

/** forge takes no standard JSON input, and makes its own from a project. */
function foundryConfig(source: ContractSource): string {
  const { viaIR = false, evmVersion, optimizer, remappings = [] } = source.input.settings;
  const settings = {
    ...{ src: "project", libs: [], solc: shortVersionOf(source), evm_version: evmVersion, via_ir: viaIR },
    ...{ optimizer: optimizer.enabled, optimizer_runs: optimizer.runs, auto_detect_remappings: false, remappings },
  };
  return `[profile.default]\n${Object.entries(settings)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("")}`;
}

/**
 * Writes a contract's files to a folder of its own within `parent`, and returns that folder. docs/launch.md lists them.
 * Other files there are left as they are.
 */
export async function writeSource(parent: string, source: ContractSource): Promise<string> {
  const { name, address, input, constructorArguments } = source;
  const folder = path.join(parent, `${name}-${address}`);
  const files = {
    "input.json": toJson(input),
    "contract.json": toJson(summaryOf(source)),
    // Etherscan takes them without the 0x.
    ...(constructorArguments !== null && { "arguments.txt": constructorArguments.slice(2) }),
    "foundry.toml": foundryConfig(source),
    ...Object.fromEntries(Object.entries(input.sources).map(([file, { content }]) => [file, content])),
  };
  await Promise.all(Object.entries(files).map(([file, content]) => writeWhole(path.join(folder, file), content)));
  return folder;
}
