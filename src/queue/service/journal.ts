// A replica's view of the queue: the machine and its recent outcomes. Its recorder gets the same rows, and writes the tape.
import type { Effect } from "../rules/effects.js";
import { QueueMachine } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import type { Checkpoint } from "../rules/tape.js";
import { historyUpTo, latestCheckpoint, unpacked } from "./blobs.js";
import { type History, outcomesOf } from "./history.js";
import { saveChunk } from "./recorder/save.js";
import { RecorderThread } from "./recorder/thread.js";
import { readRow } from "./rows.js";
import { type Row, type Store, StoreError } from "./store/store.js";

/** A chunk is due at so many characters of rows, or at as many as its first state has, if that is more. */
const CHUNK_LENGTH = 2_000_000;

/** A tick's row has numbers where its entry on the tape has players' ids. */
const TICK_WEIGHT = 5;

export type Sealed = Pick<Checkpoint, "chunk" | "hash">;

export class Journal {
  /** The number of the chunk that is being written. */
  chunk: number;
  /** Why the recorder's chunks are no longer saved. The journal then has to be loaded again. */
  private fault: Error | undefined;
  private saving: Promise<Sealed>;
  private unsealedLength = 0;

  private constructor(
    readonly machine: QueueMachine,
    readonly history: History,
    readonly recorder: RecorderThread,
    private readonly store: Store,
    private readonly keepChunks: number,
    { chunk, hash }: Sealed,
    /** Infinite until the recorder has written the last chunk. */
    private stateLength: number,
  ) {
    this.chunk = chunk + 1;
    this.saving = Promise.resolve({ chunk, hash });
  }

  /** Undefined if the queue is still under version 1 of the rules. */
  static async load(store: Store, origin: Checkpoint, keepChunks: number): Promise<Journal | undefined> {
    const blob = await latestCheckpoint(store, origin);
    const text = unpacked(blob);
    const checkpoint = JSON.parse(text) as Checkpoint;
    const machine = new QueueMachine(checkpoint.state);
    if (machine.rules.version === 1) return undefined;
    const history = await historyUpTo(store, checkpoint);
    return new Journal(machine, history, new RecorderThread(blob), store, keepChunks, checkpoint, text.length);
  }

  get failure(): Error | undefined {
    return this.fault ?? this.recorder.failure;
  }

  get hasUnsealed(): boolean {
    return this.machine.head.position > this.machine.sealedAt;
  }

  get isChunkFull(): boolean {
    return this.unsealedLength >= Math.max(CHUNK_LENGTH, this.stateLength);
  }

  /** The latest chunk, once all that the rows so far have sealed is in the store. */
  saved(): Promise<Sealed> {
    return this.saving;
  }

  /** `chunk` is the one that the row falls into. */
  apply(row: Row): { operation: Operation; effect: Effect; jump: number; chunk: number } {
    const { machine, chunk, history } = this;
    const { operation, jump = 0, plan } = readRow(row, machine);
    const [before, isLaterPart] = [machine.head.outcomes, machine.running?.isSettling];
    const effect = machine.apply(operation, row.at, { jump, plan });
    history.noteJump(jump);
    if (effect.result) history.add(outcomesOf(effect.result, before, machine.head.clock, chunk), isLaterPart);
    this.unsealedLength += row.text.length * (effect.result ? TICK_WEIGHT : 1);
    if (!this.hasUnsealed) [this.chunk, this.unsealedLength, this.stateLength] = [chunk + 1, 0, Infinity];
    return { operation, effect, jump, chunk };
  }

  /** Hands the recorder rows that have been applied. */
  record(rows: readonly Row[]): void {
    const recorded = this.recorder.ask((recorder) => recorder.record(rows));
    this.saving = Promise.all([this.saving, recorded]).then(async ([latest, chunks]) => {
      for (const each of chunks)
        await saveChunk(this.store, each, this.keepChunks, this.history.oldest?.chunk ?? each.chunk);
      const last = chunks.at(-1);
      if (last === undefined) return latest;
      this.stateLength = last.stateLength;
      return { chunk: last.chunk, hash: last.hash };
    });
    this.saving.catch((error: unknown) => {
      this.fault ??= error instanceof Error ? error : new StoreError(String(error));
    });
  }
}
