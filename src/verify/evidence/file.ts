import * as z from "zod/mini";
import { InputError } from "../../errors.js";
import { toRuns } from "./log-runs.js";
import { type Evidence, EVIDENCE_FORMAT, EVIDENCE_VERSION, evidenceSchema } from "./schema.js";

/** A venue of 100,000 at the level trace takes about 50 MB. A string in V8 holds little more than this. */
export const MAX_EVIDENCE_BYTES = 480 * 2 ** 20;

const NOT_EVIDENCE = "This is not a drawproof evidence file. Make one with `drawproof export`.";

function parseJson(json: string): unknown {
  // Parsing half a gigabyte of something else would take a minute, and all the memory there is.
  if (!json.includes(`"${EVIDENCE_FORMAT}"`)) throw new InputError(NOT_EVIDENCE);
  try {
    return JSON.parse(json.replace(/^\ufeff/, ""));
  } catch {
    throw new InputError("The evidence file is not whole JSON. It may have been cut short: save it again.");
  }
}

function firstFault(value: unknown): PropertyKey[] | Evidence {
  const parsed = evidenceSchema.safeParse(value);
  if (!parsed.success) return parsed.error.issues[0]?.path ?? [];
  const { day, settings, draws } = parsed.data;
  for (const [index, { venue, state }] of draws.entries()) {
    if (venue <= (draws[index - 1]?.venue ?? -1)) return ["draws", index, "venue"];
    if (state.day !== day) return ["draws", index, "state", "day"];
    if (!settings.some(({ version }) => version === state.settingsVersion)) return ["settings"];
  }
  return parsed.data;
}

export function parseEvidence(json: string): Evidence {
  const value = parseJson(json);
  const head = z.object({ format: z.literal(EVIDENCE_FORMAT), version: z.number() }).safeParse(value);
  if (!head.success) throw new InputError(NOT_EVIDENCE);
  if (head.data.version > EVIDENCE_VERSION) {
    throw new InputError(`The evidence file is of version ${head.data.version}. Upgrade drawproof to read it.`);
  }
  const outcome = firstFault(value);
  if (!Array.isArray(outcome)) return outcome;
  throw new InputError(`The evidence file is damaged at ${outcome.join(".")}. Export it again, or find another copy.`);
}

export function inFileForm(evidence: Evidence): object {
  return { ...evidence, draws: evidence.draws.map((draw) => ({ ...draw, logs: toRuns(draw.logs) })) };
}

export function formatEvidence(evidence: Evidence): string {
  try {
    const json = `${JSON.stringify(inFileForm(evidence))}\n`;
    if (json.length <= MAX_EVIDENCE_BYTES) return json;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InputError(
    "The day's evidence is over the limit of 480 MiB a file. Export a venue at a time, with --venue.",
  );
}
