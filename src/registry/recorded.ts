import { bookRecordPath, readBookRecord } from "../book/commands/record.js";
import type { Context } from "../command/context.js";
import { addressIfAny } from "../draw/commands/context.js";

/** What was deployed last from this folder, on the node's chain: a Stadium or its Arena, and a RoundBook. */
export async function recordedAddresses(context: Context): Promise<string[]> {
  const book = await readBookRecord(await bookRecordPath(context));
  return [await addressIfAny(context), book?.book].filter((address) => address !== undefined);
}
