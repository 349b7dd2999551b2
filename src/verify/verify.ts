import { type RetryOptions, withRetries } from "../chain/retry.js";
import type { Rpc } from "../chain/rpc.js";
import { selectVenues } from "../chain/venues.js";
import { UnavailableError } from "../errors.js";
import { checkEvidence, type CheckOptions } from "./check.js";
import { collectDay, type DayOptions } from "./collect/day.js";
import { BlockLogs } from "./collect/logs.js";
import { asUnavailable, atOneBlock, expectCanonical, openReading, type Reading } from "./collect/reading.js";
import type { Evidence } from "./evidence/schema.js";
import { type Report, type Source, unreadReport } from "./report.js";

export interface DrawQuery extends CheckOptions, DayOptions, RetryOptions {
  /** The Stadium or its Matchmaker. */
  address: string;
  day: bigint;
  /** A number or a name. Left out: every venue. */
  venue?: string | number;
}

export interface Verification {
  report: Report;
  /** Null if the node failed. */
  evidence: Evidence | null;
}

/** The report for a failure of the node's. Any other error is thrown on. */
export function reportOfFailure(error: unknown, source: Source, address: string): Report {
  const cause = asUnavailable(error);
  if (!(cause instanceof UnavailableError)) throw cause;
  return unreadReport({ source, chainId: null, address: address.toLowerCase(), block: null }, cause.message);
}

export async function verifyDay(
  reading: Reading,
  query: Omit<DrawQuery, "address"> & { lookBack?: number },
): Promise<{ report: Report; evidence: Evidence }> {
  const blockLogs = new BlockLogs(reading);
  const evidence = await collectDay(
    reading,
    blockLogs,
    query.day,
    selectVenues(reading.deployment.venueNames, query.venue),
    query,
  );
  const report = checkEvidence(evidence, "chain", query);
  // Behind one URL, the node that gave the logs may be on another fork than the one that gave the state.
  if (report.verdict === "mismatch")
    for (const [hash, number] of blockLogs.hashes) await expectCanonical(reading.rpc, { number, hash });
  return { report, evidence };
}

/** Verifies a day on chain. A node that fails gives the verdict `incomplete`. */
export async function verify(node: Rpc, query: DrawQuery): Promise<Verification> {
  const rpc = withRetries(node, query);
  try {
    return await atOneBlock(rpc, async (block) =>
      verifyDay(await openReading(rpc, query.address, block, query.onProgress), query),
    );
  } catch (error) {
    return { report: reportOfFailure(error, "chain", query.address), evidence: null };
  }
}
