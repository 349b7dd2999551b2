import { currencyOf } from "../../../chain/money.js";
import { type Prices, reprice } from "../../../chain/prices.js";
import type { Rpc } from "../../../chain/rpc.js";
import type { Order, Quote } from "../../source.js";

/** Under Osaka, from receipts. A test holds them to real deliveries. */
export const DELIVERY_GAS = { beacon: 159_200, word: 17_700 };

/** With the refund for the request's slot still to come. */
export function gasToDeliver(prices: Prices, words: number, beacons = 1): number {
  const osakaGas = beacons * DELIVERY_GAS.beacon + words * DELIVERY_GAS.word;
  return reprice(prices, osakaGas, { changedSlots: 3 * words });
}

/** drand takes nothing. Whoever delivers its beacons pays their gas. */
export async function quote(rpc: Rpc, _: unknown, { words, requests, prices }: Order): Promise<Quote> {
  const delivery = { gas: gasToDeliver(prices, words, requests), transactions: requests };
  return { currency: await currencyOf(rpc), words, premiumPercent: 0, total: 0n, reserve: 0n, delivery };
}
