import * as z from "zod/mini";
import { eventProtocol } from "../../book/checks/protocol.js";
import type { EventEvidence } from "../../book/checks/schema.js";
import { EVIDENCE_VERSION } from "../../core/evidence/envelope.js";
import { readEvidenceOf } from "../../core/evidence/file.js";
import { jsonIfAny } from "../../core/json.js";
import { reportOn } from "../../core/protocol.js";
import type { Report } from "../../core/report.js";
import "../../randomness/drand/checks/with-curve.js";
import { SWISS_FORMAT } from "../rules/record.js";
import { swissRules } from "../rules/versions.js";
import { SWISS_ON_BOOK } from "./check.js";

/** For the commands that take only Swiss events. */
export const swissProtocol = eventProtocol(() => SWISS_ON_BOOK);

const headSchema = z.object({ version: z.number(), kind: z.optional(z.string()) });

/** The report on an evidence file. Undefined if the file is of something else than an event. */
export function readSwissEvidence(json: string): Report | undefined {
  const head = headSchema.safeParse(jsonIfAny(json)).data;
  const isOfEvent = head?.kind === swissProtocol.kind || swissProtocol.earlierVersions.includes(head?.version ?? 0);
  if (head && head.version <= EVIDENCE_VERSION && !isOfEvent) return undefined;
  const report = reportOn(swissProtocol, readEvidenceOf([swissProtocol], json) as EventEvidence, "file", {});
  // Throws for the rules of a later release.
  if (report.event?.format === SWISS_FORMAT) swissRules(report.event.formatVersion);
  return report;
}
