// Whether a new check could find anything new, for two or three small requests.
import { getFinalizedBlock } from "../../src/chain/evidence/reading.js";
import { getLogs } from "../../src/chain/logs.js";
import { getBlock, type Rpc } from "../../src/chain/rpc.js";

/** How far a check has read. */
export interface Mark {
  addresses: string[];
  block: number;
  /** A block at which the result will be final, if it is not yet. */
  finalBy: number | null;
}

/** Whatever changes a result leaves a log. If there is none, the mark moves on, so the range stays short. */
export async function hasNewsOnChain(node: Rpc, mark: Mark): Promise<boolean> {
  const { number: latest } = await getBlock(node);
  if (latest > mark.block && (await getLogs(node, mark, mark.block + 1, latest)).length > 0) return true;
  mark.block = Math.max(mark.block, latest);
  return mark.finalBy !== null && ((await getFinalizedBlock(node)) ?? -1) >= mark.finalBy;
}
