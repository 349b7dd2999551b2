// A commitment's file, which is also its evidence. docs/commitments.md describes each field.
import * as z from "zod/mini";
import { type Envelope, headFields } from "../core/evidence/envelope.js";
import { count } from "../core/evidence/fields.js";
import { MAX_ROUND, NETWORK_NAMES } from "../randomness/drand/rules/networks.js";

export const MAX_TITLE_BYTES = 128;

/** A lone surrogate has no UTF-8, so two such texts would have one hash. */
const text = z.string().check(z.refine((value) => !/\p{Cs}/u.test(value)));

export const roundFields = {
  network: z.enum(NETWORK_NAMES),
  round: z.int().check(z.positive(), z.lte(MAX_ROUND)),
};

export const signatureField = z.string().check(z.regex(/^[0-9a-f]{96}$/));

const schema = z
  .object({
    ...headFields("commitment", []),
    /** It follows from the five fields after it, and stands here for people. */
    fingerprint: z.string().check(z.regex(/^[0-9A-Z-]{34}$/)),
    title: text.check(z.maxLength(MAX_TITLE_BYTES)),
    draw: z.object({ name: z.string().check(z.regex(/^[a-z][a-z0-9-]{0,15}$/)), version: count }),
    ...roundFields,
    input: text,
    /** These two are null until it is finished. */
    signature: z.nullable(signatureField),
    result: z.nullable(z.string()),
  })
  .check(z.refine(({ signature, result }) => (signature === null) === (result === null), { path: ["result"] }));

/** A draw with no chain: its input and a round of drand and, once it is finished, that round's beacon and the result. */
export type CommitmentEvidence = z.infer<typeof schema>;

export const commitmentEnvelope: Envelope<CommitmentEvidence> = {
  kind: "commitment",
  earlierVersions: [],
  schema,
  inFileForm: (evidence) => evidence,
  damaged: {
    code: "damaged",
    advice: "Get the file from the organiser once more.",
    hint: "Get the file from the organiser once more.",
  },
};
