import * as z from "zod/mini";
import { addressField } from "../../chain/address.js";
import type { Context } from "../../command/context.js";
import { pathOfRecord, readRecordAs, recordSchema } from "../../command/record.js";
import { vrfTermsSchema } from "../../randomness/chainlink/files/vrf-terms.js";

const schema = z.extend(recordSchema, {
  /** Version 1 has none. */
  chainId: z.optional(z.number()),
  book: addressField,
  terms: vrfTermsSchema,
  /** What this file held before, so that deploying again loses no funds that the oracle holds. */
  earlier: z.array(z.object({ book: addressField, terms: vrfTermsSchema })),
});

export type BookRecord = Omit<z.infer<typeof schema>, "version">;

export function bookRecordPath(context: Context): Promise<string> {
  return pathOfRecord(context, "book");
}

export function readBookRecord(path: string, chainId?: number): Promise<BookRecord | undefined> {
  return readRecordAs(schema, path, chainId);
}
