import { isError } from "ethers";
import { Mismatch } from "../../core/checks.js";
import { InputError, UnavailableError, UnknownVersionError } from "../../core/errors.js";
import type { Verified } from "../../core/protocol.js";
import { type EvidenceSource, type Report, unreadReport } from "../../core/report.js";
import { isDown, isPruned, type RetryOptions, withRetries } from "../retry.js";
import { ContractError } from "../reverts.js";
import { type Block, getBlock, type Rpc } from "../rpc.js";

/** State from one fork and logs from another would look like a cheat. */
export class ReorgError extends UnavailableError {
  constructor() {
    super("The chain kept reorganising while it was being read.", {
      code: "reorganising",
      advice: "Try again in a few minutes.",
      hint: "Try again in a few minutes.",
    });
  }
}

const ATTEMPTS = 3;

/** Null on a chain that has no such notion. */
export async function getFinalizedBlock(rpc: Rpc): Promise<number | null> {
  return (await getBlock(rpc, "finalized").catch(() => null))?.number ?? null;
}

export async function expectCanonical(rpc: Rpc, { number, hash }: Pick<Block, "number" | "hash">): Promise<void> {
  const block = await getBlock(rpc, number).catch(async (error: unknown) => {
    if (!isDown(error) && (await getBlock(rpc)).number < number) return undefined;
    throw error;
  });
  if (block?.hash !== hash) throw new ReorgError();
}

/** A reorganisation may have caused the failure. A node that is down is not waited for again to find that out. */
async function causeOf(failure: unknown, rpc: Rpc, block: Block): Promise<unknown> {
  if (failure instanceof ReorgError || isDown(failure)) return failure;
  return expectCanonical(rpc, block).then(
    () => failure,
    (error: unknown) => error,
  );
}

/** Runs `read` on the latest block, and starts again if the chain leaves that block behind meanwhile. */
export async function atOneBlock<Result>(rpc: Rpc, read: (block: Block) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const block = await getBlock(rpc);
    try {
      const result = await read(block).catch(async (failure: unknown) => {
        throw await causeOf(failure, rpc, block);
      });
      await expectCanonical(rpc, block);
      return result;
    } catch (error) {
      if (!(error instanceof ReorgError) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** ethers has a code for only some of the answers that it cannot decode. */
function isUndecodable(error: unknown): boolean {
  if (isError(error, "BAD_DATA") || isError(error, "BUFFER_OVERRUN")) return true;
  return error instanceof Error && /^(overflow \(|deferred error during ABI decoding)/.test(error.message);
}

/** A contract that is not ours may answer in any way. That proves nothing, and must not crash the verifier. */
export function unavailableOrThrow(error: unknown): UnavailableError {
  if (error instanceof ContractError || error instanceof Mismatch || isUndecodable(error))
    return new UnavailableError("The contract does not answer as a drawproof contract does, or the node is faulty.");
  if (isPruned(error))
    return new UnavailableError(`${(error as Error).message}.`, {
      code: "pruned",
      advice: "The node has thrown old data away. Use an archive node, or ask for an evidence file.",
      hint: "It has thrown old data away: use an archive node, or an evidence file with --rpc.",
    });
  if (error instanceof UnavailableError) return error;
  throw error;
}

/** The report for a failure of the source's, or for what a later release wrote. Any other error is thrown on. */
export function reportOfFailure(error: unknown, source: EvidenceSource, address: string): Report {
  const place = { source, chainId: null, address: address.toLowerCase(), block: null };
  return unreadReport(place, error instanceof UnknownVersionError ? error : unavailableOrThrow(error));
}

/** Runs `read` at one block of a node that is asked again where that may help. A node that fails gives `incomplete`. */
export async function fromNode<Evidence>(
  node: Rpc | undefined,
  query: RetryOptions & { address?: string },
  read: (rpc: Rpc, block: Block) => Promise<Verified<Evidence> & { blockLogs?: { expectCanonical(): Promise<void> } }>,
): Promise<Verified<Evidence>> {
  if (node === undefined) throw new InputError("Give the URL of a node.");
  const rpc = withRetries(node, query);
  try {
    return await atOneBlock(rpc, async (block) => {
      const { report, evidence, blockLogs } = await read(rpc, block);
      if (report.verdict === "mismatch") await blockLogs?.expectCanonical();
      return { report, evidence };
    });
  } catch (error) {
    return { report: reportOfFailure(error, "chain", query.address ?? ""), evidence: null };
  }
}
