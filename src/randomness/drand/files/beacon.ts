import * as z from "zod/mini";
import { FileProblem, inFile } from "../../../files/problem.js";
import { readText } from "../../../files/text.js";
import { MAX_PROOF_BYTES, parseProofJson } from "../../files/proof-json.js";
import type { Beacon } from "../rules/beacon.js";
import { MAX_ROUND } from "../rules/networks.js";

const hex = z.pipe(
  z.string().check(z.trim(), z.regex(/^(?:0x)?(?:[0-9a-f]{2})+$/i)),
  z.transform((text: string) => text.toLowerCase().replace(/^0x/, "")),
);

const schema = z.object({
  round: z.pipe(
    z.string().check(
      z.trim(),
      z.refine((text) => /^\d{1,13}$/.test(text) && Number(text) <= MAX_ROUND),
    ),
    z.transform(Number),
  ),
  signature: hex,
  randomness: z.optional(hex),
});

/** `randomness` is what the file claims beside the beacon, if anything. */
export type BeaconFile = Beacon & { randomness?: string };

/** From what `parseProofJson` gives. */
export function beaconIn(value: unknown): BeaconFile {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join(".") || "round";
  throw new FileProblem(`${field} is missing or malformed. A beacon is {round, signature}: a whole number, and hex.`);
}

export async function readBeacon(path: string): Promise<BeaconFile> {
  const json = await readText(path, MAX_PROOF_BYTES);
  return inFile(path, () => beaconIn(parseProofJson(json, "beacon", "{round, signature}")));
}
