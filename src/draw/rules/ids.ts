import { hashBytes, hashText, setWord } from "../../core/words.js";

/** An id below this is its own handle on chain; a larger one is given a handle when it first enrols. */
export const SMALL_ID_LIMIT = 2n ** 17n;

/** The most that a handle takes. */
export const HANDLE_BYTES = 3;

/** An id as the key of a Map or a Set. V8 hashes only a bigint's low 64 bits, so ids such as n << 128 all collide. */
export function keyOf(id: bigint): string {
  return String(id);
}

/** `battleId` for one draw's matches, which share a buffer. */
export function battleIdsOf(day: bigint, venue: number): (match: readonly [bigint, bigint]) => string {
  const bytes = new Uint8Array(4 * 32);
  const fields = new DataView(bytes.buffer);
  setWord(fields, 0, day);
  setWord(fields, 1, BigInt(venue));
  return (match) => {
    setWord(fields, 2, match[0]);
    setWord(fields, 3, match[1]);
    return hashBytes(bytes);
  };
}

/** The id that the Matchmaker gives a match. */
export function battleId(day: bigint, venue: number, playerOne: bigint, playerTwo: bigint): string {
  return battleIdsOf(day, venue)([playerOne, playerTwo]);
}

/** The id of a player who has only a name. Being its hash, it binds the name. */
export function idOfName(name: string): bigint {
  return hashText(name);
}

/** The id of a player as a roster of this kind writes it. */
export function idOfPlayer({ kind }: { kind: "ids" | "names" }, player: string): bigint {
  return kind === "names" ? idOfName(player) : BigInt(player);
}
