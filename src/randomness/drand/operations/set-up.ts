import { ZeroAddress } from "ethers";
import { Creator } from "../../../chain/creator.js";
import { gasToDeploy, stateOfCreations } from "../../../chain/deployable.js";
import { refuseIfFailed } from "../../../chain/diagnosis.js";
import { isLocalChain } from "../../../chain/local.js";
import { approveDeployment } from "../../../chain/proposal.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import type { Account } from "../../../chain/send.js";
import { InputError } from "../../../core/errors.js";
import { DrandAdapter__factory } from "../../../generated/factories/contracts/DrandAdapter__factory.js";
import { MIN_CALLBACK_GAS, type WordConsumer } from "../../chainlink/operations/terms.js";
import type { SourceOptions, Terms } from "../../source.js";
import { longestWait, MAX_MARGIN, usualMargin } from "../margins.js";
import { type DrandNetwork, KEYS, labelOf, NETWORK_NAMES } from "../rules/networks.js";
import { readAdapter } from "./adapter.js";
import { checkAdapter, findMissingPrecompiles } from "./doctor.js";

/** The adapter and its Creator, under Osaka. A test holds it to a real deployment. */
export const ADAPTER_GAS = 1_400_000n;

/** Left out: the local beacon on a development chain, and quicknet on any other. */
export async function chooseNetwork(rpc: Rpc, { drand }: SourceOptions): Promise<DrandNetwork> {
  if (drand?.network === undefined) return (await isLocalChain(rpc)) ? "local" : "quicknet";
  if (NETWORK_NAMES.includes(drand.network)) return drand.network;
  throw new InputError(`drand's network is "${drand.network}". Choose ${NETWORK_NAMES.join(" or ")}.`);
}

/** The adapter reads only the key. It takes a subscription's id for its owner, whom a RoundBook asks about. */
export function termsFor(network: DrandNetwork, coordinator = ZeroAddress, owner = ZeroAddress): Terms {
  const unused = { callbackGas: MIN_CALLBACK_GAS, confirmations: 0, payment: "native" } as const;
  return { coordinator, keyHash: KEYS[network].keyHash, subscriptionId: BigInt(owner), ...unused };
}

export function refuseChainlinksTerms({ oracle = {}, payment, confirmations, callbackGas }: SourceOptions): void {
  const given = [oracle.keyHash, oracle.lane, oracle.subscriptionId, payment, confirmations, callbackGas];
  if (given.some((term) => term !== undefined))
    throw new InputError(
      "drand has no lane, key hash, subscription, payment, confirmations or callback gas. Leave those out.",
    );
}

function checkInTime(margin: number, { wordWithin = Infinity }: SourceOptions): void {
  if (longestWait(margin) > wordWithin)
    throw new InputError(
      `Nothing was deployed. With a margin of ${margin} s a word takes up to ${longestWait(margin)} s, and the time-out leaves it ${wordWithin} s. Give a longer --timeout.`,
    );
}

async function shareAdapter(account: Account, address: string, options: SourceOptions): Promise<Terms> {
  const { drand = {} } = options;
  const adapter = await readAdapter(account.rpc, address);
  if (adapter?.network === undefined)
    throw new InputError(`Nothing was deployed. ${address} is no DrandAdapter that this release knows.`);
  if ((drand.network ?? adapter.network) !== adapter.network || (drand.margin ?? adapter.margin) !== adapter.margin)
    throw new InputError(`That adapter is for ${adapter.network}, with a margin of ${adapter.margin} s, for good.`);
  refuseIfFailed(await checkAdapter(account.rpc, adapter), "Nothing was deployed.");
  checkInTime(adapter.margin, options);
  return termsFor(adapter.network, address, account.address);
}

/** Checks the chain and the funds, and only then deploys an adapter, unless one is named. */
export async function setUp(
  account: Account,
  options: SourceOptions,
  deploymentGas: bigint,
  deployed?: WordConsumer,
): Promise<Terms> {
  const { rpc } = account;
  refuseChainlinksTerms(options);
  const lack = await findMissingPrecompiles(rpc);
  if (lack !== undefined) throw new InputError(`Nothing was deployed. ${lack}`);
  const shared = (await deployed?.coordinator()) ?? options.oracle?.coordinator;
  if (shared !== undefined) {
    const terms = await shareAdapter(account, shared, options);
    if (deployed === undefined)
      await approveDeployment(account, deploymentGas, [["Source", `drand, by the adapter ${shared}`]]);
    return terms;
  }

  const network = await chooseNetwork(rpc, options);
  const margin = options.drand?.margin ?? usualMargin(await getChainId(rpc), network);
  if (!Number.isInteger(margin) || margin > MAX_MARGIN)
    throw new InputError(`The margin is ${margin} s. Choose whole seconds, up to ${MAX_MARGIN}.`);
  refuseIfFailed(await checkAdapter(rpc, { network, margin }), "Nothing was deployed.");
  checkInTime(margin, options);
  const state = stateOfCreations(Creator.bytecode, DrandAdapter__factory.bytecode);
  const gas = deploymentGas + (await gasToDeploy(rpc, ADAPTER_GAS, state));
  await approveDeployment(account, gas, [["Source", `${labelOf(network)}, with a margin of ${margin} s`]]);
  const encoded = DrandAdapter__factory.createInterface().encodeDeploy([KEYS[network].keyHash, margin]);
  const address = await (await Creator.deploy(account)).create(DrandAdapter__factory, encoded);
  return termsFor(network, address, account.address);
}
