// Whether anchoring runs now. The replica that anchors says so in the store, again and again, and every replica listens.
import { randomUUID } from "node:crypto";
import type { Store } from "./store/store.js";

export const BEAT_MS = 1_000;

/** A beat counts for this long after it was first seen, by a steady timer. */
const BEAT_LASTS_MS = 10_000;

interface Beat {
  /** Makes each beat differ from the last. */
  id: string;
  isRunning: boolean;
  /** When the latest anchor was written, in Unix milliseconds. */
  anchoredAt?: number;
}

export class AnchorStatus {
  private beat: Beat | undefined;
  private heardAt = -Infinity;
  private hasListened = false;

  constructor(private readonly store: Store) {}

  get isRunning(): boolean {
    return this.beat?.isRunning === true && performance.now() - this.heardAt < BEAT_LASTS_MS;
  }

  /** In seconds, or null if no anchor is known. */
  get age(): number | null {
    const anchoredAt = this.beat?.anchoredAt;
    return anchoredAt === undefined ? null : Math.max(Date.now() - anchoredAt, 0) / 1_000;
  }

  async tell(isRunning: boolean, anchoredAt = this.beat?.anchoredAt): Promise<void> {
    const beat = { id: randomUUID(), isRunning, anchoredAt };
    await this.store.put("anchoring", JSON.stringify(beat));
    [this.beat, this.heardAt] = [beat, performance.now()];
  }

  async listen(): Promise<void> {
    const text = await this.store.get("anchoring");
    const beat = text === undefined ? undefined : (JSON.parse(text) as Beat);
    // The first may be of any age.
    if (this.hasListened && beat?.id !== this.beat?.id) this.heardAt = performance.now();
    [this.beat, this.hasListened] = [beat, true];
  }
}
