// The Stadium's directory gives each large id a handle. New ids that fill one of its groups within one transaction go
// straight into code, and save a slot each.
import { packIntegers } from "../../core/packed.js";
import { readWords } from "../../core/words.js";
import type { Deployment } from "../contracts.js";
import { readParts } from "../parts.js";
import { HANDLE_BYTES, keyOf, SMALL_ID_LIMIT } from "../rules/ids.js";

export const IDS_A_GROUP = 96;

const HANDLES_A_GROUP = 256;
const MOST_IDS = (2 ** 16 - Number(SMALL_ID_LIMIT) / HANDLES_A_GROUP) * IDS_A_GROUP;
const MOST_IDS_A_CALL = 40 * IDS_A_GROUP;

function handleAt(ordinal: number): number {
  return Number(SMALL_ID_LIMIT) + HANDLES_A_GROUP * Math.floor(ordinal / IDS_A_GROUP) + (ordinal % IDS_A_GROUP);
}

/** Every large id that has ever enrolled, by `keyOf`. A handle that is not in use yet has the id zero. */
export async function readDirectory({ stadium }: Deployment): Promise<Set<string>> {
  const known = new Set<string>();
  for (let asked = 0; known.size === asked && asked < MOST_IDS;) {
    const size = Math.min(asked + IDS_A_GROUP, MOST_IDS_A_CALL, MOST_IDS - asked);
    const ids = await readParts(size, size, async (start, count) => {
      const handles = Array.from({ length: count }, (_, index) => handleAt(asked + start + index));
      return readWords(await stadium.idsOf(`0x${packIntegers(handles, HANDLE_BYTES)}`, HANDLE_BYTES));
    });
    for (const id of ids) if (id !== 0n) known.add(keyOf(id));
    asked += size;
  }
  return known;
}
