// Reading a long list in parts that a node has the gas for, whatever makes the calls.
import { ranOutOfGas } from "../chain/failed-calls.js";
import { idOfName, keyOf, SMALL_ID_LIMIT } from "./rules/ids.js";

// Each part stays under the gas that most nodes allow a call, also when every id is large and every name is long.
export const PLAYERS_A_CALL = 4_000;
const NAMES_A_CALL = 1_000;

/** Runs `read` on as many items as the node allows the gas for. Returns that count, which the next read can start from. */
async function readLargest<Result>(most: number, read: (count: number) => Promise<Result>): Promise<[Result, number]> {
  for (let count = most; ; count = Math.ceil(count / 2)) {
    try {
      return [await read(count), count];
    } catch (error) {
      if (count === 1 || !ranOutOfGas(error)) throw error;
    }
  }
}

export async function readParts<Item>(
  total: number,
  partSize: number,
  read: (start: number, count: number) => Promise<readonly Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let start = 0, size = partSize; start < total; start += size) {
    const [part, count] = await readLargest(Math.min(size, total - start), (most) => read(start, most));
    items.push(...part);
    size = count;
  }
  return items;
}

/** All that the Stadium's `playersIn` gives. */
export async function readByCursor(
  read: (cursor: bigint, count: number) => Promise<{ ids: readonly bigint[]; nextCursor: bigint }>,
): Promise<bigint[]> {
  const players: bigint[] = [];
  // Half the usual part, since each of these players may have a group to themselves.
  let [cursor, size] = [0n, PLAYERS_A_CALL / 2];
  do {
    const [{ ids, nextCursor }, count] = await readLargest(size, (most) => read(cursor, most));
    players.push(...ids);
    [cursor, size] = [nextCursor, count];
  } while (cursor !== 0n);
  return players;
}

/** What the Stadium's `namesOf` has for any of these ids. A name counts only if it is UTF-8 and hashes to its id. */
export async function readBoundNames(
  ids: readonly bigint[],
  namesOf: (ids: bigint[]) => Promise<Uint8Array[]>,
): Promise<Map<bigint, string>> {
  const hashes = ids.filter((id) => id >= SMALL_ID_LIMIT);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const names = await readParts(hashes.length, NAMES_A_CALL, async (start, count) =>
    (await namesOf(hashes.slice(start, start + count))).map((bytes) => decoder.decode(bytes)),
  );
  const wanted = new Set(hashes.map(keyOf));
  const bound = names.filter((name) => name !== "").map((name) => [idOfName(name), name] as const);
  return new Map(bound.filter(([id]) => wanted.has(keyOf(id))));
}
