// Collects a stretch of tape from its service, and its anchors from a node.
import { compareBook } from "../../book/checks/against-state.js";
import { collectBook } from "../../book/checks/collect.js";
import { entriesIn } from "../../book/checks/entries.js";
import { subjectOfBook } from "../../book/checks/protocol.js";
import type { BookEvidence, Excerpt } from "../../book/checks/schema.js";
import { BlockLogs } from "../../chain/evidence/block-logs.js";
import type { SeenOnChain } from "../../chain/evidence/origin.js";
import { fromNode, reportOfFailure } from "../../chain/evidence/reading.js";
import type { RetryOptions } from "../../chain/retry.js";
import { type Provider, toRpc } from "../../chain/provider.js";
import { type Block, getChainId, type Rpc } from "../../chain/rpc.js";
import { UNDER_WAY } from "../../core/checks.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { sealed, type Sealed } from "../../core/evidence/envelope.js";
import { type CheckOptions, type Protocol, reportOn, type Verified } from "../../core/protocol.js";
import type { AnchorPlace } from "../rules/operations.js";
import { decodeAnchor } from "../rules/tape.js";
import { loadPolicyEngine } from "../rules/teams/load.js";
import type { PolicyEngine } from "../rules/teams/policy.js";
import { examineTape, withUnreadTape } from "./check.js";
import { BROKEN_TAPE, lastRoundOf } from "./chunk.js";
import { tapeEnvelope, type TapeEvidence } from "./schema.js";
import { expectNoSecondTape } from "./second-tape.js";
import type { TapeIndex, TapeSource } from "./source.js";
import { chunkIfReadable, DEFAULT_CHUNKS, DEFAULT_TAPE_LENGTH, Stretch } from "./stretch.js";

declare module "../../core/protocol.js" {
  interface Query extends Pick<TapeQuery, "chunks" | "wasmUrl"> {
    service?: TapeSource;
  }
}

/** Which part of a tape to verify, and against which node. */
export interface TapeQuery extends CheckOptions, RetryOptions {
  /** Without a node, the tape is replayed and the verdict is `incomplete`. */
  rpc?: Provider;
  /** Left out: those in which a receipt's ticket waits, else the latest that fit. It is extended to the next anchor. */
  chunks?: readonly [first: number, last: number];
  /** In a browser: where wasmoon's glue.wasm is served. */
  wasmUrl?: string;
}

/** Loads Lua if the evidence is of a tape that may need it. */
export async function engineFor(
  evidence: Sealed & { chunks?: readonly string[] },
  wasmUrl?: string,
): Promise<PolicyEngine | undefined> {
  const isScripted = evidence.chunks?.some((text) => text.includes('"system":"teams"'));
  return isScripted ? loadPolicyEngine({ wasmUrl }) : undefined;
}

async function readStretch(source: TapeSource, { first, last }: TapeIndex, query: TapeQuery): Promise<Stretch> {
  if (last === 0)
    throw new UnavailableError("The service has not published a chunk yet.", {
      ...UNDER_WAY,
      hint: "Try again in a minute.",
    });
  const ofReceipt = query.receipt && Math.min(query.receipt.chunk, last);
  const range = query.chunks ?? (ofReceipt ? ([ofReceipt, ofReceipt] as const) : undefined);
  if (range && range[0] > last) throw new UnavailableError(`The latest chunk that is published is ${last}.`, UNDER_WAY);
  const stretch = new Stretch(source, Math.min(range?.[1] ?? last, last), query.onProgress);
  await (range
    ? stretch.growBackTo(range[0])
    : stretch.growBackTo(Math.max(first, last - DEFAULT_CHUNKS + 1), DEFAULT_TAPE_LENGTH));
  if (query.receipt && query.chunks === undefined) await stretch.follow(query.receipt);
  return stretch;
}

/** From the word that the stretch starts with, to the anchor after its last word. Undefined if a chunk is unreadable. */
function roundsOf(texts: readonly string[], isLatest: boolean): [number, number] | undefined {
  const [first, last] = [chunkIfReadable(texts[0]), chunkIfReadable(texts.at(-1))];
  if (first === undefined || last === undefined) return undefined;
  // After the latest chunk there should be no further anchor. One would show that chunks are withheld.
  return [Math.max(first.start.state.round, 1), lastRoundOf(last) + (isLatest ? 2 : 1)];
}

async function judged(chunks: string[], anchors: Excerpt | null, query: TapeQuery): Promise<Verified<TapeEvidence>> {
  const evidence = sealed(tapeEnvelope, { anchors, chunks });
  const engine = query.engine ?? (await engineFor(evidence, query.wasmUrl));
  return { report: reportOn(tapeProtocol, evidence, "chain", { ...query, engine }), evidence };
}

/**
 * A stretch could start from an invented state, so it is also replayed from the anchored chunk before it, as far as that
 * is kept and fits. Returns the chunks of that replay if it fails.
 */
async function faultyLeadIn(
  source: TapeSource,
  from: number,
  stretch: Stretch,
  query: TapeQuery,
): Promise<string[] | undefined> {
  const leadIn = new Stretch(source, stretch.first - 1, query.onProgress);
  await leadIn.growBackTo(Math.max(from, stretch.first - DEFAULT_CHUNKS), DEFAULT_TAPE_LENGTH);
  if (leadIn.texts.length === 0) return undefined;
  const { engine, wasmUrl } = query;
  const texts = [...leadIn.texts, ...stretch.texts.slice(0, 1)];
  return (await judged(texts, null, { engine, wasmUrl })).report.tape ? undefined : texts;
}

/** Only the tape named the book and the event, so their absence is no fault of the user's, and a node may lag. */
function asUnseen(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new UnavailableError(`The node does not show the tape's anchors, and may lag behind. ${error.message}`);
}

async function withAnchors(
  rpc: Rpc,
  block: Block,
  { source, index, stretch }: { source: TapeSource; index: TapeIndex; stretch: Stretch },
  { chainId, book, event }: AnchorPlace,
  query: TapeQuery,
): Promise<Verified<TapeEvidence> & { blockLogs?: BlockLogs }> {
  const found = await getChainId(rpc);
  if (found !== chainId)
    throw new InputError(`The tape is anchored on chain ${chainId}, and the node is on chain ${found}.`);
  const rounds = roundsOf(stretch.texts, query.chunks === undefined && query.receipt === undefined);
  if (rounds === undefined) return judged(stretch.texts, null, query);
  const collect = async (
    lastRound: number,
  ): Promise<Awaited<ReturnType<typeof collectBook>> & { anchored: number[] }> => {
    const { onProgress, creations } = query;
    const collected = await collectBook(rpc, block, {
      address: book,
      event,
      rounds: [rounds[0], lastRound],
      onProgress,
      creations,
    }).catch(asUnseen);
    const anchored = entriesIn(collected.evidence.logs, book, event).map(({ data }) => decodeAnchor(data)?.chunk ?? 0);
    return { ...collected, anchored };
  };
  const next = await collect(rounds[1]);
  // Chunks that were sealed while an anchor's word was on its way are covered only by the anchor after it.
  const isShort = (next.anchored.at(-1) ?? 0) < stretch.last && next.evidence.event.rounds > rounds[1];
  const { evidence, blockLogs, anchored } = isShort ? await collect(rounds[1] + 1) : next;
  await stretch.growOnTo(anchored.at(-1) ?? 0);
  // Chunks from before the tape had an anchor were looked up by the index, which anybody who serves them can write.
  const named = stretch.place ?? { chainId, book, event };
  if (named.chainId !== chainId || named.book !== book || named.event !== event)
    throw new UnavailableError("The service's index names other anchors than its tape does.", BROKEN_TAPE);
  const before = anchored.findLast((chunk) => chunk < stretch.first) ?? 1;
  const faulty = await faultyLeadIn(source, Math.max(before, index.first, 1), stretch, query);
  return { ...(await judged(faulty ?? stretch.texts, evidence as Excerpt, query)), blockLogs };
}

async function readAndJudge(source: TapeSource, query: TapeQuery): Promise<Verified<TapeEvidence>> {
  const index = await source.index();
  const stretch = await readStretch(source, index, query);
  const anchor = stretch.place ?? index.anchor;
  if (anchor === null || query.rpc === undefined) return await judged(stretch.texts, null, query);
  return await fromNode(toRpc(query.rpc), { ...query, address: anchor.book }, (rpc, block) =>
    withAnchors(rpc, block, { source, index, stretch }, anchor, query),
  );
}

/** Replays a queue's tape, and holds it against its anchors. A service or a node that fails gives `incomplete`. */
export async function verifyTape(source: TapeSource, query: TapeQuery = {}): Promise<Verified<TapeEvidence>> {
  const { report, evidence } = await readAndJudge(source, query).catch((error: unknown) => ({
    report: reportOfFailure(error, "chain", ""),
    evidence: null,
  }));
  return { report: withUnreadTape(report, query), evidence };
}

export const tapeProtocol: Protocol<TapeEvidence, SeenOnChain<BookEvidence>> = {
  ...tapeEnvelope,
  detect: ({ service }) => service !== undefined,
  verify: (rpc, query) => verifyTape(query.service as TapeSource, { ...query, rpc }),
  compare: async (node, { anchors }, options) =>
    anchors ? compareBook(node, anchors, options, expectNoSecondTape) : undefined,
  check: examineTape,
  subjectOf: ({ anchors }) =>
    anchors ? subjectOfBook(anchors) : { contract: "tape", addresses: ["of a queue"], subject: "a tape" },
};
