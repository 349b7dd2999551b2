// The evidence of a stretch of a queue's tape. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { excerptSchema } from "../../book/checks/schema.js";
import { withRuns } from "../../chain/evidence/log-runs.js";
import { boundedList } from "../../core/bounded-list.js";
import { type Envelope, headFields } from "../../core/evidence/envelope.js";

export const MAX_CHUNKS = 10_000;

const tapeEvidenceSchema = z.object({
  ...headFields("tape", [3]),
  /** Null if the tape has none, or no node was asked. */
  anchors: z.nullable(excerptSchema),
  /** Each as it was published, since its hash is of those very bytes. */
  chunks: boundedList(z.string(), MAX_CHUNKS).check(z.minLength(1)),
});

/** All that the verdict on a stretch of tape rests on. */
export type TapeEvidence = z.infer<typeof tapeEvidenceSchema>;

export const tapeEnvelope: Envelope<TapeEvidence> = {
  kind: "tape",
  earlierVersions: [3],
  schema: tapeEvidenceSchema,
  inFileForm: (evidence) => ({ ...evidence, anchors: evidence.anchors && withRuns(evidence.anchors) }),
};
