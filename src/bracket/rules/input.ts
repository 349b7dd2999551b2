// What a bracket commits to. docs/one-off-draws.md describes each field.
import * as z from "zod/mini";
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

export const MAX_ENTRANTS = 2 ** 17;

/** A knock-out's input. */
export interface Bracket extends Entrants {
  /** Their places in the list, the top seed first. */
  seeds: number[];
  /** Then the seeds are not drawn within their tiers: 1 meets 8, 2 meets 7, and so on. */
  ranked: boolean;
  /** For each entrant what it is kept apart by, or "" for nothing. Null if nobody is kept apart. */
  clubs: string[] | null;
}

/** From top to bottom: an entrant's place in the list, or null for a bye. Lines 2i and 2i + 1 meet. */
export type Slots = (number | null)[];

/** The lines of a bracket for so many entrants. */
export function linesFor(entrants: number): number {
  return 2 ** (32 - Math.clz32(entrants - 1));
}

export function checkBracket(bracket: Bracket): void {
  const { ids, seeds, clubs } = bracket;
  checkEntrantCount(ids.length, 2, MAX_ENTRANTS, "A bracket");
  checkEntrants(bracket);
  if (new Set(seeds).size < seeds.length || seeds.some((entrant) => entrant >= ids.length))
    throw new InputError("Each seed must be another entrant of the list.");
  if (clubs !== null && clubs.length !== ids.length) throw new InputError("There must be a club for each entrant.");
}

export const bracketCodec = jsonCodec<Bracket>(
  z.object({ ...entrantFields, seeds: z.array(countField), ranked: z.boolean(), clubs: z.nullable(textsField) }),
  checkBracket,
);
