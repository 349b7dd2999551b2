// The evidence of an event in a RoundBook. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { logsSchema, withRuns } from "../../chain/evidence/log-runs.js";
import { originFields } from "../../chain/evidence/origin.js";
import { boundedList } from "../../core/bounded-list.js";
import { type Envelope, headFields } from "../../core/evidence/envelope.js";
import { address, bytes, count, hash } from "../../core/evidence/fields.js";
import { loggedWordSchema, oracleFields } from "../../randomness/checks.js";

export const MAX_ENTRIES = 50_000;
export const MAX_OTHER_EVENTS = 100;

const eventStateSchema = z.object({
  id: count,
  organiser: address,
  title: bytes,
  format: z.string().check(z.regex(/^0x[0-9a-f]{32}$/)),
  formatVersion: count.check(z.lt(2 ** 16)),
  entries: count,
  rounds: count,
  posted: z.boolean(),
  registeredIn: count,
  writtenIn: count,
});

const bookFields = {
  ...originFields,
  book: address,
  ...oracleFields,
  code: bytes,
  event: eventStateSchema,
  digest: hash,
  words: boundedList(loggedWordSchema, MAX_ENTRIES),
  otherEvents: boundedList(eventStateSchema, MAX_OTHER_EVENTS),
  otherEventCount: count,
  logs: logsSchema,
};

const eventEvidenceSchema = z
  .object({
    ...headFields("event", [2]),
    ...bookFields,
  })
  .check(z.refine(({ words, event }) => words.length === event.rounds, { path: ["words"] }));

/** Some of the rounds of an event in which every entry is a round. `digest` is then that of the last of them. */
export const excerptSchema = z.object({ ...bookFields, skipped: z.object({ rounds: count, digest: hash }) });

/** All that the verdict on an event in a RoundBook rests on. */
export type EventEvidence = z.infer<typeof eventEvidenceSchema>;
export type Excerpt = z.infer<typeof excerptSchema>;
export type BookEvidence = Omit<Excerpt, "skipped"> & Partial<Pick<Excerpt, "skipped">>;

export const eventEnvelope: Envelope<EventEvidence> = {
  kind: "event",
  earlierVersions: [2],
  schema: eventEvidenceSchema,
  inFileForm: withRuns,
};
