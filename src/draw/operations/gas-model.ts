// A day in gas, on paper: what it takes under Osaka, and the state that it writes. Tests hold it to measured days.
import type { Budget } from "../../chain/budget.js";
import { type Prices, reprice } from "../../chain/prices.js";
import { PAGE_BYTES } from "./model/calls.js";
import { callsOfDraw, type Draw, gasToReplay, isReplayedToRead } from "./model/drawing.js";
import { transactionsOfFirstBuild } from "./model/first-build.js";
import { freezingOf, TAG_BYTES, transactionsToRequest } from "./model/freezing.js";
import type { DayTerms, Shape } from "./model/shape.js";

export { type DayTerms, MOVES_IN_A_SLOT, type Shape, shapeOfCount, shapeOfIds } from "./model/shape.js";

export interface Load {
  gas: number;
  transactions: number;
}

/** Sharing a transaction saves a venue a fixed sum, which is lost in the cost of more players than this. */
export const MOST_PLAYERS_TO_SHARE = 500;
const SAVED_BY_SHARING = 27_600;

const GAS_TO_READ_A_PAGE = 14_500;
const GAS_BESIDE_A_REPLAY = 40_000;

export function sumLoads(loads: readonly Load[]): Load {
  return {
    gas: Math.round(loads.reduce((gas, load) => gas + load.gas, 0)),
    transactions: loads.reduce((count, load) => count + load.transactions, 0),
  };
}

function drawOf(shape: Shape, { level, order, apart = false }: DayTerms, budget: Budget): Draw {
  const { roster, owners } = freezingOf(shape, apart, budget);
  const pagesACall = Math.ceil((shape.players * TAG_BYTES) / PAGE_BYTES / Math.max(owners.length, 1));
  return { ...shape, level, order, pages: roster.length, tagPages: owners.length * pagesACall };
}

/** Small venues that one call draws go together, for as long as they fit. */
function transactionsToDraw(venues: readonly Shape[], terms: DayTerms, budget: Budget): number[] {
  const [shared, alone]: [number[], number[]] = [[], []];
  for (const shape of venues) {
    const calls = callsOfDraw(drawOf(shape, terms, budget), budget);
    const together = (shared.at(-1) ?? Infinity) + (calls[0] ?? 0) - SAVED_BY_SHARING;
    if (calls.length > 1 || shape.players > MOST_PLAYERS_TO_SHARE) alone.push(...calls);
    else if (together <= budget.gas) shared.splice(-1, 1, together);
    else shared.push(...calls);
  }
  return [...shared, ...alone];
}

/** The gas of each transaction that locks, freezes, requests and draws. One is over the budget only if it cannot be split. */
export function transactionsOfDay(venues: readonly Shape[], terms: DayTerms, budget: Budget): number[] {
  if (terms.firstBuild) return transactionsOfFirstBuild(venues, terms.level, budget);
  const freezings = venues.map((shape) => freezingOf(shape, terms.apart ?? false, budget));
  return [...transactionsToRequest(freezings, budget), ...transactionsToDraw(venues, terms, budget)];
}

export function gasToReopen(venues: number, prices: Prices): number {
  return reprice(prices, 46_000 + 8_000 * venues, { changedSlots: 1 });
}

/** What a contract pays to read one match of a venue, and whether every call that reads it replays the draw. */
export function costOfReading(shape: Shape, terms: DayTerms, budget: Budget): { gas: number; replays: boolean } {
  const draw = drawOf(shape, terms, budget);
  const replays = !terms.firstBuild && isReplayedToRead(draw, budget);
  return {
    gas: Math.round(replays ? GAS_BESIDE_A_REPLAY + gasToReplay(draw, shape.players) : GAS_TO_READ_A_PAGE),
    replays,
  };
}
