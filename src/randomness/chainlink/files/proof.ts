import * as z from "zod/mini";
import { FileProblem, inFile } from "../../../files/problem.js";
import { readText } from "../../../files/text.js";
import { looksLikeBeacon, MAX_PROOF_BYTES, parseProofJson } from "../../files/proof-json.js";
import type { VrfProof } from "../vrf/proof.js";

const uint256 = z.pipe(
  z.string().check(
    z.trim(),
    z.refine((text) => /^(\d{1,100}|0x[0-9a-f]{1,100})$/i.test(text) && BigInt(text) < 2n ** 256n),
  ),
  z.transform((text: string) => BigInt(text)),
);
const hex = (digits: number): z.ZodMiniString =>
  z.string().check(z.trim(), z.regex(new RegExp(`^0x[0-9a-f]{${digits}}$`, "i")));
const point = z.tuple([uint256, uint256]);

const schema = z.object({
  blockHash: hex(64),
  proof: z.object({
    pk: point,
    gamma: point,
    c: uint256,
    s: uint256,
    seed: uint256,
    uWitness: hex(40),
    cGammaWitness: point,
    sHashWitness: point,
    zInv: uint256,
  }),
  keyHash: z.optional(hex(64)),
  word: z.optional(uint256),
});

export interface ProofFile {
  blockHash: string;
  proof: VrfProof;
  /** What the file claims beside the proof, if anything. */
  keyHash?: string;
  word?: bigint;
}

/** From what `parseProofJson` gives. */
export function proofIn(value: unknown): ProofFile {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  if (looksLikeBeacon(value))
    throw new FileProblem(
      "this is a beacon of drand, whose words need no rescue. Give it to `advance` or `pair`, with --beacon.",
    );
  const field = parsed.error.issues[0]?.path.join(".") || "blockHash";
  throw new FileProblem(
    `${field} is missing or malformed. Numbers are whole and below 2^256, and hashes and addresses are 0x hex.`,
  );
}

export async function readProof(path: string): Promise<ProofFile> {
  const json = await readText(path, MAX_PROOF_BYTES);
  return inFile(path, () => proofIn(parseProofJson(json)));
}
