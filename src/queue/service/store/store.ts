// What a service keeps: one ordered log of operations, and the chunks that it has been cut into.
import { UnavailableError } from "../../../core/errors.js";

export interface Row {
  /** From 1, with no gaps. */
  position: number;
  /** The store's clock, so that replicas need not agree on the time. */
  at: number;
  text: string;
}

export const BLOBS = ["tape", "outcomes", "checkpoint", "state"] as const;
export type BlobKind = (typeof BLOBS)[number];

/** The first of each that must stay. */
export interface Retention extends Record<BlobKind, number> {
  position: number;
}

/** A lease with longer than this to run was taken before the store's clock was set back, and counts as expired. */
export const LONGEST_LEASE_MS = 60_000;

/** Not "lease", which a replica of release 0.2.0 goes on renewing after it has stopped following the log. */
export const LEASE_KEY = "lease-2";

export interface Store {
  /** For messages. It holds no password. */
  readonly name: string;
  /** Stores a value unless the key has one, and returns the one that it has then. */
  claim(key: "queue" | "anchor", value: string): Promise<string>;
  get(key: "queue" | "anchor" | "anchoring"): Promise<string | undefined>;
  /** Overwrites. */
  put(key: "anchoring", value: string): Promise<void>;
  /** Overwrites the fact "queue", unless replicas that are running depend on its bytes. */
  restate(identity: string): Promise<void>;
  /** Adds to the log, durably, and returns the position of the last. */
  append(texts: readonly string[]): Promise<number>;
  read(from: number, limit: number): Promise<Row[]>;
  /** Does nothing if it has the chunk, since every replica offers each one. After a failure, load the last chunk again. */
  saveChunk(chunk: number, blobs: Record<BlobKind, Buffer>, keep: Retention): Promise<void>;
  blob(kind: BlobKind, chunk: number): Promise<Buffer | undefined>;
  /** The chunks whose tape is kept. `last` is 0 before the first. */
  chunks(): Promise<{ first: number; last: number }>;
  /** Whether this holder has, or now gets, the sole right to anchor for so long: LONGEST_LEASE_MS at most. */
  lease(holder: string, milliseconds: number): Promise<boolean>;
  close(): void;
}

/** An operation that met this may or may not have been stored. */
export class StoreError extends UnavailableError {
  override readonly name = "StoreError";
}

export function brokenLog({ name }: Store): StoreError {
  return new StoreError(`${name} has a log that does not continue its last chunk. Restore it from a backup.`);
}
