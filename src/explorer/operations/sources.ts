import { deployedInOf } from "../../chain/creation/contract.js";
import { CreationFinder, type CreationOption } from "../../chain/creation/find.js";
import { type Provider, toRpc } from "../../chain/provider.js";
import { getBlock, getChainId } from "../../chain/rpc.js";
import type { OnProgress } from "../../core/progress.js";
import { inputFor } from "../files/input.js";
import type { ContractSource } from "../files/source.js";
import { constructionOf } from "./arguments.js";
import { type OtherContract, survey } from "./survey.js";

/** `creations` are hints for a node that has pruned old state, as for a verification. */
export interface SourcesOptions extends CreationOption {
  onProgress?: OnProgress;
}

/** A deployment, as a block explorer needs it. */
export interface DeploymentSources {
  chainId: number;
  contracts: ContractSource[];
  /** What they name that is not drawproof's, and has to be published from its own project. */
  others: OtherContract[];
}

/**
 * What an explorer asks for, of the drawproof contract at each address and of all that it names in turn. It only reads
 * the chain. Throws an InputError if the code at an address is of no build that this release has.
 */
export async function readSources(
  provider: Provider,
  addresses: string | readonly string[],
  { creations, onProgress }: SourcesOptions = {},
): Promise<DeploymentSources> {
  const rpc = toRpc(provider);
  const { found, others } = await survey(rpc, [addresses].flat());
  const [chainId, { number: head }] = [await getChainId(rpc), await getBlock(rpc)];
  const finder = new CreationFinder(rpc, head, creations);
  const [near = head] = found.flatMap(({ code, fingerprint }) => deployedInOf(code, fingerprint) ?? []);
  const contracts: ContractSource[] = [];
  for (const contract of found) {
    onProgress?.({ stage: "Finding the creations", done: contracts.length, total: found.length });
    const { name, address, build, compiled, isExact } = contract;
    contracts.push({
      ...{ name, address, chainId, release: build.release, match: isExact ? "exact" : "partial" },
      fullyQualifiedName: `${compiled.source}:${name}`,
      compilerVersion: `v${build.compiler}`,
      ...(await constructionOf(contract, finder, near)),
      input: inputFor(build.input, compiled.source),
    });
  }
  return { chainId, contracts, others };
}
