import * as z from "zod/mini";
import type { BlockLogs } from "../../../chain/evidence/block-logs.js";
import { ReorgError } from "../../../chain/evidence/reading.js";
import type { Log } from "../../../chain/logs.js";
import { isDown } from "../../../chain/retry.js";
import { askFor, getBlock, hex, type Rpc, toQuantity } from "../../../chain/rpc.js";
import { UnavailableError } from "../../../core/errors.js";
import { hexWords, readWords } from "../../../core/words.js";
import { decodeEvent, type WordLogs } from "../../checks/logs.js";
import { provesRequest } from "../vrf/check.js";
import { type Answer, proofFromJson, type ProofJson } from "./schema.js";

const transactionShape = z.object({ hash: hex, to: z.optional(z.nullable(hex)), input: hex });
type Transaction = z.infer<typeof transactionShape>;

// A proof is 13 fields side by side in every encoding, and the seventh is the request's pre-seed.
const PROOF_FIELDS = 13;
const SEED_FIELD = 6;

/** Of the coordinator's `fulfillRandomWords`. */
const FULFILL_SELECTOR = "0x301f42e9";

/**
 * Whatever looks like a proof for this pre-seed: in a direct call, a batch, or a wrapper that passes it on as it is.
 * Anyone can write such bytes, so only the size of a transaction limits them: a lower limit could hide the real one.
 */
export function proofsIn(input: string, preSeed: bigint): ProofJson[] {
  const seed = hexWords([preSeed]);
  const proofs: ProofJson[] = [];
  for (let at = input.indexOf(seed, 2 + 64 * SEED_FIELD); at !== -1; at = input.indexOf(seed, at + 1)) {
    const start = at - 64 * SEED_FIELD;
    const fields = readWords(`0x${input.slice(start, start + 64 * PROOF_FIELDS)}`);
    if (fields.length < PROOF_FIELDS) break;
    // The coordinator refuses an address with more than its 160 bits.
    if ((fields[7] ?? 0n) >> 160n !== 0n) continue;
    const number = (index: number): string => String(fields[index]);
    const point = (index: number): [string, string] => [number(index), number(index + 1)];
    proofs.push({
      pk: point(0),
      gamma: point(2),
      c: number(4),
      s: number(5),
      seed: number(SEED_FIELD),
      uWitness: `0x${hexWords(fields.slice(7, 8)).slice(24)}`,
      cGammaWitness: point(8),
      sHashWitness: point(10),
      zInv: number(12),
    });
  }
  return proofs;
}

/** Nodes drop old transactions from their index long before they drop the blocks. */
async function getTransaction(rpc: Rpc, { transactionHash, blockNumber }: Log): Promise<Transaction | undefined> {
  const indexed = await askFor(z.nullable(transactionShape), rpc, "eth_getTransactionByHash", transactionHash).catch(
    () => null,
  );
  if (indexed?.hash === transactionHash) return indexed;
  // The block's other transactions may be of any kind that the chain has.
  const shape = z.object({ transactions: z.array(z.catch(z.optional(transactionShape), undefined)) });
  const { transactions } = await askFor(shape, rpc, "eth_getBlockByNumber", toQuantity(blockNumber), true);
  return transactions.find((transaction) => transaction?.hash === transactionHash);
}

/** The coordinator lets no call in while it answers, so a transaction that calls it to answer has no other proof. */
function firstArgumentOfAnswer({ to, input }: Transaction, coordinator: string): string | undefined {
  const isDirect = to === coordinator && input.startsWith(FULFILL_SELECTOR);
  return isDirect
    ? `0x${input.slice(FULFILL_SELECTOR.length, FULFILL_SELECTOR.length + 64 * PROOF_FIELDS)}`
    : undefined;
}

/** The proof from the answering transaction, with the block hash that it is over. Null if either cannot be had. */
export async function collectAnswer(rpc: Rpc, blockLogs: BlockLogs, logs: WordLogs): Promise<Answer> {
  const [request] = logs.requests;
  if (request === undefined) return null;
  const [[taken], [fulfilled]] = [
    logs.findFor(request.id, "RandomWordsRequested"),
    logs.findFor(request.id, "RandomWordsFulfilled"),
  ];
  if (taken === undefined || fulfilled === undefined) return null;

  let transaction: Transaction | undefined, blockHash: string;
  try {
    [transaction, blockHash] = [await getTransaction(rpc, fulfilled), (await getBlock(rpc, taken.blockNumber)).hash];
  } catch (error) {
    if (error instanceof UnavailableError && !isDown(error)) return null;
    throw error;
  }
  if (transaction === undefined) return null;
  if (!blockLogs.hashes.has(blockHash)) throw new ReorgError();

  const preSeed = decodeEvent("RandomWordsRequested", taken).preSeed as bigint;
  const isValid = (proof: ProofJson): boolean => provesRequest(proofFromJson(proof), blockHash, request.id);
  const [direct] = proofsIn(firstArgumentOfAnswer(transaction, logs.coordinator) ?? "0x", preSeed);
  if (direct) return { blockHash, proof: direct, ...(!isValid(direct) && { taken: true }) };
  return { blockHash, proof: proofsIn(transaction.input, preSeed).find(isValid) ?? null };
}
