// A queue's history, cut into chunks that each stand alone. docs/tape.md describes their form.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Effect, TickResult } from "./effects.js";
import { type Circumstances, QueueMachine } from "./machine.js";
import type { Operation } from "./operations.js";
import type { QueueState } from "./state.js";
import type { PolicyEngine } from "./teams/policy.js";
import { withoutMetadata } from "./ticket.js";

export const TAPE_FORMAT = "drawproof-tape";

export const NO_CHUNK = `0x${"0".repeat(64)}`;

/** Under version 1 a chunk ends by itself at so many characters of entries, or as many as its first state has. */
const CHUNK_LENGTH = 2_000_000;

/** All that is needed to go on after a chunk. */
export interface Checkpoint {
  chunk: number;
  hash: string;
  state: QueueState;
}

export interface SealedChunk extends Checkpoint {
  text: string;
}

export function hashOfText(text: string): string {
  return `0x${bytesToHex(sha256(utf8ToBytes(text)))}`;
}

/** What is anchored: the chunk's number in 8 bytes, and its hash. */
export function encodeAnchor({ chunk, hash }: Pick<Checkpoint, "chunk" | "hash">): Uint8Array {
  return hexToBytes(chunk.toString(16).padStart(16, "0") + hash.slice(2));
}

export function decodeAnchor(bytes: Uint8Array): Pick<Checkpoint, "chunk" | "hash"> | undefined {
  const hex = bytesToHex(bytes);
  return hex.length === 80 ? { chunk: parseInt(hex.slice(0, 16), 16), hash: `0x${hex.slice(16)}` } : undefined;
}

function publicText(state: QueueState): string {
  return JSON.stringify({ ...state, tickets: state.tickets.map(withoutMetadata) });
}

function summaryOf({ tick, matches, timedOut, policyError, unfilled, calledOff }: TickResult): object {
  const backfills = matches.flatMap(({ backfill }) => backfill?.match ?? []);
  return {
    tick,
    matches: matches.map(({ tickets, sides }) => sides ?? tickets.map(({ player }) => player)),
    backfills: backfills.length > 0 ? backfills : undefined,
    calledOff,
    timedOut: timedOut.map(({ player }) => player),
    unfilled: unfilled?.map(({ match }) => match),
    policyError: policyError ?? undefined,
  };
}

function entryText(
  operation: Operation,
  at: number,
  jump: number | undefined,
  { refusal, result, goesOn }: Effect,
): string {
  const tickets = operation.op === "enqueue" ? { tickets: operation.tickets.map(withoutMetadata) } : {};
  const effect = { refused: refusal?.code, ...(result && summaryOf(result)), goesOn };
  return JSON.stringify({ at, jump: jump === 0 ? undefined : jump, ...operation, ...tickets, ...effect });
}

export class Tape {
  readonly machine: QueueMachine;
  private last: Pick<Checkpoint, "chunk" | "hash">;
  private start: { text: string; hash: string };
  private entries: string[] = [];
  private length = 0;

  constructor({ chunk, hash, state }: Checkpoint, engine?: PolicyEngine) {
    this.machine = new QueueMachine(state, engine);
    this.last = { chunk, hash };
    const text = publicText(state);
    this.start = { text, hash: hashOfText(text) };
  }

  /** The latest chunk that was sealed. */
  get sealed(): Pick<Checkpoint, "chunk" | "hash"> {
    return this.last;
  }

  /** Applies an operation, and writes it down with its effect. */
  record(
    operation: Operation,
    time: number,
    circumstances: Circumstances = {},
  ): { effect: Effect; entry: string; sealed?: SealedChunk } {
    const { machine } = this;
    const effect = machine.apply(operation, time, circumstances);
    const entry = entryText(operation, machine.head.clock, circumstances.jump, effect);
    this.entries.push(entry);
    this.length += entry.length;
    if (machine.rules.version === 1 && this.length >= Math.max(CHUNK_LENGTH, this.start.text.length))
      machine.sealedAt = machine.head.position;
    return machine.sealedAt === machine.head.position ? { effect, entry, sealed: this.seal() } : { effect, entry };
  }

  private seal(): SealedChunk {
    const state = this.machine.state();
    const stateText = publicText(state);
    const [chunk, after] = [this.last.chunk + 1, hashOfText(stateText)];
    const { version } = this.machine.rules;
    const head = JSON.stringify({
      format: TAPE_FORMAT,
      version,
      chunk,
      previous: this.last.hash,
      before: this.start.hash,
      after,
    });
    const text = `${head.slice(0, -1)},\n"state":${this.start.text},\n"entries":[\n${this.entries.join(",\n")}\n]}\n`;
    this.last = { chunk, hash: hashOfText(text) };
    this.start = { text: stateText, hash: after };
    [this.entries, this.length] = [[], 0];
    return { ...this.last, state, text };
  }
}
