// Whose tokens are in a day, by the node's word. It is fetched only for one who looks for an owner.
import { counted } from "../../../src/core/counts.js";
import { DrawproofError } from "../../../src/core/errors.js";
import type { Evidence } from "../../../src/draw/checks/schema.js";
import { createReader } from "../../../src/draw/reader/reader.js";

/** Somebody is waiting, and can try again. */
const PATIENCE = { timeoutMs: 7_000, retries: 1 };

export async function readHoldings(
  node: string,
  { stadium, chainId, day }: Evidence,
  owner: string,
): Promise<{ ids: bigint[]; gap: string | undefined }> {
  try {
    const found = await createReader(node, { address: stadium, chainId, ...PATIENCE }).matchesOf(owner, {
      day: BigInt(day),
    });
    const [placements, unknown] = found.status === "drawn" ? [found.matches, []] : [found.known, found.unknown];
    const gap = `The node cannot tell who owns ${counted(unknown.length, "player")}. If one is yours, give its id.`;
    return { ids: placements.map(({ player }) => player.id), gap: unknown.length > 0 ? gap : undefined };
  } catch (error) {
    if (!(error instanceof DrawproofError)) throw error;
    return { ids: [], gap: `The node did not say who owns each token, so give a token's id. ${error.sentence}` };
  }
}
