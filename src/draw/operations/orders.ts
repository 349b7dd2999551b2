// What each order costs a day, to draw and to read.
import type { Budget } from "../../chain/budget.js";
import type { Order } from "../contracts.js";
import { findMisfit, loadOfDay } from "./estimate.js";
import type { GameModel } from "./game.js";
import { costOfReading, type DayTerms, type Load, type Shape, sumLoads } from "./gas-model.js";

interface CostOfOrder extends Load {
  /** What a contract pays for one match of the venue that costs most to read. A replay is paid once a call, also for a range. */
  gasToRead: number;
}

/** An order is null if the contracts lack it, or its steps do not fit the gas budget. */
export interface Orders extends Record<Order, CostOfOrder | null> {
  /** The most calls that read matches on chain, in a day, with which `recomputed` is cheaper. Null if it saves nothing even with none. */
  mostReadsToRecompute: number | null;
}

export function compareOrders(venues: readonly Shape[], terms: DayTerms, budget: Budget, game?: GameModel): Orders {
  const costOf = (order: Order): CostOfOrder | null => {
    const chosen = { ...terms, order };
    if (findMisfit(venues, chosen, budget) !== undefined) return null;
    return {
      ...sumLoads([loadOfDay(venues, chosen, budget), ...(game ? [game(venues, budget, chosen)] : [])]),
      gasToRead: Math.max(0, ...venues.map((shape) => costOfReading(shape, chosen, budget).gas)),
    };
  };
  const [stored, recomputed] = [costOf("stored"), terms.firstBuild ? null : costOf("recomputed")];
  if (stored === null || recomputed === null || recomputed.gas >= stored.gas)
    return { stored, recomputed, mostReadsToRecompute: null };
  // A venue that is never stored may cost most to read under both.
  const extraToRead = Math.max(
    1,
    ...venues.map((shape) => {
      const gasToRead = (order: Order): number => costOfReading(shape, { ...terms, order }, budget).gas;
      return gasToRead("recomputed") - gasToRead("stored");
    }),
  );
  return { stored, recomputed, mostReadsToRecompute: Math.floor((stored.gas - recomputed.gas) / extraToRead) };
}
