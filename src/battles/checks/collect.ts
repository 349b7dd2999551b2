// Reads a day's battles from a node. Every log is found from a block that the Arena names, so no range is searched.
import { asEvidence, type BlockLogs } from "../../chain/evidence/block-logs.js";
import { findContract } from "../../chain/evidence/code.js";
import { distinct, toTopic } from "../../chain/evidence/events.js";
import type { Log } from "../../chain/logs.js";
import { getCode } from "../../chain/rpc.js";
import { UnavailableError } from "../../core/errors.js";
import { packIntegers } from "../../core/packed.js";
import type { Reading } from "../../draw/checks/game.js";
import { checkVenueSize } from "../../draw/contracts.js";
import { collectWord, storedWord } from "../../randomness/checks/collect.js";
import { readBanksOf, readCells, readChunks, type StoredChunk, type WithArena } from "../contract.js";
import { FIRST_STATE_HASH } from "../rules/chunk.js";
import { keepsLockedTerms } from "./code.js";
import { type InputLog, inputsIn, logsAbout, wordLogsOfBattles } from "./logs.js";
import type { BattlesEvidence } from "./schema.js";
import { collectExit, collectInterim } from "./terms.js";

type Span = BattlesEvidence["spans"][number];

/** In chain order, from the latest back to the first, or to one whose log the node lacks. */
export async function collectInputs(
  { arena, addresses }: WithArena,
  blockLogs: BlockLogs,
  day: bigint,
  inputIn: number,
): Promise<InputLog[]> {
  const moveBytes = Number(await arena.moveBytes());
  if (moveBytes === 0) throw new UnavailableError("The Arena says that a move has no bytes, or the node is faulty.");
  const blocks: InputLog[][] = [];
  for (let block = inputIn; block !== 0;) {
    const inputs = inputsIn(await blockLogs.of(block), { arena: addresses.arena, day }, moveBytes);
    blocks.push(inputs);
    const before = inputs[0]?.previousIn ?? 0;
    block = before < block ? before : 0;
  }
  return blocks.reverse().flat();
}

async function hashAfter({ rpc }: WithArena, chunk: StoredChunk | undefined): Promise<string> {
  return chunk ? (await readCells(rpc, chunk)).stateHash : FIRST_STATE_HASH;
}

/** With `most`, as it stood after so many of the day's chunks. */
export async function readSpan(
  deployment: WithArena,
  day: bigint,
  venue: number,
  most = Infinity,
): Promise<[Span, StoredChunk[]]> {
  const found = await deployment.arena.chunksOf(day, venue);
  checkVenueSize(found.count);
  const [first, count] = [Number(found.first), Math.min(Number(found.count), most)];
  const chunks = await readChunks(deployment.arena, venue, first, count);
  const [before] = first > 1 && count > 0 ? await readChunks(deployment.arena, venue, first - 1, 1) : [];
  const hashes = {
    previousHash: await hashAfter(deployment, before),
    stateHash: await hashAfter(deployment, chunks.at(-1)),
  };
  return [
    { first: count === 0 ? 0 : first, chunks: count, ...hashes, settledIn: chunks.at(-1)?.settledIn ?? 0 },
    chunks,
  ];
}

/** Evidence without banks, spans, logs or proof. */
export async function readBattlesState(deployment: WithArena, day: bigint, block: number): Promise<BattlesEvidence> {
  const { rpc, arena, addresses } = deployment;
  const [record, signers] = [await arena.dayOf(day), await getCode(rpc, await arena.signers(), block)];
  return {
    arena: addresses.arena.toLowerCase(),
    code: {
      arena: await getCode(rpc, addresses.arena, block),
      rules: await getCode(rpc, await arena.rules(), block),
      signers: findContract("Signers", signers) ? signers : "0x",
    },
    banks: [],
    state: {
      venues: String(record.venues),
      skipped: String(record.skipped),
      commitUntil: Number(record.commitUntil),
      revealUntil: Number(record.revealUntil),
      begunIn: Number(record.begunIn),
      inputIn: Number(record.inputIn),
      inputLogs: Number(record.inputLogs),
    },
    word: storedWord(await arena.wordOf(day)),
    spans: [],
    logs: [],
  };
}

export async function collectBattles(
  reading: Reading,
  deployment: WithArena,
  blockLogs: BlockLogs,
  day: bigint,
  venues: readonly number[],
): Promise<BattlesEvidence> {
  const { rpc, origin, onProgress } = reading;
  const battles = await readBattlesState(deployment, day, origin.block.number);
  // Nothing can be checked of other code, which could also lead the reading on for ever.
  const isKnown = findContract("Arena", battles.code.arena) !== undefined;
  const blocks = new Set<number>();
  for (const venue of venues) {
    const [span, chunks] = await readSpan(deployment, day, venue, isKnown ? Infinity : 0);
    battles.spans.push(span);
    for (const { settledIn } of chunks) blocks.add(settledIn);
  }
  if (!isKnown) return battles;
  if ((BigInt(battles.state.venues) | BigInt(battles.state.skipped)) >> BigInt(deployment.venueNames.length) !== 0n)
    throw new UnavailableError("The Arena names a venue that its Stadium has not, or the node is faulty.");

  const banks = await readBanksOf(deployment);
  battles.banks = banks.map(({ rowBytes, rows }) => ({ rowBytes, rows: `0x${packIntegers(rows, rowBytes)}` }));
  const logs: Log[] = (await collectInputs(deployment, blockLogs, day, battles.state.inputIn)).map(({ log }) => log);
  const subject = { arena: battles.arena, day };
  logs.push(
    ...(await collectWord(rpc, origin.block.number, blockLogs, battles.word, (found) =>
      wordLogsOfBattles(found, subject, origin),
    )),
  );
  const [request] = wordLogsOfBattles(logs, subject, origin).requests;
  // A day on which nobody fights has no request that settings could reach.
  const isNeedless = battles.state.begunIn !== 0 && battles.state.venues === "0";
  let interim: BattlesEvidence["interim"];
  if (keepsLockedTerms(battles)) interim = request && (await collectExit(reading, day, request.log));
  else if (!isNeedless) interim = await collectInterim(reading, day, battles.word.requestedIn, request?.log);
  const wanted = venues.map(toTopic);
  for (const [done, block] of [...blocks].entries()) {
    const settled = logsAbout(await blockLogs.of(block), battles.arena, day, "Settled");
    logs.push(...settled.filter(({ topics }) => wanted.includes(topics[2] ?? "")));
    onProgress({ stage: "Reading the battles", done: done + 1, total: blocks.size });
  }
  return { ...battles, ...(interim && { interim }), logs: distinct(logs).map(asEvidence) };
}
