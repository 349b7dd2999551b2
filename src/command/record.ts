// The notes that let a later command find a deployment: small files, for each chain.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import * as z from "zod/mini";
import { addressField } from "../chain/address.js";
import { nameOfChain } from "../chain/networks.js";
import { getChainId } from "../chain/rpc.js";
import { InputError, UnknownVersionError } from "../core/errors.js";
import { jsonIfAny } from "../core/json.js";
import { readLimited } from "../files/bytes.js";
import { toJson } from "../files/json.js";
import { writeWhole } from "../files/write.js";
import { type Context, recordsFolder } from "./context.js";

/** Version 1 has no `creations`. */
const RECORD_VERSION = 2;
const MAX_RECORD_BYTES = 256 * 2 ** 20;

const headSchema = z.object({ version: z.int().check(z.positive()), chainId: z.optional(z.number()) });

/** What the record of every feature has. */
export const recordSchema = z.object({
  version: z.literal([1, RECORD_VERSION]),
  /** How each contract came to its address, those of earlier deployments too. */
  creations: z.optional(
    z.array(z.object({ address: addressField, transactionHash: z.string(), blockNumber: z.number() })),
  ),
});

/** Where this chain's record of a kind is, for the command and the tasks alike. */
export async function pathOfRecord(context: Context, kind: string): Promise<string> {
  return path.join(recordsFolder(context), `${kind}-${await getChainId(context.rpc)}.json`);
}

/** Ends the message that this chain has no record of a kind, since the wrong node is the likeliest cause. */
export async function recordsElsewhere(context: Context, kind: string): Promise<string> {
  const names = await readdir(recordsFolder(context)).catch(() => []);
  const chainIds = names
    .flatMap((name) => new RegExp(`^${kind}-(\\d+)\\.json$`).exec(name)?.slice(1) ?? [])
    .map(Number);
  if (chainIds.length === 0) return "";
  return ` The node is on ${nameOfChain(await getChainId(context.rpc))}, and the folder knows ${chainIds.map(nameOfChain).join(", ")}.`;
}

/** With `chainId`, a record that says that it is another chain's is refused. */
export async function readRecordAs<Content>(
  schema: z.ZodMiniType<Content>,
  file: string,
  chainId?: number,
): Promise<Content | undefined> {
  if (!existsSync(file)) return undefined;
  const value = jsonIfAny(new TextDecoder().decode(await readLimited(file, MAX_RECORD_BYTES)));
  const head = headSchema.safeParse(value).data;
  if ((head?.version ?? 0) > RECORD_VERSION) throw new UnknownVersionError(`${file} is from a newer drawproof.`);
  if (chainId !== undefined && head?.chainId !== undefined && head.chainId !== chainId)
    throw new InputError(
      `${file} records a deployment on ${nameOfChain(head.chainId)}, and the node is on ${nameOfChain(chainId)}. Give the file its own name back, or move it away.`,
    );
  const { data } = schema.safeParse(value);
  if (data === undefined) throw new InputError(`${file} is damaged. Mend it, or move it away and give --address.`);
  return data;
}

export async function writeRecord(file: string, record: object): Promise<void> {
  await writeWhole(file, toJson({ ...record, version: RECORD_VERSION }));
}
