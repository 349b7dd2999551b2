// What commands say of either source, and how they pay it.
import { type Diagnosed, named } from "../../chain/diagnosis.js";
import type { Rpc } from "../../chain/rpc.js";
import { type Account, sendOrDraft } from "../../chain/send.js";
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import type { Output } from "../../command/run.js";
import { counted, withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { LinkToken__factory, VRFCoordinatorV2_5__factory } from "../../generated/index.js";
import {
  chargeRows,
  type Described,
  describeSubscription,
  parseFunds,
  subscriptionFunded,
} from "../chainlink/commands/funds.js";
import { callToFund, fundSubscription } from "../chainlink/operations/subscription.js";
import { parseRelays } from "../drand/commands/options.js";
import { readAdapter, relaysOnChain } from "../drand/operations/adapter.js";
import { checkRelays, findMissingPrecompiles } from "../drand/operations/doctor.js";
import { chooseNetwork, termsFor } from "../drand/operations/set-up.js";
import { labelOf, networkOfKey } from "../drand/rules/networks.js";
import { nameOfSource } from "../oracle.js";
import type { OracleCheck, Quote, Terms } from "../source.js";
import { parseSource } from "./options.js";

function toPay(terms: Terms): Terms {
  if (nameOfSource(terms) === "drand") throw new InputError("The words come from drand, which takes no payment.");
  return terms;
}

export async function fundIfAsked(account: Account, terms: Terms, amount: bigint | undefined): Promise<void> {
  if (amount !== undefined) await fundSubscription(account, toPay(terms), amount);
}

export async function draftFunding(account: Account, terms: Terms, operand: string | undefined): Promise<void> {
  await sendOrDraft(account, await callToFund(account, toPay(terms), parseFunds(operand)));
}

/** Those of the contracts that an operator calls to pay the oracle, or to own its funds. */
export const ORACLE_ABIS = [VRFCoordinatorV2_5__factory.abi, LinkToken__factory.abi];

export function fundOutput(context: Context, operand: string | undefined, find: () => Promise<Terms>): Promise<Output> {
  return subscriptionFunded(context, operand, async () => toPay(await find()));
}

/** The source's part of what a deployment prints. */
export async function describeOracle(rpc: Rpc, terms: Terms, options: { forAWord?: boolean } = {}): Promise<Described> {
  const [{ coordinator, keyHash }, network] = [terms, networkOfKey(terms.keyHash)];
  if (network === undefined) {
    const described = await describeSubscription(rpc, terms, options);
    return { ...described, json: { source: "chainlink", ...described.json } };
  }
  const margin = (await readAdapter(rpc, coordinator))?.margin;
  return {
    json: { source: "drand", coordinator, keyHash, drand: network, margin },
    rows: [["DrandAdapter", `${coordinator}, for ${labelOf(network)}, with a margin of ${margin ?? "?"} s`]],
    needsFunds: false,
  };
}

export function quoteRows(quote: Quote): Record<"charges" | "reserves", string[][]> {
  const { delivery, words } = quote;
  if (delivery === undefined) return chargeRows(quote);
  const detail = `${counted(words, "word")}; delivering takes ${withCommas(delivery.gas)} of that gas`;
  return { charges: [["drand", "free", detail]], reserves: [] };
}

/** What only a command asks, since it goes beyond the node. */
export async function diagnoseRelays(terms: Terms, args: Args): Promise<Diagnosed<OracleCheck>[]> {
  const network = networkOfKey(terms.keyHash);
  return network === undefined ? [] : checkRelays(relaysOnChain(network, parseRelays(args)), network);
}

/** With `--source drand`: whether the chain can check beacons, which needs no deployment. */
export async function diagnoseSource({ rpc, args }: Context): Promise<Diagnosed<"chain" | OracleCheck>[] | undefined> {
  if (parseSource(args) !== "drand") return undefined;
  const lack = await findMissingPrecompiles(rpc);
  if (lack !== undefined) return named({ chain: ["failed", lack] });
  const ofRelays = await diagnoseRelays(termsFor(await chooseNetwork(rpc, {})), args);
  return [...named({ chain: ["ok", "It has the precompiles of EIP-2537."] }), ...ofRelays];
}
