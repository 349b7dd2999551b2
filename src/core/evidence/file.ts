import * as z from "zod/mini";
import { InputError, type Problem, UnknownVersionError } from "../errors.js";
import { type Envelope, EVIDENCE_FORMAT, EVIDENCE_VERSION, type Sealed } from "./envelope.js";

/** A venue of 100,000 at the level trace takes about 50 MB. A string in V8 holds little more than this. */
export const MAX_EVIDENCE_BYTES = 480 * 2 ** 20;

export const DAMAGED: Problem = {
  code: "damaged",
  advice: "Get another copy of the file, or check with a node.",
  hint: "Export it again, or find another copy.",
};

const headSchema = z.object({ format: z.literal(EVIDENCE_FORMAT), version: z.number(), kind: z.optional(z.string()) });

function notEvidence(): InputError {
  const problem = {
    code: "not-evidence",
    advice: "Ask the studio or the organiser for one.",
    hint: "Make one with `drawproof export`.",
  };
  return new InputError("This is not a drawproof evidence file.", problem);
}

function damagedAt(path: readonly PropertyKey[], problem = DAMAGED): InputError {
  return new InputError(`The evidence file is damaged at ${path.join(".")}.`, problem);
}

function parseJson(json: string): unknown {
  // Parsing half a gigabyte of something else would take a minute, and all the memory there is.
  if (!json.includes(`"${EVIDENCE_FORMAT}"`)) throw notEvidence();
  try {
    return JSON.parse(json.replace(/^\ufeff/, ""));
  } catch {
    throw new InputError("The evidence file is not whole JSON. It may have been cut short: save it again.");
  }
}

/** The one that evidence says that it needs. */
export function findKind<Kind extends Envelope>(kinds: readonly Kind[], head: Pick<Sealed, "version" | "kind">): Kind {
  const { version, kind } = head;
  if (version > EVIDENCE_VERSION) throw new UnknownVersionError(`The evidence file is of version ${version}.`);
  const isCurrent = version === EVIDENCE_VERSION;
  const found = kinds.find((each) => (isCurrent ? each.kind === kind : each.earlierVersions.includes(version)));
  if (found !== undefined) return found;
  if (!isCurrent || kind === undefined) throw damagedAt([isCurrent ? "kind" : "version"]);
  throw new UnknownVersionError(`The evidence file is of the kind ${JSON.stringify(kind.slice(0, 40))}.`);
}

export function readEvidenceOf(kinds: readonly Envelope[], json: string): Sealed {
  const value = parseJson(json);
  const head = headSchema.safeParse(value).data;
  if (head === undefined) throw notEvidence();
  const { schema, damaged } = findKind(kinds, head);
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw damagedAt(parsed.error.issues[0]?.path ?? [], damaged);
  return parsed.data;
}

export function formatEvidenceOf<Evidence extends Sealed>(envelope: Envelope<Evidence>, evidence: Evidence): string {
  try {
    const json = `${JSON.stringify(envelope.inFileForm(evidence))}\n`;
    if (json.length <= MAX_EVIDENCE_BYTES) return json;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InputError("The evidence is over the limit of 480 MiB a file.", {
    code: "too-large",
    advice: "Save a part of it at a time, or verify it without saving it.",
    hint: "Export a part at a time, with --venue or --chunks, or verify it without saving it.",
  });
}
