import { ed25519 } from "@noble/curves/ed25519.js";
import { hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { anchorPlaceSchema, queueIdSchema } from "./operations.js";
import { ticketSchema } from "./ticket.js";

export const RECEIPT_FORMAT = "drawproof-receipt";
export const RECEIPT_VERSION = 2;

const count = z.int().check(z.nonnegative());
const format = z.literal(RECEIPT_FORMAT);
const place = { chunk: count, position: count, at: count };
const signed = {
  ticket: z.omit(ticketSchema, { metadata: true }),
  signature: z.string().check(z.regex(/^[0-9a-f]{128}$/)),
};

export const latestReceiptSchema = z.object({
  format,
  version: z.literal(RECEIPT_VERSION),
  queue: queueIdSchema,
  anchor: z.nullable(anchorPlaceSchema).check(z.describe("The book and the event, or null before the queue has one")),
  ...place,
  setBack: count.check(z.describe("How many times the queue's clock had been set back")),
  ...signed,
});

export const receiptSchema = z.discriminatedUnion("version", [
  z.object({ format, version: z.literal(1), queue: queueIdSchema, ...place, ...signed }),
  latestReceiptSchema,
]);

/** The service's signed statement that a ticket stands at one place on its tape. Version 1 names no anchor. */
export type TicketReceipt = Omit<z.infer<typeof latestReceiptSchema>, "version" | "anchor" | "setBack"> &
  Partial<Pick<z.infer<typeof latestReceiptSchema>, "anchor" | "setBack">> & { version: 1 | 2 };

/** The receipt as JSON, in the order of its schema and without the signature. */
export function signedBytes(receipt: Omit<TicketReceipt, "signature">): Uint8Array {
  return utf8ToBytes(JSON.stringify({ ...receipt, signature: undefined }));
}

/** `signer` is the queue's public key, in hex. */
export function isSignedBy(receipt: TicketReceipt, signer: string): boolean {
  const ordered = receiptSchema.safeParse(receipt);
  return (
    ordered.success &&
    signer.length === 64 &&
    ed25519.verify(hexToBytes(receipt.signature), signedBytes(ordered.data), hexToBytes(signer))
  );
}
