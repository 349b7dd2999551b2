// The gas of a day on the first build's contracts, on paper.
import type { Budget } from "../../../chain/budget.js";
import { reprice, type StateUse } from "../../../chain/prices.js";
import type { EventLevel } from "../../contracts.js";
import {
  announcing,
  callsOf,
  CODE_BYTE,
  type Cursors,
  PAGE_BYTES,
  PAGE_READ,
  PAGE_WRITE,
  pagesFor,
  type Pass,
  slotsRolled,
} from "./calls.js";
import { pagesOfRoster } from "./freezing.js";
import type { FrozenShape, Shape } from "./shape.js";

const CALL_WORK = 80_000;
const MEMORY_ROLL = 110;

/** A list that fits in a slot is kept there. */
function orderFor(count: number, { players, width }: FrozenShape): StateUse & { osakaGas: number } {
  return players * width <= 32 ? { osakaGas: 25_000, newSlots: 1 } : pagesFor(count, width);
}

/** Undefined if the work is too little for it. Each call repeats the rolls before it, so late calls get less far. */
function inMemory(shape: FrozenShape, { drawn }: Cursors, work: number): Pass | undefined {
  const { players, groups, width, pages } = shape;
  const words = (players * width) / 32;
  const layOut = pages * PAGE_READ + groups * 3_700 + 3 * words + words ** 2 / 512;
  const setUp = layOut + 45_000 + PAGE_WRITE;
  if (setUp + players * MEMORY_ROLL + Math.max(150_000, work / 32) > work) return undefined;
  const each = MEMORY_ROLL + width * (CODE_BYTE + Math.floor((players * width) / 75_000));
  const count = Math.min(players - drawn, Math.floor((work - setUp - drawn * MEMORY_ROLL) / each));
  const stored = orderFor(count, shape);
  const osakaGas = layOut + (groups < 12 ? 10_000 : 45_000) + (drawn + count) * MEMORY_ROLL + stored.osakaGas;
  return { ...stored, moves: ["drawn"], count, work: setUp + drawn * MEMORY_ROLL + count * each, osakaGas };
}

function inStorage(shape: FrozenShape, { loaded, rolled, drawn }: Cursors, work: number): Pass {
  const { players, groups, width, pages } = shape;
  const playersInASlot = Math.floor(32 / width);
  if (loaded < players) {
    const reading = 700 + Math.ceil((groups * 300 + pages * PAGE_READ) / players);
    const seeking = Math.min(groups, 721) * 300;
    const count = Math.min(players - loaded, Math.floor((work - seeking) / (reading + width * 740)));
    const newSlots = count / playersInASlot;
    return { moves: ["loaded"], count, work, osakaGas: seeking / 2 + count * reading + newSlots * 22_100, newSlots };
  }
  if (rolled < players) {
    const count = Math.min(players - rolled, Math.floor(work / 6_200));
    const changedSlots = slotsRolled(count, players - rolled, playersInASlot);
    return { moves: ["rolled"], count, work, osakaGas: count * 1_100 + changedSlots * 5_000, changedSlots };
  }
  const fitting = Math.floor((work - PAGE_WRITE) / (500 + width * CODE_BYTE));
  const count = Math.min(players - drawn, fitting, Math.floor(PAGE_BYTES / width));
  const stored = orderFor(count, shape);
  return { ...stored, moves: ["drawn"], count, work, osakaGas: stored.osakaGas + count * 450 };
}

function callOf(shape: FrozenShape, level: EventLevel, cursors: Cursors, offered: number): Pass[] {
  const work = offered - CALL_WORK;
  if (cursors.drawn === shape.players) return [announcing(shape, level, cursors, work)];
  const pass = inMemory(shape, cursors, work) ?? inStorage(shape, cursors, work);
  const isLast = pass.moves.includes("drawn") && cursors.drawn + pass.count === shape.players;
  return isLast ? [pass, announcing(shape, level, cursors, work - pass.work)] : [pass];
}

function transactionsOfVenue(shape: Shape, level: EventLevel, budget: Budget): number[] {
  const { players } = shape;
  if (players === 0) return [reprice(budget.prices, 70_000, { newSlots: 1 })];
  const freeze = pagesOfRoster(shape, budget);
  const frozen = { ...shape, pages: freeze.length };
  const draw = callsOf(players, budget, (cursors, work) => callOf(frozen, level, cursors, work));
  if (players === 1) return [...freeze, ...draw];
  const request = reprice(budget.prices, 117_000, { newSlots: 3, changedSlots: 1 });
  const both = (freeze.at(-1) ?? 0) + request;
  return both <= budget.gas ? [...freeze.slice(0, -1), both, ...draw] : [...freeze, request + 30_000, ...draw];
}

export function transactionsOfFirstBuild(venues: readonly Shape[], level: EventLevel, budget: Budget): number[] {
  const lock = reprice(budget.prices, 64_000, { newSlots: 1, changedSlots: 1 });
  return [lock, ...venues.flatMap((shape) => transactionsOfVenue(shape, level, budget))];
}
