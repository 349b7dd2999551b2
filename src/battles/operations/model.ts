// A day's battles in gas, on paper: Gladiators on any day but the first, with every move signed and relayed.
import type { Budget } from "../../chain/budget.js";
import { type Prices, reprice } from "../../chain/prices.js";
import type { GameModel } from "../../draw/operations/game.js";
import {
  costOfReading,
  type DayTerms,
  type Load,
  MOVES_IN_A_SLOT,
  type Shape,
  sumLoads,
} from "../../draw/operations/gas-model.js";

export const MAX_CHUNK_SEATS = 256;

/** As Arena.sol has it. */
export const KEPT_SEATS = 4_096;

/** What a seat costs to settle, and what a large id adds in each phase for its calldata and the look-up of its handle. */
const PRICES = { seat: 5_650, largeId: { commit: 3_500, reveal: 500, seat: 0 } };
const FIRST_BUILD_PRICES = { seat: 6_400, largeId: { commit: 3_700, reveal: 3_700, seat: 1_400 } };

const COMMITS_IN_A_CALL = 768;
const REVEALS_IN_A_CALL = 1_024;
const BYTES_OF_A_REVEAL = 96;

/** A handle and a state. */
const BYTES_OF_A_CELL = 7;

/** A signed commitment, a reveal and a seat in a chunk, without their zeros. */
const CALLDATA_OF_A_PLAYER = 130;

function inCalls(gas: number, gasOfACall: number, budget: number, atLeast = 1): Load {
  const transactions = Math.ceil(Math.max(gas / (0.9 * budget), atLeast));
  return { gas: gas + transactions * gasOfACall, transactions };
}

/** Venues share the slots of their moves. */
function countMoveSlots(venues: readonly Shape[]): number {
  const unlisted = venues.map(({ players, largeIds, moveSlots }) => (moveSlots ? largeIds : players));
  const listed = new Set(venues.flatMap(({ moveSlots = [] }) => moveSlots));
  return unlisted.reduce((slots, players) => slots + Math.ceil(players / MOVES_IN_A_SLOT), listed.size);
}

function loadOfMoves(venues: readonly Shape[], { gas, work, prices }: Budget, terms: DayTerms): Load {
  const { largeId } = terms.firstBuild ? FIRST_BUILD_PRICES : PRICES;
  const total = (field: "players" | "largeIds"): number => venues.reduce((sum, shape) => sum + shape[field], 0);
  const [players, largeIds, slots] = [total("players"), total("largeIds"), countMoveSlots(venues)];
  const commits = reprice(prices, 9_300 * players + largeId.commit * largeIds + 22_100 * slots, { newSlots: slots });
  const reveals = reprice(prices, 2_000 * players + largeId.reveal * largeIds + 5_000 * slots, { changedSlots: slots });
  // Under Osaka a reveal's zeros are cheap. Under Amsterdam its bytes cost more than its execution.
  const floor = prices.metersState ? players * BYTES_OF_A_REVEAL * prices.calldataByte : 0;
  return sumLoads([
    inCalls(commits, reprice(prices, 45_000, { changedSlots: 1 }), gas, players / COMMITS_IN_A_CALL),
    inCalls(Math.max(reveals, floor), 35_000, work, players / REVEALS_IN_A_CALL),
  ]);
}

/** A call of `keepSeats`, without its replay. */
export function gasToKeepSeats(seats: number, width: number, prices: Prices): number {
  const codeBytes = seats * width;
  return reprice(prices, 130_000 + 210 * codeBytes, { codeBytes, contracts: 1, newSlots: 1 });
}

/** The cheaper of a replay in each call that settles, and one for each page of kept seats. */
function loadOfReplays(shape: Shape, settling: Load, budget: Budget, terms: DayTerms): Load {
  const { gas: replay, replays } = costOfReading(shape, terms, budget);
  if (!replays) return { gas: 0, transactions: 0 };
  const calls = Math.round((settling.transactions * budget.work) / Math.max(budget.work - replay, 1));
  const pages = Math.ceil(shape.players / KEPT_SEATS);
  const keeping = pages * (replay + gasToKeepSeats(shape.players / pages, shape.width, budget.prices));
  return calls * replay <= keeping
    ? { gas: calls * replay, transactions: calls - settling.transactions }
    : { gas: keeping, transactions: pages };
}

function loadOfSettling({ players, largeIds }: Shape, chunkSeats: number, budget: Budget, terms: DayTerms): Load {
  const { gas, work, prices } = budget;
  const { seat, largeId } = terms.firstBuild ? FIRST_BUILD_PRICES : PRICES;
  const chunks = Math.ceil(players / chunkSeats);
  const osakaGas = 150_000 * chunks + seat * players + largeId.seat * largeIds;
  const state = { codeBytes: 65 * chunks + BYTES_OF_A_CELL * players, contracts: chunks, newSlots: 2 * chunks };
  const all = reprice(prices, osakaGas, state);
  const calls = Math.min(Math.ceil(Math.max(all / gas, osakaGas / work) / 0.9), chunks);
  // A call marks cells as spent in each of yesterday's chunks from which it takes one.
  const sources = chunks * (1 - Math.exp(-players / calls / chunks));
  const gasOfACall = reprice(prices, 80_000 + 10_000 * sources, { changedSlots: 2 + sources });
  return { gas: reprice(prices, all + calls * gasOfACall, { newSlots: 1 }), transactions: calls };
}

function loadOfBattles(venues: readonly Shape[], budget: Budget, terms: DayTerms, chunkSeats: number): Load {
  const beginAndClose = reprice(budget.prices, 236_000 + 5_300 * venues.length, { newSlots: 5 });
  return sumLoads([
    { gas: beginAndClose, transactions: 2 },
    loadOfMoves(venues, budget, terms),
    ...venues
      .filter(({ players }) => players > 0)
      .flatMap((shape) => {
        const settling = loadOfSettling(shape, chunkSeats, budget, terms);
        return [settling, loadOfReplays(shape, settling, budget, terms)];
      }),
  ]);
}

export function modelOfBattles(chunkSeats = MAX_CHUNK_SEATS): GameModel {
  return (venues, budget, terms) => ({
    ...loadOfBattles(venues, budget, terms, chunkSeats),
    words: 1,
    calldataBytes: venues.reduce((bytes, { players }) => bytes + players * CALLDATA_OF_A_PLAYER, 0),
  });
}
