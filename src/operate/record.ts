// The note that lets a later command find a deployment: one small file for each chain.
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { InputError } from "../errors.js";
import { readLimited } from "../files/bytes.js";
import { writeWhole } from "../files/write.js";

const RECORD_VERSION = 1;
const MAX_RECORD_BYTES = 256 * 2 ** 20;

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  chainId: z.number(),
  stadium: z.string(),
  /** Stadiums that this file named before, so that deploying again loses no address. */
  earlier: z.array(z.string()),
  /** Players and the names to show beside them, from the roster files that were enrolled. */
  labels: z.array(z.tuple([z.string(), z.string()])),
});

export type DeploymentRecord = Omit<z.infer<typeof recordSchema>, "version">;

export async function readRecord(path: string): Promise<DeploymentRecord | undefined> {
  if (!existsSync(path)) return undefined;
  const json = new TextDecoder().decode(await readLimited(path, MAX_RECORD_BYTES));
  try {
    return recordSchema.parse(JSON.parse(json));
  } catch {
    throw new InputError(`${path} is damaged, or from a newer drawproof. Mend it, or move it away and give --address.`);
  }
}

export async function writeRecord(path: string, record: DeploymentRecord): Promise<void> {
  await writeWhole(path, `${JSON.stringify({ version: RECORD_VERSION, ...record })}\n`);
}
