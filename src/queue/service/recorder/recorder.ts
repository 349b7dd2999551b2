// Follows the log with a tape, and does all that takes long: it works ticks out, tries policies, and writes chunks.
import { type Checkpoint, type SealedChunk, Tape } from "../../rules/tape.js";
import { loadPolicyEngine } from "../../rules/teams/load.js";
import { type Policy, type PolicyEngine, PolicyError } from "../../rules/teams/policy.js";
import { tryPolicy } from "../../rules/teams/trial.js";
import { packed, unpacked } from "../blobs.js";
import { STOP_SIGN } from "../first-release.js";
import { type Outcome, outcomesOf } from "../history.js";
import { endOfTick, readRow } from "../rows.js";
import type { BlobKind, Row } from "../store/store.js";

export interface PackedChunk {
  chunk: number;
  hash: string;
  /** The position after which it starts, and the row that ends it. */
  after: number;
  end: Row;
  blobs: Record<BlobKind, Uint8Array>;
  /** In characters, before it was packed. */
  stateLength: number;
}

export class Recorder {
  readonly tape: Tape;
  private unsaved: Outcome[] = [];

  /** `checkpoint` is packed. */
  constructor(checkpoint: Uint8Array) {
    this.tape = new Tape(JSON.parse(unpacked(checkpoint)) as Checkpoint);
  }

  /** Gives the chunks that these rows end. */
  record(rows: readonly Row[]): PackedChunk[] {
    const { tape } = this;
    return rows.flatMap((row) => {
      const { machine } = tape;
      const [before, after, chunk] = [machine.head.outcomes, machine.sealedAt, tape.sealed.chunk + 1];
      const { operation, ...circumstances } = readRow(row, machine);
      const { effect, sealed } = tape.record(operation, row.at, circumstances);
      if (effect.result)
        for (const outcome of outcomesOf(effect.result, before, machine.head.clock, chunk)) this.unsaved.push(outcome);
      return sealed ? { chunk, hash: sealed.hash, after, end: row, ...this.pack(sealed) } : [];
    });
  }

  /** The row that ends the tick which began there, unless another replica has been quicker. */
  async endOfTick(begun: number): Promise<string | undefined> {
    const { machine } = this.tape;
    if (machine.running?.waiting.settings.system === "teams") await this.loadEngine();
    const { running } = machine;
    return running?.begun === begun && !running.isSettling ? endOfTick(running, machine.plan(running)) : undefined;
  }

  /** Why the policy fails on made-up players, if it does. */
  async faultIn(policy: Policy, size: number): Promise<string | undefined> {
    try {
      tryPolicy(await this.loadEngine(), policy, size);
      return undefined;
    } catch (error) {
      if (error instanceof PolicyError) return error.message;
      throw error;
    }
  }

  async loadEngine(): Promise<PolicyEngine> {
    return (this.tape.machine.engine ??= await loadPolicyEngine());
  }

  private pack({ text, ...checkpoint }: SealedChunk): Pick<PackedChunk, "blobs" | "stateLength"> {
    const stateText = JSON.stringify(checkpoint);
    const [state, outcomes] = [packed(stateText), packed(JSON.stringify(this.unsaved))];
    this.unsaved = [];
    // Release 0.2.0 reads the blob "checkpoint".
    const blobs = {
      tape: packed(text),
      outcomes,
      state,
      checkpoint: checkpoint.state.rules ? packed(STOP_SIGN) : state,
    };
    return { blobs, stateLength: stateText.length };
  }
}
