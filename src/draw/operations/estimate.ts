import { type Budget, readBudget } from "../../chain/budget.js";
import { readMarket } from "../../chain/fees.js";
import { currencyOf } from "../../chain/money.js";
import { l1FeeFor } from "../../chain/rollup.js";
import type { Rpc } from "../../chain/rpc.js";
import { InputError } from "../../core/errors.js";
import { oracle } from "../../randomness/oracle.js";
import type { PricedTerms, Quote } from "../../randomness/source.js";
import type { GameModel } from "./game.js";
import { type DayTerms, gasToReopen, type Load, type Shape, sumLoads, transactionsOfDay } from "./gas-model.js";

export interface DayPlan extends DayTerms {
  venues: readonly Shape[];
  terms: PricedTerms;
  gasBudget?: number;
  /** In wei. Left out, it is the chain's price now. */
  gasPrice?: bigint;
}

/** What a day costs. Amounts are in the currency's smallest unit. */
export interface Estimate extends Load {
  gasPrice: bigint;
  /** What the account that sends the transactions pays. */
  sender: { currency: string; gasFee: bigint; l1Fee: bigint; total: bigint };
  /** What the oracle takes for the words, and what has to be there before it answers. */
  oracle: Quote;
}

/** How far the model may be off for one transaction. */
const MODEL_ERROR = 0.1;

/** A selector and three words. */
const CALL_BYTES = 100;

const NOTHING = { gas: 0, transactions: 0, words: 0, calldataBytes: 0 };

/** Says what to do if even the smallest steps of a draw are over the budget. Under Osaka they never are. */
export function findMisfit(venues: readonly Shape[], terms: DayTerms, budget: Budget): string | undefined {
  if (!budget.prices.metersState) return undefined;
  const largest = transactionsOfDay(venues, terms, budget).reduce((most, gas) => Math.max(most, gas));
  if (largest <= budget.gas * (1 + MODEL_ERROR)) return undefined;
  const enough = Math.ceil((largest * (1 + MODEL_ERROR)) / 100_000) * 100_000;
  return `A transaction may have ${budget.gas} gas, and at this chain's prices a draw's smallest steps need up to ${enough}. Raise --gas-budget to that, or leave it out.`;
}

/** From the lock to the reopening, without a game. */
export function loadOfDay(venues: readonly Shape[], terms: DayTerms, budget: Budget): Load {
  const transactions = [...transactionsOfDay(venues, terms, budget), gasToReopen(venues.length, budget.prices)];
  return sumLoads(transactions.map((gas) => ({ gas, transactions: 1 })));
}

export async function estimateDay(rpc: Rpc, plan: DayPlan, modelOfGame?: GameModel): Promise<Estimate> {
  const { venues, terms } = plan;
  const budget = await readBudget(rpc, plan.gasBudget);
  const misfit = findMisfit(venues, plan, budget);
  if (misfit !== undefined) throw new InputError(misfit);
  const gasPrice = plan.gasPrice ?? (await readMarket(rpc)).price;

  const game = modelOfGame?.(venues, budget, plan) ?? NOTHING;
  const ofDraws = venues.filter(({ players }) => players >= 2).length;
  const [words, requests] = [ofDraws + game.words, Math.min(ofDraws, 1) + game.words];
  const quote = await oracle.quote(rpc, terms, { words, requests, gasPrice, prices: budget.prices });
  const load = sumLoads([loadOfDay(venues, plan, budget), game, quote.delivery ?? NOTHING]);
  const gasFee = BigInt(load.gas) * gasPrice;
  const l1Fee =
    BigInt(load.transactions) * (await l1FeeFor(rpc, CALL_BYTES + Math.ceil(game.calldataBytes / load.transactions)));
  return {
    ...load,
    gasPrice,
    sender: { currency: await currencyOf(rpc), gasFee, l1Fee, total: gasFee + l1Fee },
    oracle: quote,
  };
}
