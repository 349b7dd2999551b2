// The gas from a day's lock to the requests for its words, on paper.
import { type Budget, MIN_WORK } from "../../../chain/budget.js";
import { reprice } from "../../../chain/prices.js";

import { GROUPS_ON_A_PAGE, PAGE_BYTES, PAGE_READ } from "./calls.js";
import type { Shape } from "./shape.js";

export const TAG_BYTES = 10;

/** What a step saves by sharing a transaction. */
const FRAME = 38_000;

/** What the first request of a transaction pays to reach the oracle. */
const COLD_ORACLE = 18_000;

/** A roster that lies within so many neighbouring ids takes a slot, and no page. */
const SPAN_OF_A_SHORT_ROSTER = 192;

const GAS_AN_OWNER = 5_290;

/** What the contract sets aside of a call's work, before it asks for the first owner. */
const WORK_BESIDE_OWNERS = 233_000;

/** What one venue's freezing takes. */
export interface Freezing {
  roster: number[];
  owners: number[];
  request: number;
}

/** The gas of each call that writes a page of the roster. */
export function pagesOfRoster({ largeIds, groups }: Shape, { gas, work, prices }: Budget): number[] {
  const page = reprice(prices, 107_000, { codeBytes: 33, contracts: 1, newSlots: 1, changedSlots: 1 });
  const entries = reprice(prices, 10_550 * groups + 510 * largeIds, { codeBytes: 34 * groups });
  const workOfAll = 11_000 * groups + (850 + PAGE_READ / 96) * largeIds;
  const callsWith = (offered: number): number => workOfAll / (offered - 135_000);
  const fitting = Math.min(entries / Math.max(gas - page, 1), callsWith(MIN_WORK));
  const count = Math.ceil(Math.max(fitting, callsWith(work), groups / GROUPS_ON_A_PAGE));
  const first = reprice(prices, 22_000, { newSlots: 1, changedSlots: -1 });
  return Array.from({ length: count }, (_, index) => page + entries / count + (index === 0 ? first : 0));
}

function callsOfOwners({ players, largeIds }: Shape, { gas, work, prices }: Budget): number[] {
  const osakaGas = GAS_AN_OWNER + (600 * largeIds) / players;
  const each = reprice(prices, osakaGas, { codeBytes: TAG_BYTES });
  const page = reprice(prices, 80_000, { contracts: 1, newSlots: 1 });
  const frame = reprice(prices, 60_000, { changedSlots: 2 });
  const first = reprice(prices, 17_000, { newSlots: 2, changedSlots: -2 });
  const gasOf = (count: number): number => frame + count * each + Math.ceil((count * TAG_BYTES) / PAGE_BYTES) * page;

  const fitting = Math.min((gas - frame - page) / (each + (page * TAG_BYTES) / PAGE_BYTES), work / osakaGas);
  const most = Math.floor(Math.max(0.98 * fitting, (MIN_WORK - WORK_BESIDE_OWNERS) / osakaGas));
  return Array.from(
    { length: Math.ceil(players / most) },
    (_, index) => gasOf(Math.min(most, players - index * most)) + (index === 0 ? first : 0),
  );
}

export function isShort({ players, groups, width }: Shape): boolean {
  return groups === 1 && width === 2 && players <= SPAN_OF_A_SHORT_ROSTER;
}

export function freezingOf(shape: Shape, apart: boolean, budget: Budget): Freezing {
  const { players } = shape;
  if (players === 0) return { roster: [], owners: [], request: 0 };
  return {
    roster: isShort(shape) ? [reprice(budget.prices, 60_000, { newSlots: 1 })] : pagesOfRoster(shape, budget),
    owners: apart && players > 1 ? callsOfOwners(shape, budget) : [],
    request: players > 1 ? reprice(budget.prices, 145_000, { newSlots: 3 }) : 0,
  };
}

/** All in one transaction if that fits. Else the lock goes alone, and each request shares its venue's last step if it can. */
export function transactionsToRequest(venues: readonly Freezing[], { gas, prices }: Budget): number[] {
  const lock = reprice(prices, 62_000, { newSlots: 1, changedSlots: 1 });

  const steps = venues.flatMap(({ roster, owners, request }) => [...roster, ...owners, ...(request ? [request] : [])]);
  const atOnce = steps.reduce((total, step) => total + step - FRAME, lock + COLD_ORACLE);
  if (atOnce <= gas && venues.every(({ roster, owners }) => roster.length <= 1 && owners.length <= 1)) return [atOnce];

  return [
    lock,
    ...venues.flatMap(({ roster, owners, request }) => {
      const calls = [...roster, ...owners];
      if (request === 0) return calls;
      const both = (calls.at(-1) ?? 0) + COLD_ORACLE + request - FRAME;
      return both <= gas ? [...calls.slice(0, -1), both] : [...calls, COLD_ORACLE + request];
    }),
  ];
}
