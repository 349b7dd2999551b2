// hardhat-verify submits what a project has compiled. A user's project has drawproof's sources under other names, other
// settings and one build at most, so the plugin is shown a project whose only artifact is the pinned one.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import type { Rpc } from "../src/chain/rpc.js";
import { readBuild } from "../src/explorer/files/builds.js";
import { type ContractSource, shortVersionOf } from "../src/explorer/files/source.js";

export interface PinnedProject {
  /** Has only what the plugin's `verifyContract` uses. */
  hre: HardhatRuntimeEnvironment;
  subject: { address: string; contract: string; constructorArgs: string[] };
  /** Whether the plugin came as far as asking for the artifact. */
  wasRead(): boolean;
}

/** The build's two files, as Hardhat writes them. */
function buildInfoOf(source: ContractSource, words: readonly string[]): { info: object; output: object } {
  const { name, release, input, compilerVersion, fullyQualifiedName } = source;
  const file = fullyQualifiedName.slice(0, -name.length - 1);
  const { deployedBytecode = "", immutables = {} } = readBuild(release).contracts[name] ?? {};
  const immutableReferences = {
    all: Object.values(immutables)
      .flat()
      .map((start) => ({ start, length: 32 })),
  };
  // The plugin encodes the arguments itself, and never sends the ABI. As bare words they come out byte for byte.
  const abi = [{ type: "constructor", inputs: words.map(() => ({ type: "bytes32" })) }];
  const evm = {
    bytecode: { linkReferences: {} },
    deployedBytecode: { object: deployedBytecode.slice(2), linkReferences: {}, immutableReferences },
  };
  const versions = { solcVersion: shortVersionOf(source), solcLongVersion: compilerVersion.slice(1) };
  return {
    info: { ...versions, input, userSourceNameMap: { [file]: file } },
    output: { output: { contracts: { [file]: { [name]: { abi, evm } } } } },
  };
}

export async function withPinnedProject<Result>(
  real: HardhatRuntimeEnvironment,
  rpc: Rpc,
  source: ContractSource,
  work: (project: PinnedProject) => Promise<Result>,
): Promise<Result> {
  const words = (source.constructorArguments?.slice(2).match(/.{1,64}/g) ?? []).map((word) => `0x${word}`);
  const { info, output } = buildInfoOf(source, words);
  const folder = await mkdtemp(path.join(tmpdir(), "drawproof-"));
  let wasRead = false;
  const saved = async (name: string, content: object): Promise<string> => {
    wasRead = true;
    await writeFile(path.join(folder, name), JSON.stringify(content));
    return path.join(folder, name);
  };
  const job = { getSolcInput: () => source.input };
  const hre = {
    globalOptions: { buildProfile: "pinned" },
    config: {
      ...real.config,
      solidity: { profiles: { pinned: { compilers: [{ version: shortVersionOf(source) }] } } },
    },
    // Hardhat's own provider may quote the node's URL in an error.
    network: { create: () => ({ networkName: real.globalOptions.network, provider: rpc }) },
    artifacts: {
      artifactExists: () => true,
      getBuildInfoId: () => source.release,
      getBuildInfoPath: () => saved("info.json", info),
      getBuildInfoOutputPath: () => saved("output.json", output),
    },
    solidity: {
      getCompilationJobs: ([root]: string[]) => ({ success: true, compilationJobsPerFile: new Map([[root, job]]) }),
    },
  } as unknown as HardhatRuntimeEnvironment;
  const subject = { address: source.address, contract: source.fullyQualifiedName, constructorArgs: words };
  try {
    return await work({ hre, subject, wasRead: () => wasRead });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
