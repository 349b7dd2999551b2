// An event's entries from its logs, and the documents that they make up.
import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { expectLinked } from "../../chain/evidence/events.js";
import type { Log } from "../../chain/logs.js";
import { expectSame, type Finding, Mismatch, Missing, MISSING_LOGS } from "../../core/checks.js";
import type { Problem } from "../../core/errors.js";
import { ENTRY_KINDS, type EntryKind, firstDigest, nextDigest } from "../contract.js";
import { decodeEvent, logsAbout } from "./events.js";
import type { BookEvidence } from "./schema.js";

export interface Entry {
  position: number;
  kind: EntryKind;
  parts: number;
  previousIn: number;
  data: Uint8Array;
  log: Log;
}

export interface Document {
  kind: Exclude<EntryKind, "part">;
  bytes: Uint8Array;
  /** The log of its last entry. */
  log: Log;
}

export function entriesIn(logs: readonly Log[], book: string, event: number): Entry[] {
  return logsAbout(logs, book, event, "Written").map((log) => {
    const fields = decodeEvent("Written", log).toObject() as Record<
      "position" | "kind" | "parts" | "previousIn",
      bigint
    > & { data: string };
    const kind = ENTRY_KINDS[Number(fields.kind)];
    if (kind === undefined) throw new Mismatch("An entry is of no kind that a RoundBook has.");
    const [position, parts, previousIn] = [Number(fields.position), Number(fields.parts), Number(fields.previousIn)];
    return { position, kind, parts, previousIn, data: hexToBytes(fields.data.slice(2)), log };
  });
}

/** The document that ends at `index`, if that entry is no part. */
export function documentAt(entries: readonly Entry[], index: number): Document | undefined {
  const last = entries[index];
  if (last === undefined || last.kind === "part") return undefined;
  const parts = entries.slice(Math.max(index - last.parts, 0), index);
  if (parts.filter(({ kind }) => kind === "part").length < last.parts)
    throw new Mismatch(`Entry ${last.position} claims parts that were never written.`);
  return { kind: last.kind, bytes: concatBytes(...parts.map(({ data }) => data), last.data), log: last.log };
}

/** Empty, which no format takes, unless it is UTF-8. Otherwise two documents could read alike. */
export function textOfDocument({ bytes }: Document): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return "";
  }
}

function checkOrder(documents: readonly Document[], { event }: BookEvidence): void {
  const steps = documents.filter(({ kind }) => kind !== "amendment").map(({ kind }) => kind);
  if (steps.some((kind, index) => kind === "result" && steps[index - 1] !== "input"))
    throw new Mismatch("A result was posted twice, or without a round.");
  expectSame(
    "The number of rounds",
    [event.rounds, "the contract"],
    [steps.filter((kind) => kind === "input").length, "its logs"],
  );
  expectSame(
    "Whether the last round is posted",
    [event.posted, "the contract"],
    [steps.at(-1) === "result", "its logs"],
  );
}

export const ALTERED: Problem = {
  code: "altered",
  advice: "This copy of the record is not the one that was published. Get it from another source.",
};

/**
 * The logs hash to the digest that the book holds, so none is left out, added, altered or out of order. `isAltered`
 * passes over that digest, to find what was altered.
 */
export function checkEntries(evidence: BookEvidence, isAltered = false): Finding<Document[]> {
  const { event, book, skipped } = evidence;
  if (skipped && (event.entries !== event.rounds || event.posted))
    throw new Mismatch("The event has entries that are no rounds.");
  const [before, count] = skipped ? [skipped.rounds, evidence.words.length] : [0, event.entries];
  const entries = entriesIn(evidence.logs, book, event.id);
  if (entries.length < count)
    throw new Missing(
      `The logs of ${count - entries.length} of the event's ${count} entries are missing.`,
      MISSING_LOGS,
    );
  let digest = firstDigest(evidence.chainId, book, event);
  if (skipped && before > 0) digest = skipped.digest;
  if (skipped) expectSame("The event's first digest", [skipped.digest, "the contract"], [digest, "its registration"]);
  for (const [index, { position, kind, parts, data }] of entries.entries()) {
    expectSame("An entry's position", [position, "its log"], [before + index + 1, "the order of the logs"]);
    digest = nextDigest(digest, kind, parts, data);
  }
  expectSame("The number of entries", [count, "the contract"], [entries.length, "its logs"]);
  if (digest !== evidence.digest && !isAltered)
    throw new Mismatch(`The event's digest is ${evidence.digest} by the contract and ${digest} by its logs.`, ALTERED);
  const documents = entries.flatMap((_, index) => documentAt(entries, index) ?? []);
  if (!skipped) checkOrder(documents, evidence);
  // The entry before an excerpt is not at hand, so its first link is taken as it stands.
  expectLinked(entries, before === 0 ? 0 : entries[0]?.previousIn);
  const last = entries.at(-1);
  if (last?.position === event.entries)
    expectSame("The last entry's block", [event.writtenIn, "the contract"], [last.log.blockNumber, "its log"]);
  const what = skipped ? `Entries ${before + 1} to ${before + count}` : `The registration and all ${count} entries`;
  return { detail: `${what} hash to the digest in the contract.`, value: documents };
}
