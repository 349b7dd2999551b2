// The daily draw's shuffle as a draw that happens once. docs/one-off-draws.md describes its input.
import * as z from "zod/mini";
import { InputError } from "../../core/errors.js";
import { isWallet } from "../../core/wallets.js";
import { jsonCodec } from "../../one-off/rules/codec.js";
import {
  checkEntrantCount,
  checkEntrants,
  entrantFields,
  type Entrants,
  textsField,
} from "../../one-off/rules/entrants.js";
import { numberGroups } from "../../core/groups.js";
import { keepApart } from "./apart.js";
import { drawOrder } from "./draw.js";
import { type Rule, RULES } from "./rolls.js";

const MAX_PLAYERS = 1_000_000;

/** The input of `pair`. */
export interface Pairs extends Entrants {
  rule: Rule;
  /** Whether the ids are numbers and addresses, which JSON gives in decimal, or names. */
  kind: "ids" | "names";
  /** For each player the group that they are kept apart from, or "" for none. Null if nobody is kept apart. */
  groups: string[] | null;
}

function checkPairs(pairs: Pairs): void {
  const { ids, kind, groups } = pairs;
  checkEntrantCount(ids.length, 0, MAX_PLAYERS, "A draw of pairs");
  checkEntrants(pairs);
  if (kind === "ids" && !ids.every((id) => /^(?:0|[1-9]\d{0,77})$/.test(id) || isWallet(id)))
    throw new InputError("An id is a number in decimal, or an address.");
  if (groups !== null && groups.length !== ids.length) throw new InputError("There must be a group for each player.");
}

export const pairsCodec = jsonCodec<Pairs>(
  z.object({ rule: z.enum(RULES), kind: z.enum(["ids", "names"]), ...entrantFields, groups: z.nullable(textsField) }),
  checkPairs,
);

/** For any word, the players' places in the list as they are seated. Seats 2i and 2i + 1 meet, and an odd one has the bye. */
export function seating({ ids, rule, groups }: Pairs): (word: bigint) => Uint32Array {
  const numbers = groups && numberGroups(groups);
  return (word) => {
    const order = drawOrder(ids.length, word, rule);
    if (numbers) keepApart(order, numbers, word);
    return order;
  };
}
