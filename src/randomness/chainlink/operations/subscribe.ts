// What every consumer of words needs before it is deployed.
import { getAddress } from "ethers";
import { refuseIfFailed } from "../../../chain/diagnosis.js";
import { isLocalChain } from "../../../chain/local.js";
import { chainOf } from "../../../chain/networks.js";
import { approveDeployment, proposing } from "../../../chain/proposal.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Account, sendOrDraft } from "../../../chain/send.js";
import { InputError } from "../../../core/errors.js";
import { sentences } from "../reverts.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";
import { chooseOracle } from "./choose.js";
import { checkRequestTerms } from "./doctor.js";
import { deployLocalOracle } from "./local.js";
import { readOwnership } from "./ownership.js";
import { createSubscription } from "./subscription.js";
import { readTariff } from "./tariff.js";
import { coordinatorAt, MIN_CALLBACK_GAS, type VrfOptions, type VrfTerms, type WordConsumer } from "./terms.js";

type Choice = NonNullable<VrfOptions["oracle"]>;

const CONFIRMATIONS_WITHOUT_A_PRESET = 3;

export async function checkOwnsSubscription(
  { rpc, address }: Account,
  terms: VrfTerms,
  operator = address,
): Promise<void> {
  const { subOwner } = await coordinatorAt(rpc, terms.coordinator).getSubscription(terms.subscriptionId);
  const mayOwn = [address, operator].map((each) => getAddress(each));
  if (mayOwn.includes(subOwner)) return;
  const { offeredTo = null } = (await readOwnership(rpc, terms)) ?? {};
  throw new InputError(
    offeredTo !== null && mayOwn.includes(offeredTo)
      ? `${offeredTo} has yet to accept the VRF subscription. Run \`draw accept\` first.`
      : sentences.MustBeSubOwner(subOwner),
  );
}

export async function addConsumer(account: Account, terms: VrfTerms, consumer: string): Promise<void> {
  const coordinator = coordinatorAt(account.rpc, terms.coordinator);
  await sendOrDraft(account, await coordinator.addConsumer.populateTransaction(terms.subscriptionId, consumer));
}

export async function findUnadmitted(rpc: Rpc, terms: VrfTerms, wanted: readonly string[]): Promise<string[]> {
  const { consumers } = await coordinatorAt(rpc, terms.coordinator).getSubscription(terms.subscriptionId);
  return wanted.filter((address) => !consumers.includes(address));
}

async function oracleOf(rpc: Rpc, consumer: WordConsumer, choice: Choice): Promise<Choice> {
  const coordinator = await consumer.coordinator();
  const isLocal =
    choice.lane === undefined &&
    (await isLocalChain(rpc)) &&
    (await coordinatorAt(rpc, coordinator).s_provingKeys(LOCAL_KEY_HASH)).exists;
  return { ...choice, coordinator, keyHash: choice.keyHash ?? (isLocal ? LOCAL_KEY_HASH : undefined) };
}

/** For a subscription that is there already. Returns the warnings. */
async function checkGiven(account: Account, terms: VrfTerms, { operator }: VrfOptions): Promise<string[]> {
  await checkOwnsSubscription(account, terms, operator);
  const [deployer, { subscriptionId: id }] = [getAddress(account.address), terms];
  if (getAddress(operator ?? deployer) === deployer) return [];
  const { subOwner, consumers } = await coordinatorAt(account.rpc, terms.coordinator).getSubscription(id);
  if (consumers.includes(deployer))
    throw new InputError(
      `Nothing was deployed. ${deployer} is a consumer of subscription ${id}, and so could go on spending it. Remove that consumer, or leave the subscription out.`,
    );
  return [
    ...(subOwner === deployer ? [`Subscription ${id} goes to the operator, with its funds.`] : []),
    ...(consumers.length > 0 ? [`The subscription's consumers stay, and can spend it: ${consumers.join(", ")}.`] : []),
  ];
}

/** Checks the terms and the funds, and only then creates a subscription, unless one is given. */
export async function subscribe(
  account: Account,
  options: VrfOptions,
  deploymentGas: bigint,
  deployed?: WordConsumer,
): Promise<VrfTerms> {
  const { rpc } = account;
  const { payment = "native", callbackGas = MIN_CALLBACK_GAS } = options;
  const oracle = deployed ? await oracleOf(rpc, deployed, options.oracle ?? {}) : (options.oracle ?? {});
  const isUnchosen = Object.values<unknown>({ ...oracle }).every((value) => value === undefined);
  const choice = isUnchosen && (await isLocalChain(rpc)) ? await deployLocalOracle(account, payment) : oracle;
  const { coordinator, keyHash } = await chooseOracle(rpc, choice);
  const tariff = await readTariff(rpc, { coordinator, keyHash, payment });
  const advised = chainOf(await getChainId(rpc))?.confirmations ?? CONFIRMATIONS_WITHOUT_A_PRESET;
  const { confirmations = Math.max(advised, tariff.minConfirmations) } = options;
  const terms = { coordinator, keyHash, payment, callbackGas, confirmations };

  refuseIfFailed(checkRequestTerms(terms, tariff), "Nothing was deployed.");
  const { subscriptionId } = choice;
  const warnings = subscriptionId === undefined ? [] : await checkGiven(account, { ...terms, subscriptionId }, options);
  await approveDeployment(proposing(account, [], warnings), deploymentGas, [
    ["Source", `Chainlink VRF, by the coordinator ${getAddress(coordinator)}`],
  ]);
  return { ...terms, subscriptionId: subscriptionId ?? (await createSubscription(account, coordinator)) };
}
