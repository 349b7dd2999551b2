// A subscription's owner can take its funds and remove its consumers.
import { AbiCoder, getAddress, id, ZeroAddress } from "ethers";
import type { Creator } from "../../../chain/creator.js";
import { type Diagnosed, type Finding, named } from "../../../chain/diagnosis.js";
import { ifSupported } from "../../../chain/reader.js";
import { describeAccount, type Role } from "../../../chain/roles.js";
import { ask, getCode, type Rpc, RpcError } from "../../../chain/rpc.js";
import { type Account, sendOrDraft } from "../../../chain/send.js";
import { Handover__factory } from "../../../generated/index.js";
import { coordinatorAt, type VrfCheck, type VrfTerms } from "./terms.js";

/** The length of a Handover's code. */
const HANDOVER_BYTES = 57;

const NAMES_THE_OFFER = id("MustBeRequestedOwner(address)").slice(0, 10);

/** The coordinator has no getter for it, and names it to anybody else who accepts. One that does not has no offers. */
async function readOffer(rpc: Rpc, { coordinator, subscriptionId }: VrfTerms): Promise<string | null> {
  const { acceptSubscriptionOwnerTransfer: accept } = coordinatorAt(rpc, coordinator);
  const call = await accept.populateTransaction(subscriptionId, { from: coordinator });
  const named = ask(rpc, "eth_call", call, "latest").then(
    () => ZeroAddress,
    (error: unknown) => {
      if (!(error instanceof RpcError && error.revertData?.startsWith(NAMES_THE_OFFER))) throw error;
      return getAddress(`0x${error.revertData.slice(-40)}`);
    },
  );
  const offeredTo = (await ifSupported(named)) ?? ZeroAddress;
  return offeredTo === ZeroAddress ? null : offeredTo;
}

/** It has no immutables, so its code is the end of its creation code. The metadata in it tells it from any other. */
async function isHandover(rpc: Rpc, address: string): Promise<boolean> {
  return (await getCode(rpc, address)) === `0x${Handover__factory.bytecode.slice(-2 * HANDOVER_BYTES)}`;
}

/** Undefined if the subscription is gone. */
export async function readOwnership(rpc: Rpc, terms: VrfTerms): Promise<Role | undefined> {
  const subscription = await ifSupported(coordinatorAt(rpc, terms.coordinator).getSubscription(terms.subscriptionId));
  if (subscription === undefined) return undefined;
  const { subOwner } = subscription;
  return { holder: (await isHandover(rpc, subOwner)) ? null : subOwner, offeredTo: await readOffer(rpc, terms) };
}

async function checkOwner(rpc: Rpc, { holder, offeredTo }: Role, operator: string): Promise<Finding> {
  const owner = holder === null ? "Nobody" : await describeAccount(rpc, holder);
  if (offeredTo !== null)
    return ["warning", `${owner}. It is offered to ${offeredTo}, which has yet to \`draw accept\`.`];
  if (holder === operator) return ["ok", "The operator."];
  const remedy = `With that account, run \`draw hand-over ${operator}\`.`;
  return ["warning", `${owner}. That is not the operator, and can take the funds and stall a day. ${remedy}`];
}

export async function examineOwnership(rpc: Rpc, role: Role, operator: string): Promise<Diagnosed<VrfCheck>[]> {
  return named({ "subscription owner": await checkOwner(rpc, role, operator) });
}

export async function offerSubscription(account: Account, terms: VrfTerms, to: string): Promise<void> {
  const { requestSubscriptionOwnerTransfer } = coordinatorAt(account.rpc, terms.coordinator);
  await sendOrDraft(account, await requestSubscriptionOwnerTransfer.populateTransaction(terms.subscriptionId, to));
}

export async function acceptSubscription(account: Account, terms: VrfTerms): Promise<void> {
  const { acceptSubscriptionOwnerTransfer } = coordinatorAt(account.rpc, terms.coordinator);
  await sendOrDraft(account, await acceptSubscriptionOwnerTransfer.populateTransaction(terms.subscriptionId));
}

export async function relinquishSubscription(
  account: Account,
  terms: VrfTerms,
  to: string,
  creator: Creator,
): Promise<void> {
  await offerSubscription(account, terms, creator.addressOf(Handover__factory));
  const values = [terms.coordinator, terms.subscriptionId, to];
  await creator.create(Handover__factory, AbiCoder.defaultAbiCoder().encode(["address", "uint256", "address"], values));
}
