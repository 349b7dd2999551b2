// Where operations get their randomness. Each call names its terms or options, so sources are told apart here alone.
import type { Rpc } from "../chain/rpc.js";
import { InputError } from "../core/errors.js";
import { chainlink } from "./chainlink/operations/source.js";
import { addressOfOracle, type WordConsumer } from "./chainlink/operations/terms.js";
import { readAdapter } from "./drand/operations/adapter.js";
import { drand } from "./drand/operations/source.js";
import { networkOfKey } from "./drand/rules/networks.js";
import { type Source, SOURCE_NAMES, type SourceName, type SourceOptions, type Terms } from "./source.js";

// Terms as the contracts take, keep and log them, for any source.
export { loggedTerms } from "./chainlink/operations/logged-terms.js";
export { addressOfOracle, termsOf, toVrfSettings } from "./chainlink/operations/terms.js";

const SOURCES: Record<SourceName, Source> = { chainlink, drand };

export function nameOfSource({ keyHash }: Pick<Terms, "keyHash">): SourceName {
  return networkOfKey(keyHash) === undefined ? "chainlink" : "drand";
}

/** drand's adapter is made by the deployer, so its creation is published for verifiers to check. */
export function isAdapterOf(terms: Terms, address: string): boolean {
  return nameOfSource(terms) === "drand" && address === addressOfOracle(terms);
}

function of(terms: Pick<Terms, "keyHash">): Source {
  return SOURCES[nameOfSource(terms)];
}

/** A contract that is there already says which it is. */
async function choose(rpc: Rpc, options: SourceOptions, deployed?: WordConsumer): Promise<Source> {
  const { source } = options;
  if (source !== undefined && !SOURCE_NAMES.includes(source))
    throw new InputError(`The source is "${source}". Choose ${SOURCE_NAMES.join(" or ")}.`);
  const address = (await deployed?.coordinator()) ?? options.oracle?.coordinator;
  const isAdapter = address !== undefined && (await readAdapter(rpc, address)) !== undefined;
  if (isAdapter && source === "chainlink") throw new InputError(`${address} gives drand's words, not Chainlink's.`);
  if (isAdapter || source === "drand") return drand;
  if (Object.values<unknown>({ ...options.drand }).some((value) => value !== undefined))
    throw new InputError("A margin and a beacon's network are drand's. Add --source drand, or leave them out.");
  return chainlink;
}

export const oracle: Source = {
  setUp: async (account, options, gas, deployed) =>
    (await choose(account.rpc, options, deployed)).setUp(account, options, gas, deployed),
  amend(rpc, terms, options) {
    if ((options.source ?? nameOfSource(terms)) !== nameOfSource(terms) || options.drand?.margin !== undefined)
      throw new InputError("The source and its margin are fixed for good. Others need a new deployment.");
    return of(terms).amend(rpc, terms, options);
  },
  fallBack: (...given) => of(given[1]).fallBack(...given),
  admit: (...given) => of(given[1]).admit(...given),
  checkCanAdmit: (...given) => of(given[1]).checkCanAdmit(...given),
  unadmitted: (...given) => of(given[1]).unadmitted(...given),
  ownership: (...given) => of(given[1]).ownership(...given),
  examineOwnership: (...given) => of(given[1]).examineOwnership(...given),
  offer: (...given) => of(given[1]).offer(...given),
  relinquish: (...given) => of(given[1]).relinquish(...given),
  accept: (...given) => of(given[1]).accept(...given),
  quote: (...given) => of(given[1]).quote(...given),
  examine: (...given) => of(given[1]).examine(...given),
  checkAnswerable: (...given) => of(given[1]).checkAnswerable(...given),
  tend: (...given) => of(given[1]).tend(...given),
  expected: (...given) => of(given[1]).expected(...given),
  checkCanCome: (...given) => of(given[1]).checkCanCome(...given),
  deliver: (...given) => of(given[1]).deliver(...given),
};
