// A tape and its history, as they are saved to a store and loaded from it.
import { gunzipSync, gzipSync } from "node:zlib";
import type { Effect } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import { type Checkpoint, type SealedChunk, Tape } from "../rules/tape.js";
import { History, KEPT_TICKETS, type Outcome, outcomesOf, ticketsOf } from "./history.js";
import { type BlobKind, type Store, StoreError } from "./store/store.js";

function packed(text: string): Buffer {
  return gzipSync(text, { level: 1 });
}

async function unpacked(store: Store, kind: BlobKind, chunk: number): Promise<unknown> {
  const blob = await store.blob(kind, chunk);
  return blob && JSON.parse(gunzipSync(blob).toString());
}

async function latestCheckpoint(store: Store, origin: Checkpoint): Promise<Checkpoint> {
  // Another replica may replace it between the two reads.
  for (let tried = -1; ;) {
    const { last } = await store.chunks();
    if (last === tried)
      throw new StoreError(`${store.name} lacks the state after chunk ${last}. Restore it from a backup.`);
    const checkpoint = last === 0 ? origin : ((await unpacked(store, "checkpoint", last)) as Checkpoint | undefined);
    if (checkpoint !== undefined) return checkpoint;
    tried = last;
  }
}

async function historyUpTo(store: Store, { chunk: last, state }: Checkpoint): Promise<History> {
  const parts: Outcome[][] = [];
  for (let [chunk, tickets] = [last, 0]; chunk > 0 && tickets <= KEPT_TICKETS; chunk--) {
    const outcomes = (await unpacked(store, "outcomes", chunk)) as Outcome[] | undefined;
    if (outcomes === undefined) break;
    parts.push(outcomes);
    tickets += outcomes.flatMap(ticketsOf).length;
  }
  const history = new History(state.outcomes);
  history.add(parts.reverse().flat());
  return history;
}

export class Journal {
  private unsaved: Outcome[] = [];

  private constructor(
    readonly tape: Tape,
    readonly history: History,
    private readonly store: Store,
    private readonly keepChunks: number,
    /** The position at which the last chunk ended. */
    private sealedAt: number,
  ) {}

  static async load(store: Store, origin: Checkpoint, keepChunks: number): Promise<Journal> {
    const checkpoint = await latestCheckpoint(store, origin);
    return new Journal(
      new Tape(checkpoint),
      await historyUpTo(store, checkpoint),
      store,
      keepChunks,
      checkpoint.state.position,
    );
  }

  /** A chunk that this seals must be saved before the next operation is recorded. */
  record(operation: Operation, time: number): { effect: Effect; chunk: number; sealed?: SealedChunk } {
    const { tape } = this;
    const [before, chunk] = [tape.machine.head.outcomes, tape.sealed.chunk + 1];
    const { effect, sealed } = tape.record(operation, time);
    if (effect.result) {
      const outcomes = outcomesOf(effect.result, before, tape.machine.head.clock, chunk);
      this.history.add(outcomes);
      for (const outcome of outcomes) this.unsaved.push(outcome);
    }
    return { effect, chunk, sealed };
  }

  async save({ text, ...checkpoint }: SealedChunk): Promise<void> {
    const { chunk, state } = checkpoint;
    const blobs = {
      tape: packed(text),
      outcomes: packed(JSON.stringify(this.unsaved)),
      checkpoint: packed(JSON.stringify(checkpoint)),
      state: packed("null"),
    };
    // The log keeps one chunk more than it needs, for a replica that is a little behind.
    const keep = {
      position: this.sealedAt,
      tape: Math.max(chunk - this.keepChunks + 1, 1),
      outcomes: this.history.oldest?.chunk ?? chunk,
      checkpoint: chunk,
      state: chunk,
    };
    [this.unsaved, this.sealedAt] = [[], state.position];
    await this.store.saveChunk(chunk, blobs, keep);
  }
}
