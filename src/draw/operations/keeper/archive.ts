import { existsSync } from "node:fs";
import path from "node:path";
import type { CreationHint, CreationOption } from "../../../chain/creation/find.js";
import { expectCanonical, ReorgError } from "../../../chain/evidence/reading.js";
import type { Block } from "../../../chain/rpc.js";
import { UnavailableError } from "../../../core/errors.js";
import { formatEvidenceOf } from "../../../core/evidence/file.js";
import type { Query } from "../../../core/protocol.js";
import { writeWhole } from "../../../files/write.js";
import type { TrustedOracle } from "../../../randomness/checks/schema.js";
import type { DayProtocol } from "../../checks/protocol.js";
import type { Deployment } from "../../contracts.js";
import { Grave } from "./duties.js";
import type { Log } from "./log.js";

/** How a deployment's days are verified. */
export interface Verifier {
  protocol: DayProtocol;
  /** The address to ask for, and what the game's checks need. */
  query: Query;
}

/** How many days back a late word is still drawn, a game still settled, and a missing file still made. */
export const LOOK_BACK_DAYS = 100n;

/** The folder of evidence files. A day is done with once it has one, so losing the folder costs only the verifying. */
export class Archive {
  /** The block that each day was verified at in this run, in the order of verifying. */
  private readonly verifiedAt = new Map<bigint, Pick<Block, "number" | "hash">>();
  /** Days whose file may be of a chain that no longer is. */
  private readonly doubted = new Set<bigint>();
  /** Those of the latest file. The node may since have pruned the state in which they were found. */
  private creations: readonly CreationHint[] = [];

  constructor(
    private readonly deployment: Deployment,
    private readonly origin: { chainId: number; firstDay: bigint },
    private readonly options: Verifier &
      CreationOption & {
        evidenceFolder: string;
        trustedOracle?: TrustedOracle;
        log: Log;
      },
  ) {}

  private pathOf(day: bigint, ending = "json"): string {
    const name = `${this.origin.chainId}-${this.deployment.addresses.stadium}-day-${day}.${ending}`;
    return path.join(this.options.evidenceFolder, name);
  }

  /** The days up to `lastLocked` that are not done with, the latest first. */
  async backlog(lastLocked: bigint | null): Promise<bigint[]> {
    await this.noticeReorganisation();
    if (lastLocked === null) return [];
    // The chain may have reorganised while no keeper watched.
    if (!this.verifiedAt.has(lastLocked)) this.doubted.add(lastLocked);
    for (const days of [this.verifiedAt, this.doubted])
      for (const day of days.keys()) if (day <= lastLocked - LOOK_BACK_DAYS) days.delete(day);

    const days: bigint[] = [];
    for (let day = lastLocked; day >= this.origin.firstDay && day > lastLocked - LOOK_BACK_DAYS; day--)
      if (this.doubted.has(day) || !existsSync(this.pathOf(day))) days.push(day);
    return days;
  }

  /** Verifies a complete day, and writes its file. */
  async record(day: bigint): Promise<void> {
    const { trustedOracle, protocol, log } = this.options;
    const query = {
      ...this.options.query,
      day,
      trustedOracle,
      creations: [...this.creations, ...(this.options.creations ?? [])],
      forFile: true,
      retries: 2,
    };
    const { report, evidence } = await protocol.verify(this.deployment.rpc, query);
    if (evidence === null || report.verdict === "incomplete") throw new UnavailableError(report.reason ?? "");

    if (report.verdict === "mismatch") {
      const file = this.pathOf(day, "mismatch.json");
      await writeWhole(file, formatEvidenceOf(protocol, evidence));
      log({ level: "error", event: "mismatch", day, file, detail: report.reason ?? "" });
      throw new Grave(`MISMATCH: ${report.reason ?? ""}`);
    }
    const file = this.pathOf(day);
    await writeWhole(file, formatEvidenceOf(protocol, evidence));
    this.creations = evidence.creations ?? [];
    this.doubted.delete(day);
    this.verifiedAt.delete(day);
    this.verifiedAt.set(day, evidence.block);
    log({ level: "info", event: "verified", day, file, detail: report.scope });
  }

  /** While the block that was verified last stands, so do all before it. */
  private async noticeReorganisation(): Promise<void> {
    for (const [day, block] of [...this.verifiedAt].reverse()) {
      try {
        await expectCanonical(this.deployment.rpc, block);
        return;
      } catch (error) {
        if (!(error instanceof ReorgError)) throw error;
        this.verifiedAt.delete(day);
        this.doubted.add(day);
        this.options.log({ level: "warn", event: "reorganised", day });
      }
    }
  }
}
