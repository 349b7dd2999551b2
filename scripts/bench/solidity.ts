import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Interface, type JsonFragment } from "ethers";
import { reader } from "../../src/chain/reader.js";
import { type Account, type Call, deployContract } from "../../src/chain/send.js";
import { COMPILER_SETTINGS } from "../support/compiler-settings.js";

const SOURCES = {
  GasMeter: "scripts/bench/contracts/GasMeter.sol",
  LazyShufflerDraw: "scripts/bench/contracts/LazyShufflerDraw.sol",
  PlainToken: "scripts/bench/contracts/PlainToken.sol",
  StorageArrayDraw: "scripts/bench/contracts/StorageArrayDraw.sol",
};
export type BenchContractName = keyof typeof SOURCES;

interface Compiled {
  abi: JsonFragment[];
  evm: { bytecode: { object: string } };
}

interface Solc {
  compile(input: string, callbacks: { import(path: string): { contents: string } }): string;
}

export interface BenchContract {
  address: string;
  call(name: string, ...args: unknown[]): Call;
  readNumber(name: string, ...args: unknown[]): Promise<number>;
}

const require = createRequire(import.meta.url);
const compiled = new Map<BenchContractName, Compiled>();

function readSource(path: string): string {
  return readFileSync(path.startsWith("scripts/") ? path : `node_modules/${path}`, "utf8");
}

/** Compiled here, with the product's settings, since Solady would fill every Hardhat build with warnings. */
function compile(name: BenchContractName): Compiled {
  const path = SOURCES[name];
  const settings = { ...COMPILER_SETTINGS, outputSelection: { [path]: { [name]: ["abi", "evm.bytecode.object"] } } };
  const input = JSON.stringify({ language: "Solidity", sources: { [path]: { content: readSource(path) } }, settings });
  const json = (require("solc") as Solc).compile(input, { import: (file) => ({ contents: readSource(file) }) });
  const contract = (JSON.parse(json) as { contracts?: Record<string, Record<string, Compiled>> }).contracts?.[path]?.[
    name
  ];
  if (contract === undefined) throw new Error(`${path} does not compile: ${json}`);
  compiled.set(name, contract);
  return contract;
}

export async function deployBenchContract(
  account: Account,
  name: BenchContractName,
  ...args: unknown[]
): Promise<BenchContract> {
  const { abi, evm } = compiled.get(name) ?? compile(name);
  const coder = new Interface(abi);
  const data = `0x${evm.bytecode.object}${coder.encodeDeploy(args).slice(2)}`;
  const address = await deployContract(account, Promise.resolve({ data }));
  const call: BenchContract["call"] = (method, ...values) => ({
    to: address,
    data: coder.encodeFunctionData(method, values),
  });
  return { address, call, readNumber: async (...read) => Number(await reader(account.rpc).call(call(...read))) };
}
