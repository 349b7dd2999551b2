import * as z from "zod/mini";
import { getChainId } from "../../chain/rpc.js";
import type { Context } from "../../command/context.js";
import { pathOfRecord, readRecordAs, recordSchema } from "../../command/record.js";

const labels = z.array(z.tuple([z.string(), z.string()]));

const schema = z.extend(recordSchema, {
  chainId: z.number(),
  stadium: z.string(),
  arena: z.optional(z.string()),
  /** Stadiums that this file named before, so that deploying again loses no address. */
  earlier: z.array(z.string()),
  /** Players and the names to show beside them, from the roster files that were enrolled. */
  labels,
  /** Those of the earlier Stadiums, by address, for a successor to take over. */
  earlierLabels: z.optional(z.record(z.string(), labels)),
});

export type DeploymentRecord = Omit<z.infer<typeof schema>, "version">;

export function recordPath(context: Context): Promise<string> {
  return pathOfRecord(context, "chain");
}

export function readRecord(path: string, chainId?: number): Promise<DeploymentRecord | undefined> {
  return readRecordAs(schema, path, chainId);
}

/** That of the node's chain. */
export async function recordIfAny(context: Context): Promise<DeploymentRecord | undefined> {
  return readRecord(await recordPath(context), await getChainId(context.rpc));
}
