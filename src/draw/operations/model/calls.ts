// What the draws of both builds share on paper: passes over the players, in calls that the sender sizes.
import { type Budget, MIN_WORK } from "../../../chain/budget.js";
import { TRANSACTION_GAS_CAP } from "../../../chain/gas-limits.js";
import { reprice, type StateUse } from "../../../chain/prices.js";
import type { EventLevel } from "../../contracts.js";
import type { FrozenShape } from "./shape.js";

/** How many players have been through each pass. */
export type Cursors = Record<"loaded" | "rolled" | "repaired" | "drawn" | "announced", number>;

export const AT_THE_START: Cursors = { loaded: 0, rolled: 0, repaired: 0, drawn: 0, announced: 0 };

/** Part of a call: how far it moves its cursors, what the contract counts for it, and what it really takes. */
export interface Pass extends StateUse {
  moves: (keyof Cursors)[];
  count: number;
  work: number;
  osakaGas: number;
}

// From contracts/libraries/Work.sol.
export const PAGE_WRITE = 58_000;
export const PAGE_READ = 5_500;
export const CODE_BYTE = 205;

export const PAGE_BYTES = 24_575;
export const GROUPS_ON_A_PAGE = 721;
const LOGS = { compact: 16, matches: 1_094, trace: 2_985 };

const CALL_GAS = 62_000;

export function pagesFor(count: number, width: number): StateUse & { osakaGas: number } {
  const [codeBytes, pages] = [count * width, Math.ceil((count * width) / PAGE_BYTES)];
  return { osakaGas: pages * PAGE_WRITE + codeBytes * (CODE_BYTE - 3), codeBytes, contracts: pages, newSlots: pages };
}

/** The slots that `count` rolls change in a pile of `left` players. Each is paid for once a call. */
export function slotsRolled(count: number, left: number, playersInASlot: number): number {
  return (count + (left - count) * (1 - (1 - count / left) ** playersInASlot)) / playersInASlot;
}

/** `reading` is what it takes to get each player. */
export function announcing(
  shape: FrozenShape,
  level: EventLevel,
  { announced }: Cursors,
  work: number,
  reading = 0,
): Pass {
  const { players, largeIds, groups, width } = shape;
  const lookUps = level === "compact" ? 0 : largeIds;
  const each = reading + (level === "compact" ? 9 * width : LOGS[level] + (lookUps > 0 ? 620 : 0));
  // A call reads each page of large ids that it needs once, which in a small call is a page for each player.
  const allPages = Math.min(groups, lookUps);
  const fitting = Math.max(work / (each + (lookUps > 0 ? PAGE_READ : 0)), (work - allPages * PAGE_READ) / each);
  const count = Math.max(Math.min(players - announced, Math.floor(fitting)), 0);
  const lookedUp = (count * lookUps) / players;
  const pages = (lookUps / 96) * (1 - Math.exp((-96 * count) / players));
  return {
    moves: ["announced"],
    count,
    work,
    osakaGas: count * (LOGS[level] + reading) + 500 * lookedUp + PAGE_READ * pages,
  };
}

/** The gas of each call, with the work that the sender would offer. A call is over the budget only if it is so with the least. */
export function callsOf(
  players: number,
  { gas, work, prices }: Budget,
  passesOf: (cursors: Cursors, offered: number) => Pass[],
  shorterStep: (drawn: number) => number | undefined = () => undefined,
): number[] {
  const cursors = { ...AT_THE_START };
  const calls: number[] = [];
  while (cursors.announced < players) {
    // The first call makes the slot of the draw's progress, and each later one changes it.
    const frame =
      calls.length === 0
        ? reprice(prices, CALL_GAS + 17_000, { newSlots: 1 })
        : reprice(prices, CALL_GAS, { changedSlots: 1 });
    const gasOf = (passes: Pass[]): number =>
      passes.reduce((sum, pass) => sum + reprice(prices, pass.osakaGas, pass), frame);
    const fits = (passes: Pass[]): boolean =>
      gasOf(passes) <= (passes[0]?.changedSlots ? Math.min(gas, TRANSACTION_GAS_CAP) : gas);

    let [enough, tooMuch] = [MIN_WORK, shorterStep(cursors.drawn) ?? work];
    for (let middle = tooMuch; tooMuch - enough > tooMuch / 100; middle = (enough + tooMuch) / 2) {
      if (fits(passesOf(cursors, middle))) enough = middle;
      else tooMuch = middle;
    }
    const passes = passesOf(cursors, enough);
    for (const { moves, count } of passes) for (const cursor of moves) cursors[cursor] += count;
    calls.push(gasOf(passes));
  }
  return calls;
}
