// What a raffle commits to. docs/one-off-draws.md describes each field.
import * as z from "zod/mini";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { jsonCodec } from "../../one-off/rules/codec.js";
import {
  checkEntrantCount,
  checkEntrants,
  countField,
  entrantFields,
  type Entrants,
  textsField,
} from "../../one-off/rules/entrants.js";

export const MAX_ENTRANTS = 1_000_000;
export const MAX_DRAWN = 100_000;

/** A balance of 2^256 has 78 digits, and tokens have up to 36 decimals. */
export const [MAX_WHOLE_DIGITS, MAX_DECIMALS] = [78, 40];

/** A raffle's input. */
export interface Raffle extends Entrants {
  winners: number;
  /** They are drawn after the winners, to take the place of any who drop out. */
  reserves: number;
  /** For each entrant, in decimal with no needless zeros. Null if all have the same chance. */
  weights: string[] | null;
  /** The ids of those who were in the organiser's list and were left out. They are no entrants. */
  excluded: string[];
}

const WEIGHT = new RegExp(`^(?:0|[1-9]\\d{0,${MAX_WHOLE_DIGITS - 1}})(?:\\.\\d{0,${MAX_DECIMALS - 1}}[1-9])?$`);

/** How many have a chance at all. */
export function countEligible({ ids, weights }: Raffle): number {
  return weights?.reduce((count, weight) => count + Number(weight !== "0"), 0) ?? ids.length;
}

export function checkCounts(raffle: Raffle): void {
  const { ids, winners, reserves } = raffle;
  checkEntrantCount(ids.length, 1, MAX_ENTRANTS, "A raffle");
  if (winners < 1 || winners + reserves > MAX_DRAWN)
    throw new InputError(`A raffle has at least one winner, and at most ${counted(MAX_DRAWN, "winner")} and reserves.`);
  const eligible = countEligible(raffle);
  if (winners + reserves <= eligible) return;
  const wanted = counted(winners, "winner") + (reserves > 0 ? ` and ${counted(reserves, "reserve")}` : "");
  const among = `${counted(eligible, "entrant")}${eligible < ids.length ? " with a weight above 0" : ""}`;
  throw new InputError(`${wanted} cannot be drawn from ${among}, since nobody wins twice. Draw fewer.`);
}

function checkRaffle(raffle: Raffle): void {
  const { ids, weights, excluded } = raffle;
  checkEntrants(raffle);
  if (weights !== null && (weights.length !== ids.length || !weights.every((weight) => WEIGHT.test(weight))))
    throw new InputError("Each entrant needs a weight in decimal, with no sign and no needless zeros.");
  const leftOut = new Set(excluded);
  if (leftOut.size > 0 && ids.some((id) => leftOut.has(id)))
    throw new InputError("An entrant is also listed as left out.");
  checkCounts(raffle);
}

export const raffleCodec = jsonCodec<Raffle>(
  z.object({
    winners: countField,
    reserves: countField,
    ...entrantFields,
    weights: z.nullable(textsField),
    excluded: textsField,
  }),
  checkRaffle,
);
