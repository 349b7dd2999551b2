import { Contract, type Interface } from "ethers";
import { currencyOf } from "../../../chain/money.js";
import { reader } from "../../../chain/reader.js";
import type { Rpc } from "../../../chain/rpc.js";
import type { VrfSettingsStruct, VrfSettingsStructOutput } from "../../../generated/contracts/Matchmaker.js";
import { type VRFCoordinatorV2_5, VRFCoordinatorV2_5__factory } from "../../../generated/index.js";

export const PAYMENTS = ["native", "link"] as const;
/** What Chainlink is paid in: the chain's own currency, or LINK. */
export type Payment = (typeof PAYMENTS)[number];

export const MIN_CALLBACK_GAS = 100_000;

/** The terms on which a contract asks for words. */
export interface VrfTerms {
  coordinator: string;
  keyHash: string;
  subscriptionId: bigint;
  callbackGas: number;
  confirmations: number;
  payment: Payment;
}

/** What the price of a word depends on. */
export type PricedTerms = Pick<VrfTerms, "coordinator" | "keyHash" | "payment" | "callbackGas">;

/** What is left out comes from Chainlink's published values for the chain. */
export interface OracleChoice {
  coordinator?: string;
  keyHash?: string;
  /** A published gas lane, by its price in gwei. The default is the cheapest. */
  lane?: number;
}

export interface VrfOptions {
  /** With nothing in it, a local chain gets the local oracle. A subscription must be the account's own, or the operator's. */
  oracle?: OracleChoice & { subscriptionId?: bigint };
  payment?: Payment;
  confirmations?: number;
  callbackGas?: number;
  /** Who is to hold every role in place of the account that deploys. */
  operator?: string;
}

/** What the doctor looks into. */
export type VrfCheck =
  "key hash" | "confirmations" | "callback gas" | "oracle" | "consumer" | "balance" | "subscription owner";

export async function currencyOfPayment(rpc: Rpc, payment: Payment): Promise<string> {
  return payment === "link" ? "LINK" : currencyOf(rpc);
}

/** Parsed once, which takes longer than a call to a local node. */
let coordinatorAbi: Interface | undefined;

export function coordinatorAt(rpc: Rpc, address: string): VRFCoordinatorV2_5 {
  coordinatorAbi ??= VRFCoordinatorV2_5__factory.createInterface();
  return new Contract(address, coordinatorAbi, reader(rpc)) as unknown as VRFCoordinatorV2_5;
}

/** A contract that asks for words. */
export interface WordConsumer {
  coordinator(): Promise<string>;
}

/** As a consumer's constructor takes it. */
export function addressOfOracle({ coordinator }: VrfTerms): string {
  return coordinator;
}

export async function termsOf(consumer: WordConsumer, vrf: VrfSettingsStructOutput): Promise<VrfTerms> {
  const { keyHash, subscriptionId, callbackGas, confirmations, payInNative } = vrf;
  return {
    coordinator: await consumer.coordinator(),
    keyHash,
    subscriptionId,
    callbackGas: Number(callbackGas),
    confirmations: Number(confirmations),
    payment: payInNative ? "native" : "link",
  };
}

/** As the contracts take them. */
export function toVrfSettings({
  keyHash,
  subscriptionId,
  callbackGas,
  confirmations,
  payment,
}: VrfTerms): VrfSettingsStruct {
  return { keyHash, subscriptionId, callbackGas, confirmations, payInNative: payment === "native" };
}
