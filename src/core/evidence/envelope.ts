// What evidence of every kind has in common. docs/verifying.md describes each field.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Problem } from "../errors.js";
import { hash } from "./fields.js";

export const EVIDENCE_FORMAT = "drawproof-evidence";

/** The version that is written. It says its `kind`, where each earlier one was one kind. */
export const EVIDENCE_VERSION = 5;

export interface Sealed {
  format: typeof EVIDENCE_FORMAT;
  version: number;
  kind?: string | undefined;
  checksum: string;
}

/** How one kind of evidence is written down. */
export interface Envelope<Evidence extends Sealed = Sealed> {
  kind: string;
  /** The versions before 5 that are of this kind. */
  earlierVersions: readonly number[];
  schema: z.ZodMiniType<Evidence>;
  inFileForm(evidence: Evidence): object;
  /** What the checksum covers, if not all, and what it then leaves out. */
  checksummed?: { part(evidence: Evidence): object; leaves: string };
  /** What to do about a damaged file, if it cannot be exported again. */
  damaged?: Problem;
}

export function headFields<const Kind extends string, const Earlier extends number>(
  kind: Kind,
  earlierVersions: readonly Earlier[],
): {
  format: z.ZodMiniLiteral<typeof EVIDENCE_FORMAT>;
  version: z.ZodMiniLiteral<Earlier | typeof EVIDENCE_VERSION>;
  kind: z.ZodMiniOptional<z.ZodMiniLiteral<Kind>>;
  checksum: typeof hash;
} {
  const version = z.literal([...earlierVersions, EVIDENCE_VERSION]);
  return { format: z.literal(EVIDENCE_FORMAT), version, kind: z.optional(z.literal(kind)), checksum: hash };
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * Shows damage to fields that no check can hold against another, such as a transaction's hash. It is no signature:
 * a forger works it out again.
 */
export function checksumOf<Evidence extends Sealed>(
  evidence: Evidence,
  { checksummed }: Pick<Envelope<Evidence>, "checksummed">,
): string {
  const covered = { ...(checksummed?.part(evidence) ?? evidence), checksum: undefined };
  return `0x${bytesToHex(sha256(utf8ToBytes(JSON.stringify(covered, withSortedKeys))))}`;
}

export function sealed<Evidence extends Sealed>(
  envelope: Pick<Envelope<Evidence>, "kind" | "checksummed">,
  body: Omit<NoInfer<Evidence>, keyof Sealed>,
): Evidence {
  const head = { format: EVIDENCE_FORMAT, version: EVIDENCE_VERSION, kind: envelope.kind, checksum: "" };
  const evidence = { ...head, ...body } as Evidence;
  return { ...evidence, checksum: checksumOf(evidence, envelope) };
}
