// Who takes part in a draw. The rest of an input, and its result, refer to them by their places in this list.
import * as z from "zod/mini";
import { withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import type { Format, Table } from "../../core/format.js";
import { at, range } from "../../core/list.js";
import { folded } from "../../core/text.js";

/** The entrants of a one-off draw, in the order of their file. */
export interface Entrants {
  /** Each is a number in decimal, a wallet's address or a name, and no two are the same. */
  ids: string[];
  /** A label for each id, or "" for one that has none. Null if none has. */
  names: string[] | null;
}

const MAX_TEXT_LENGTH = 2_000;

export const textField = z.string().check(z.maxLength(MAX_TEXT_LENGTH));

/** A list can have a million, and a schema for each would take as long as reading their file. */
export const textsField = z.custom<string[]>(
  (value) => Array.isArray(value) && value.every((text) => typeof text === "string" && text.length <= MAX_TEXT_LENGTH),
);

export const countField = z.int().check(z.nonnegative());

export const entrantFields = { ids: textsField, names: z.nullable(textsField) };

/** `draw` is what the message calls it, such as "A raffle". */
export function checkEntrantCount(count: number, least: number, most: number, draw: string): void {
  if (count < least || count > most)
    throw new InputError(`${draw} takes ${least} to ${withCommas(most)} entrants, and there are ${withCommas(count)}.`);
}

export function checkEntrants({ ids, names }: Entrants): void {
  if (names !== null && names.length !== ids.length) throw new InputError("There must be a name for each entrant.");
  const distinct = new Set(ids);
  if (distinct.size < ids.length || distinct.has("")) throw new InputError("Each entrant needs an id of their own.");
}

/** A term about texts that differ, and that a reader would take for one, or for none. An organiser could hide something so. */
export function lookAlikesAmong(texts: readonly string[], what: string): string[] {
  const count = texts.length + 1 - new Set(texts.map(folded)).add("").size;
  if (count === 0) return [];
  return [
    `LOOK-ALIKES: of the ${what}, ${withCommas(count)} cannot be seen, or differ from another only in letter case, spacing or unseen characters. Each counts by itself.`,
  ];
}

/** For people. */
export function entrantLabel({ ids, names }: Entrants, entrant: number): string {
  const [id, name] = [at(ids, entrant), names?.[entrant]];
  return name && name !== id ? `${name} (${id})` : id;
}

/** The titles of `entrantCells`. A roster's reader knows them, so one draw's result can be the next one's file. */
export function entrantHeader({ names }: Entrants): string[] {
  return names ? ["Id", "Name"] : ["Entrant"];
}

export function entrantCells({ ids, names }: Entrants, entrant: number): string[] {
  return names ? [at(ids, entrant), at(names, entrant)] : [at(ids, entrant)];
}

/** JSON has ids. This is the field beside them, with the name of each of these entrants that has one. */
export function namesOf({ ids, names }: Entrants, entrants: readonly number[]): { names: Record<string, string> } {
  const named = names ? entrants.filter((entrant) => names[entrant]) : [];
  return { names: Object.fromEntries(named.map((entrant) => [at(ids, entrant), names?.[entrant] ?? ""])) };
}

const withoutAccents = (text: string): string => folded(text).normalize("NFD").replace(/\p{M}/gu, "");

/** More are of no help to somebody who looks for themselves. */
const MOST_NAMESAKES = 10;

/** Whom a text names: by id before by name, and as it is typed before without its case or accents. */
export function findEntrants({ ids, names }: Entrants, asked: string): number[] {
  for (const keyOf of [String, folded, withoutAccents])
    for (const texts of [ids, names ?? []]) {
      const [key, found] = [keyOf(asked), [] as number[]];
      texts.forEach((text, entrant) => {
        if (text !== "" && keyOf(text) === key) found.push(entrant);
      });
      if (found.length > 0) return found.slice(0, MOST_NAMESAKES);
    }
  return [];
}

/** A format's `entrants` and `entry`. `termsOf` gives the columns that follow an entrant's name. */
export function listing<Input extends Entrants>(
  termsOf: (input: Input) => { header: string[]; cells: (entrant: number) => string[] },
): Required<Pick<Format<Input>, "entrants" | "entry">> {
  const tableOf = (input: Input, title: string, entrants: readonly number[]): Table => {
    const { header, cells } = termsOf(input);
    const rows = entrants.map((entrant) => [...entrantCells(input, entrant), ...cells(entrant)]);
    return { title, header: [...entrantHeader(input), ...header], rows };
  };
  return {
    entrants: (input) => tableOf(input, "The entrants", range(input.ids.length)),
    entry(input, asked) {
      const found = findEntrants(input, asked);
      return found.length === 0 ? undefined : tableOf(input, "Your entry", found);
    },
  };
}
