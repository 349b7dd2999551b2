// What every consumer of words needs before it is deployed.
import { refuseIfFailed } from "../../../chain/diagnosis.js";
import { isLocalChain } from "../../../chain/local.js";
import { checkCanPayForGas } from "../../../chain/money.js";
import { chainOf } from "../../../chain/networks.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Account, send } from "../../../chain/send.js";
import { InputError } from "../../../core/errors.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";
import { chooseOracle } from "./choose.js";
import { checkRequestTerms } from "./doctor.js";
import { deployLocalOracle } from "./local.js";
import { createSubscription } from "./subscription.js";
import { readTariff } from "./tariff.js";
import { coordinatorAt, MIN_CALLBACK_GAS, type VrfOptions, type VrfTerms, type WordConsumer } from "./terms.js";

type Choice = NonNullable<VrfOptions["oracle"]>;

const CONFIRMATIONS_WITHOUT_A_PRESET = 3;

export async function checkOwnsSubscription(
  { rpc, address }: Account,
  { coordinator, subscriptionId }: Pick<VrfTerms, "coordinator" | "subscriptionId">,
): Promise<void> {
  const { subOwner } = await coordinatorAt(rpc, coordinator).getSubscription(subscriptionId);
  if (subOwner.toLowerCase() !== address.toLowerCase())
    throw new InputError(`The VRF subscription belongs to ${subOwner}. Use that account, or leave it out.`);
}

export async function addConsumer(account: Account, terms: VrfTerms, consumer: string): Promise<void> {
  const coordinator = coordinatorAt(account.rpc, terms.coordinator);
  await send(account, await coordinator.addConsumer.populateTransaction(terms.subscriptionId, consumer));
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
  await checkCanPayForGas(account, deploymentGas);
  if (choice.subscriptionId === undefined)
    return { ...terms, subscriptionId: await createSubscription(account, coordinator) };
  await checkOwnsSubscription(account, { coordinator, subscriptionId: choice.subscriptionId });
  return { ...terms, subscriptionId: choice.subscriptionId };
}
