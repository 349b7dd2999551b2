import { hashHex, hashText, hexWords } from "../words.js";

/** An id below this is its own handle on chain; a larger one is given a handle when it first enrols. */
export const SMALL_ID_LIMIT = 2n ** 17n;

export function battleId(day: bigint, venue: number, playerOne: bigint, playerTwo: bigint): string {
  return hashHex(hexWords([day, venue, playerOne, playerTwo]));
}

/** The id of a player who has only a name. Being its hash, it binds the name. */
export function idOfName(name: string): bigint {
  return hashText(name);
}
