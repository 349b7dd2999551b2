import type { Rpc } from "../chain/rpc.js";
import { UnavailableError } from "../errors.js";
import { checkEvidence, type Report } from "./check.js";
import { collectEvidence, type DrawQuery } from "./collect.js";
import type { Evidence } from "./evidence.js";
import { Mismatch } from "./findings.js";

/** Verifies a day on chain. A node that fails gives the verdict `incomplete`, and no evidence. */
export async function verify(rpc: Rpc, query: DrawQuery): Promise<{ report: Report; evidence: Evidence | null }> {
  try {
    const evidence = await collectEvidence(rpc, query);
    return { report: checkEvidence(evidence, "chain"), evidence };
  } catch (error) {
    if (!(error instanceof UnavailableError || error instanceof Mismatch)) throw error;
    const verdict = error instanceof Mismatch ? "mismatch" : "incomplete";
    return {
      report: { verdict, reason: error.message, localOracle: false, notChecked: [], draws: [] },
      evidence: null,
    };
  }
}
