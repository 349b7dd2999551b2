// What the verifier works from, in memory and in a file alike. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { DRAW_VERSION, EVENT_LEVELS } from "../chain/contracts.js";
import { InputError } from "../errors.js";
import { RULES } from "../formats/draw/rolls.js";

export const EVIDENCE_FORMAT = "drawproof-evidence";
export const EVIDENCE_VERSION = 1;

/** A venue of 100,000 at the level trace takes about 100 MB. */
export const MAX_EVIDENCE_BYTES = 480 * 2 ** 20;

const text = (pattern: RegExp): z.ZodMiniString => z.string().check(z.regex(pattern));
const address = text(/^0x[0-9a-f]{40}$/);
const hash = text(/^0x[0-9a-f]{64}$/);
const count = z.int().check(z.nonnegative());
const uint256 = z
  .string()
  .check(z.refine((digits) => /^(0|[1-9]\d{0,77})$/.test(digits) && BigInt(digits) < 2n ** 256n));

const logSchema = z.object({
  address,
  blockNumber: count,
  logIndex: count,
  transactionHash: hash,
  topics: z.array(hash).check(z.maxLength(4)),
  data: text(/^0x[0-9a-f]*$/),
});

const stateSchema = z.object({
  rule: z.enum(RULES),
  events: z.enum(EVENT_LEVELS),
  keyHash: hash,
  lockedIn: count,
  roster: z.nullable(z.object({ size: count, commitment: hash })),
  word: z.nullable(z.object({ value: uint256, requestTag: uint256, requestedIn: count, answeredIn: count })),
  result: z.nullable(z.object({ matches: z.array(z.tuple([uint256, uint256, hash])), bye: z.nullable(uint256) })),
});

const drawSchema = z.object({
  drawVersion: z.literal(DRAW_VERSION),
  day: uint256,
  venue: count.check(z.lte(255)),
  venueName: z.string(),
  state: stateSchema,
  names: z.array(z.string()),
  logs: z.array(logSchema),
});

const evidenceSchema = z.object({
  format: z.literal(EVIDENCE_FORMAT),
  version: z.literal(EVIDENCE_VERSION),
  chainId: count,
  block: z.object({ number: count, hash }),
  stadium: address,
  matchmaker: address,
  coordinator: address,
  draws: z.array(drawSchema).check(z.minLength(1)),
});

export type Evidence = z.infer<typeof evidenceSchema>;
export type DrawEvidence = z.infer<typeof drawSchema>;
export type DrawState = z.infer<typeof stateSchema>;

export function parseEvidence(json: string): Evidence {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InputError("The evidence file is not JSON. It may have been cut short: save it again.");
  }
  const head = z.object({ format: z.literal(EVIDENCE_FORMAT), version: z.number() }).safeParse(value);
  if (!head.success) throw new InputError("This is not a drawproof evidence file. Make one with --evidence.");
  if (head.data.version > EVIDENCE_VERSION) {
    throw new InputError(`The evidence file is of version ${head.data.version}. Upgrade drawproof to read it.`);
  }
  const parsed = evidenceSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InputError(`The evidence file is damaged at ${parsed.error.issues[0]?.path.join(".") ?? "its start"}.`);
}
