// Does what an explorer does with a folder that `drawproof explorer` wrote: compiles it, and compares the chain's code.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { CompilerInput } from "hardhat/types/solidity";
import { creationCodeIn, transactionShape } from "../../src/chain/creation/transaction.js";
import { isExactly } from "../../src/chain/evidence/fingerprint.js";
import { askFor, getCode, type Rpc } from "../../src/chain/rpc.js";
import type { ContractSource } from "../../src/explorer/files/source.js";
import type { Compilation, PinnedBuild } from "./builds.js";

/** `compile` is solc, or what stands in for it. */
export async function folderFaults(
  rpc: Rpc,
  folder: string,
  compile: (compilation: Compilation) => PinnedBuild["contracts"],
): Promise<string[]> {
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8");
  const source = JSON.parse(read("contract.json")) as Omit<ContractSource, "input">;
  const { address, compilerVersion, fullyQualifiedName, creationTransaction } = source;
  const [file, name = ""] = fullyQualifiedName.split(":");
  const input = JSON.parse(read("input.json")) as CompilerInput;
  const compiled = compile({ compiler: compilerVersion.slice(1), input })[name];
  const subject = `${name} of ${source.release}, as written for an explorer,`;
  if (compiled === undefined || compiled.source !== file) return [`${subject} is not in its input.`];

  const transaction = await askFor(transactionShape, rpc, "eth_getTransactionByHash", creationTransaction);
  const isCreation = creationCodeIn(transaction, address.toLowerCase()) === compiled.bytecode + read("arguments.txt");
  return [
    ...(isExactly(await getCode(rpc, address), compiled) ? [] : [`${subject} is not the deployed code.`]),
    ...(isCreation ? [] : [`${subject} is not what created it.`]),
  ];
}
