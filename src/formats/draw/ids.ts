import { hashHex, hashText, hexWords } from "../words.js";

/** An id below this is its own handle on chain; a larger one is given a handle when it first enrols. */
export const SMALL_ID_LIMIT = 2n ** 17n;

/** An id as the key of a Map or a Set. V8 hashes only a bigint's low 64 bits, so ids such as n << 128 all collide. */
export function keyOf(id: bigint): string {
  return String(id);
}

export function battleId(day: bigint, venue: number, playerOne: bigint, playerTwo: bigint): string {
  return hashHex(hexWords([day, venue, playerOne, playerTwo]));
}

/** The id of a player who has only a name. Being its hash, it binds the name. */
export function idOfName(name: string): bigint {
  return hashText(name);
}
