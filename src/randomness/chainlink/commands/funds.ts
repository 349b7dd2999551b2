// What commands say of the subscription, and how they fill it.
import { formatAmount } from "../../../chain/money.js";
import type { Rpc } from "../../../chain/rpc.js";
import { type Context, sender } from "../../../command/context.js";
import { parseAmount } from "../../../command/amount.js";
import { required } from "../../../command/parse.js";
import type { Output } from "../../../command/run.js";
import { counted } from "../../../core/counts.js";
import type { Quote } from "../../source.js";
import { fundSubscription, readBalance } from "../operations/subscription.js";
import { readTariff, reserveForAWord } from "../operations/tariff.js";
import { currencyOfPayment, type VrfTerms } from "../operations/terms.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";

/** The oracle's part of what a deployment prints. */
export interface Described {
  json: Record<string, unknown>;
  rows: string[][];
  needsFunds: boolean;
}

/** With `forAWord` it also tells what one word needs, which is no measure for a day of many venues. */
export async function describeSubscription(rpc: Rpc, terms: VrfTerms, { forAWord = false } = {}): Promise<Described> {
  const { coordinator, keyHash, subscriptionId: subscription } = terms;
  const [balance, currency] = [await readBalance(rpc, terms), await currencyOfPayment(rpc, terms.payment)];
  const json = { coordinator, keyHash, subscription, balance };
  const rows = [
    ["Coordinator", `${coordinator}${keyHash === LOCAL_KEY_HASH ? " (the local oracle)" : ""}`],
    ["Subscription", `${subscription}, with ${formatAmount(balance, currency)}`],
  ];
  if (!forAWord) return { json, rows, needsFunds: balance === 0n };
  const reserve = reserveForAWord(await readTariff(rpc, terms), terms.callbackGas);
  rows.push(["Reserve", `Chainlink answers only while it holds ${formatAmount(reserve, currency)}`]);
  return { json: { ...json, reserve }, rows, needsFunds: balance < reserve };
}

export function chargeRows(quote: Quote): Record<"charges" | "reserves", string[][]> {
  const [total, reserve] = [formatAmount(quote.total, quote.currency), formatAmount(quote.reserve, quote.currency)];
  return {
    charges: [["Chainlink", total, `${counted(quote.words, "word")}, with its premium of ${quote.premiumPercent}%`]],
    reserves: [["Reserve", reserve, "must be in the subscription for Chainlink to answer, and is not spent"]],
  };
}

export function parseFunds(operand: string | undefined): bigint {
  return required("fund", parseAmount({ fund: operand }, "fund", "ether", "The amount"));
}

export async function subscriptionFunded(
  context: Context,
  operand: string | undefined,
  findTerms: () => Promise<VrfTerms>,
): Promise<Output> {
  const { rpc } = context;
  const amount = parseFunds(operand);
  const terms = await findTerms();
  const { hash } = await fundSubscription(await sender(context), terms, amount);
  const [balance, currency] = [await readBalance(rpc, terms), await currencyOfPayment(rpc, terms.payment)];
  return {
    json: () => ({ subscription: terms.subscriptionId, currency, added: amount, balance, transaction: hash }),
    lines: () => [`Added ${formatAmount(amount, currency)}. The subscription has ${formatAmount(balance, currency)}.`],
  };
}
