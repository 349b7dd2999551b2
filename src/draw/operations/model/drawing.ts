// The gas of each call of a draw, on paper. It follows contracts/libraries/Draw.sol, with the prices of Work.sol.
import type { Budget } from "../../../chain/budget.js";
import { reprice } from "../../../chain/prices.js";
import {
  announcing,
  AT_THE_START,
  callsOf,
  CODE_BYTE,
  type Cursors,
  GROUPS_ON_A_PAGE,
  PAGE_READ,
  PAGE_WRITE,
  pagesFor,
  type Pass,
  slotsRolled,
} from "./calls.js";
import { isShort, TAG_BYTES } from "./freezing.js";
import type { DayTerms, FrozenShape } from "./shape.js";

/** A venue's draw. `tagPages` is zero unless owners are kept apart. */
export interface Draw extends FrozenShape, Pick<DayTerms, "level" | "order"> {
  tagPages: number;
}

const CALL_WORK = 75_000;
const MEMORY_ROLL = 112;
const MOST_NEVER_STORED = 16;
const MOST_WORK_TO_READ = 13_600_000;
const MIN_FRESH_WORK = 200_000;
const MIN_FRESH_SHARE = 16;
const TAGS_IN_A_SLOT = 3;

/** Between owners of few tokens, at about 100 a player in memory, and one owner of most. */
const USUAL_REPAIR = { inMemory: 140, inStorage: 2_400 };

/** A call that is the whole draw and stores nothing. */
const LONE_CALL_GAS = 68_000;

function wordsOf({ players, width, tagPages }: Draw): number {
  return Math.floor((players * (width + (tagPages === 0 ? 0 : TAG_BYTES))) / 32);
}

/** `Work.replay`, by which the contract chooses its way. */
function longestReplay(draw: Draw): number {
  const { players, groups, pages, tagPages } = draw;
  const memory = 15 * wordsOf(draw) + Math.floor(wordsOf(draw) ** 2 / 256);
  const layOut = (pages + tagPages) * PAGE_READ + memory + 45_000 + Math.min(groups * 4_200, players * 600);
  return layOut + players * (tagPages === 0 ? MEMORY_ROLL : 2 * MEMORY_ROLL + 450);
}

/** A call that offers less goes through storage. */
function leastWorkInMemory(draw: Draw): number {
  const replay = longestReplay(draw);
  return CALL_WORK + replay + Math.max(MIN_FRESH_WORK, Math.ceil(replay / (MIN_FRESH_SHARE - 1)));
}

/** Whether a call in memory stores what it settles. */
function stores(draw: Draw): boolean {
  return draw.order === "recomputed" ? longestReplay(draw) > MOST_WORK_TO_READ : draw.players > MOST_NEVER_STORED;
}

/** What a replay really takes, up to this many rolls. With owners apart it always makes them all. */
export function gasToReplay(draw: Draw, rolls: number): number {
  const { players, groups, pages, tagPages } = draw;
  const expanding = Math.min(45_000 + groups * 3_700, groups < 12 ? 30 * players + 1_000 * groups : players * 600);
  const reading = ((isShort(draw) ? 0 : pages) + tagPages) * PAGE_READ;
  const layOut = reading + expanding + 3 * wordsOf(draw) + wordsOf(draw) ** 2 / 512;
  return layOut + (tagPages === 0 ? rolls * MEMORY_ROLL : 10_000 + players * (2 * MEMORY_ROLL + USUAL_REPAIR.inMemory));
}

/** Each call repeats the rolls before it, so late calls get less far. */
function inMemory(draw: Draw, cursors: Cursors, work: number): Pass {
  const { players, width, tagPages } = draw;
  const catchingUp = gasToReplay(draw, cursors.drawn);
  const roll = tagPages === 0 ? MEMORY_ROLL : 0;
  const fresh = Math.max(work - catchingUp, MIN_FRESH_WORK);
  if (!stores(draw)) {
    const pass = announcing(draw, draw.level, cursors, fresh, roll);
    return { ...pass, moves: ["drawn", "announced"], osakaGas: catchingUp + pass.osakaGas };
  }
  const each = roll + width * (CODE_BYTE + Math.floor((players * width) / 50_000));
  const count = Math.min(players - cursors.drawn, Math.floor((fresh - PAGE_WRITE) / each));
  const stored = pagesFor(count, width);
  const osakaGas = catchingUp + count * roll + stored.osakaGas;
  return { ...stored, moves: ["drawn"], count, work: catchingUp + PAGE_WRITE + count * each, osakaGas };
}

function inStorage(
  { players, groups, width, tagPages }: Draw,
  { loaded, rolled, repaired }: Cursors,
  work: number,
): Pass {
  const piles = [Math.floor(32 / width), ...(tagPages === 0 ? [] : [TAGS_IN_A_SLOT])];
  const inAllPiles = (slots: (playersInASlot: number) => number): number =>
    piles.reduce((total, playersInASlot) => total + slots(playersInASlot), 0);
  if (loaded < players) {
    const slotsAPlayer = inAllPiles((playersInASlot) => 1 / playersInASlot);
    const [seeking, expanding] = [Math.min(groups, GROUPS_ON_A_PAGE) * 300, (groups * 1_200) / players];
    const left = work - Math.min(tagPages * PAGE_READ, 0.4 * work) - seeking;
    const count = Math.min(players - loaded, Math.max(Math.floor(left / (22_600 * slotsAPlayer + expanding)), 1));
    const newSlots = count * slotsAPlayer;
    const osakaGas = seeking / 2 + count * (expanding + 30) + newSlots * 22_400;
    return { moves: ["loaded"], count, work, osakaGas, newSlots };
  }
  if (rolled < players) {
    const left = players - rolled;
    const slotsOf = (count: number): number => inAllPiles((playersInASlot) => slotsRolled(count, left, playersInASlot));
    const gasOf = (count: number): number => count * piles.length * 480 + slotsOf(count) * 5_000;
    // The contract rolls until the work is spent, and the more rolls a call makes, the more of them share a slot.
    let count = 1;
    for (let turn = 0; turn < 6; turn++) count = Math.min(left, Math.ceil((count * work) / gasOf(count)));
    const moves: Pass["moves"] = tagPages === 0 ? ["rolled", "drawn"] : ["rolled"];
    return { moves, count, work, osakaGas: gasOf(count), changedSlots: slotsOf(count) };
  }
  const count = Math.min(players - repaired, Math.floor(work / USUAL_REPAIR.inStorage));
  const osakaGas = count * USUAL_REPAIR.inStorage;
  return { moves: ["repaired", "drawn"], count, work, osakaGas, changedSlots: count / 5 };
}

function passesOf(draw: Draw, cursors: Cursors, offered: number): Pass[] {
  const { players, level, width } = draw;
  const work = offered - CALL_WORK;
  if (cursors.drawn === players)
    return [announcing(draw, level, cursors, work, cursors.loaded === 0 ? 0 : 2_400 / Math.floor(32 / width))];
  if (cursors.loaded > 0 || offered < leastWorkInMemory(draw)) return [inStorage(draw, cursors, work)];
  const pass = inMemory(draw, cursors, work);
  const isStoredWhole = stores(draw) && cursors.drawn + pass.count === players;
  return isStoredWhole ? [pass, announcing(draw, level, cursors, work - pass.work)] : [pass];
}

/** The sender's usual share of the budget, and how far the gas of a call in memory may be from its model. */
const USUAL_FILL = 0.99;
const MODEL_ERROR = 50_000;

function drawnAfter(draw: Draw, drawn: number, offered: number): number {
  return drawn + inMemory(draw, { ...AT_THE_START, drawn, announced: drawn }, offered - CALL_WORK).count;
}

function callsToFinish(draw: Draw, drawn: number, offered: number): number {
  let calls = 0;
  for (let done = drawn; done < draw.players; calls++) done = drawnAfter(draw, done, offered);
  return calls;
}

/**
 * Each call of a recomputed draw repeats the rolls before it. So the work that its last call would leave unused is best left out of
 * its first ones, which shortens every replay after them. Gives the least work that adds no call, if that is less than usual.
 */
export function shorterStep(draw: Draw, drawn: number, { work }: Budget): number | undefined {
  const [least, usual] = [leastWorkInMemory(draw), USUAL_FILL * work];
  // With owners apart every replay is whole, and the price of a large id is too rough to plan by.
  if (stores(draw) || draw.tagPages > 0 || draw.largeIds > 0 || least > usual - MODEL_ERROR) return undefined;
  const further = callsToFinish(draw, drawn, usual + MODEL_ERROR) - 1;
  const addsNoCall = (offered: number): boolean =>
    callsToFinish(draw, drawnAfter(draw, drawn, offered - MODEL_ERROR), usual - MODEL_ERROR) <= further;
  if (further < 1) return undefined;
  for (let offered = least; offered < usual; offered += Math.ceil(work / 100)) if (addsNoCall(offered)) return offered;
  return undefined;
}

export function callsOfDraw(draw: Draw, budget: Budget): number[] {
  const { players } = draw;
  if (players === 0) return [reprice(budget.prices, 70_000, { newSlots: 1 })];
  const calls = callsOf(
    players,
    budget,
    (cursors, work) => passesOf(draw, cursors, work),
    (drawn) => shorterStep(draw, drawn, budget),
  );
  if (calls.length > 1 || stores(draw) || players < 2) return calls;
  return [LONE_CALL_GAS + inMemory(draw, AT_THE_START, budget.work).osakaGas];
}

/** A draw that went through storage keeps its pile, whatever its order. */
export function isReplayedToRead(draw: Draw, { work }: Budget): boolean {
  return draw.players > 1 && !stores(draw) && work >= leastWorkInMemory(draw);
}
