import { toBeHex } from "ethers";
import { describeLack, getBalance } from "../../../chain/money.js";
import { reader } from "../../../chain/reader.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Account, type Call, type Receipt, send } from "../../../chain/send.js";
import { nonceOf } from "../../../chain/submit.js";
import { InputError, UnavailableError } from "../../../core/errors.js";
import { LinkToken__factory } from "../../../generated/index.js";
import { NETWORKS } from "../networks.js";
import { coordinatorAt, currencyOfPayment, type Payment, type VrfTerms } from "./terms.js";

const BRIDGED_LINK =
  "LINK from this chain's bridge does not count, as it is not ERC-677. Swap it with Chainlink's PegSwap first.";

export async function readBalance(rpc: Rpc, { coordinator, subscriptionId, payment }: VrfTerms): Promise<bigint> {
  const { balance, nativeBalance } = await coordinatorAt(rpc, coordinator).getSubscription(subscriptionId);
  return payment === "link" ? balance : nativeBalance;
}

export async function createSubscription(account: Account, address: string): Promise<bigint> {
  const coordinator = coordinatorAt(account.rpc, address);
  const { logs, hash } = await send(account, await coordinator.createSubscription.populateTransaction());
  const { topicHash } = coordinator.interface.getEvent("SubscriptionCreated");
  const id = logs.find(({ topics }) => topics[0] === topicHash)?.topics[1];
  if (id === undefined) throw new UnavailableError(`Transaction ${hash} created no subscription.`);
  return BigInt(id);
}

type Payee = Pick<VrfTerms, "coordinator" | "subscriptionId" | "payment">;

/** It throws if the account does not have the amount. */
export async function callToFund(
  account: Account,
  { coordinator: address, subscriptionId, payment }: Payee,
  amount: bigint,
): Promise<Call> {
  const coordinator = coordinatorAt(account.rpc, address);
  await checkCanPay(account, address, payment, amount);
  if (payment === "native")
    return coordinator.fundSubscriptionWithNative.populateTransaction(subscriptionId, { value: amount });
  const link = LinkToken__factory.connect(await coordinator.LINK());
  return link.transferAndCall.populateTransaction(address, amount, toBeHex(subscriptionId, 32));
}

/** Adds to the subscription that pays for words. Anyone may. Only the subscription's owner can take funds out again. */
export async function fundSubscription(account: Account, terms: Payee, amount: bigint): Promise<Receipt> {
  return send(account, { ...(await callToFund(account, terms, amount)), nonce: await nonceOf(account, "pending") });
}

export async function checkCanPay(
  account: Account,
  coordinator: string,
  payment: Payment,
  amount: bigint,
): Promise<void> {
  const { rpc, address } = account;
  const has =
    payment === "native"
      ? await getBalance(rpc, address)
      : await LinkToken__factory.connect(await coordinatorAt(rpc, coordinator).LINK(), reader(rpc)).balanceOf(address);
  if (has >= amount) return;
  const lack = describeLack(address, has, amount, await currencyOfPayment(rpc, payment));
  const mayBeBridged = payment === "link" && NETWORKS[await getChainId(rpc)]?.hasBridgedLink;
  throw new InputError(mayBeBridged ? `${lack} ${BRIDGED_LINK}` : lack);
}
