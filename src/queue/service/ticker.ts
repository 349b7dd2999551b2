// When a replica ticks and seals. All its timers are steady, so no setting of a clock moves them.
import type { Effect, TickResult } from "../rules/effects.js";
import type { Operation } from "../rules/operations.js";
import type { Replica } from "./replica.js";
import { endOfTick } from "./rows.js";

/** A script that has failed is likely to again, and may use up its whole budget each time. */
const PAUSE_AFTER_POLICY_ERROR_MS = 5_000;

/** The replica that began a tick may have died, so after this long the others work it out too. */
const TAKE_OVER_MS = 1_000;

/** How late a tick may be before ticks count as stopped, and how late if it is being worked out here. */
const MOST_DELAY_MS = 5_000;
const MOST_WORK_MS = 30_000;

function joined([first, ...later]: readonly TickResult[]): TickResult | undefined {
  if (first === undefined || later.length === 0) return first;
  const held = [first, ...later].flatMap((part) => part.held ?? []);
  const calledOff = [first, ...later].flatMap((part) => part.calledOff ?? []);
  return {
    ...first,
    ...later.at(-1),
    matches: first.matches.concat(...later.map(({ matches }) => matches)),
    timedOut: first.timedOut.concat(...later.map(({ timedOut }) => timedOut)),
    ...(held.length > 0 && { held }),
    ...(calledOff.length > 0 && { calledOff }),
  };
}

export class Ticker {
  private dueAt: number;
  private begunAt = 0;
  private lastFailed: number | undefined;
  private wasEmpty: boolean;
  private unsealedSince: number | undefined;
  private ending: { begun: number; result: Promise<TickResult | undefined> } | undefined;

  constructor(
    private readonly replica: Replica,
    private readonly tickMs: number,
    private readonly sealMs: number,
  ) {
    this.dueAt = performance.now() + tickMs;
    this.wasEmpty = replica.machine.isEmpty;
    replica.on("reloaded", () => {
      this.noteChange();
    });
    replica.on("applied", ({ op }, { result, refusal }) => {
      const now = performance.now();
      if (op === "begin" && !refusal) this.begunAt = now;
      if (op === "settings" && !refusal) this.dueAt = Math.min(this.dueAt, now + tickMs);
      // Any replica's tick counts, so together they tick about as often as one.
      if (result) this.dueAt = now + Math.max(tickMs, result.policyError === null ? 0 : PAUSE_AFTER_POLICY_ERROR_MS);
      this.noteChange();
    });
  }

  /** For how many milliseconds a tick has been due and has not ended. */
  get delay(): number {
    return this.replica.machine.isEmpty ? 0 : Math.max(performance.now() - this.dueAt, 0);
  }

  /** Why ticks count as stopped, if they do. */
  get stoppage(): string | undefined {
    if (this.delay <= (this.ending ? MOST_WORK_MS : MOST_DELAY_MS)) return undefined;
    return this.ending
      ? `A tick has not ended ${MOST_WORK_MS / 1_000} s after it was due. Its policy may be too slow for so many tickets.`
      : `Tickets wait, and no tick has ended within ${MOST_DELAY_MS / 1_000} s of when it was due.`;
  }

  /** Does whichever is due. Chunks are sealed between ticks. */
  async step(): Promise<void> {
    const [{ machine }, now] = [this.replica, performance.now()];
    if (machine.running) {
      if (now - this.begunAt >= TAKE_OVER_MS) await this.endRunning();
    } else if (this.isSealDue) await this.seal();
    // An empty queue needs no tick, and its tape does not grow.
    else if (!machine.isEmpty && now >= this.dueAt && (await this.begin())) await this.endRunning();
  }

  /** A tick that begins after this call, so it has every ticket that was acknowledged before. */
  async tick(): Promise<TickResult> {
    for (;;) {
      // Or callers who tick without pause would leave no room for it.
      if (this.isSealDue) await this.endRunning().then(() => this.seal());
      const isOurs = await this.begin();
      const result = await this.endRunning();
      if (isOurs && result) return result;
    }
  }

  /** Undefined if no tick runs, or a seal drops it. */
  endRunning(): Promise<TickResult | undefined> {
    const begun = this.replica.machine.running?.begun;
    if (begun === undefined) return Promise.resolve(undefined);
    if (this.ending?.begun === begun) return this.ending.result;
    const result = this.end(begun).finally(() => {
      if (this.ending?.result === result) this.ending = undefined;
    });
    this.ending = { begun, result };
    return result;
  }

  private get isSealDue(): boolean {
    return this.replica.journal.isChunkFull || performance.now() - (this.unsealedSince ?? Infinity) >= this.sealMs;
  }

  private async seal(): Promise<void> {
    if (this.isSealDue)
      await this.replica.submit({ op: "seal", follows: this.replica.machine.sealedAt }, () => undefined);
  }

  /** A tick's tickets and settings are fixed, so one that fails twice is dropped. The next has the queue as it is then. */
  private async plan(begun: number): Promise<string | undefined> {
    try {
      return await this.replica.journal.recorder.ask((recorder) => recorder.endOfTick(begun));
    } catch (error) {
      if (this.lastFailed === begun) await this.replica.submit({ op: "seal" }, () => undefined);
      this.lastFailed = begun;
      throw error;
    }
  }

  private begin(): Promise<boolean> {
    return this.replica.submit({ op: "begin" }, ({ refusal }) => refusal === undefined);
  }

  private async end(begun: number): Promise<TickResult | undefined> {
    const { replica } = this;
    const parts: TickResult[] = [];
    // Another replica may write any of them.
    const listen = (operation: Operation, { result }: Effect): void => {
      if (operation.op === "tick" && operation.begun === begun && result) parts.push(result);
    };
    replica.on("applied", listen);
    try {
      for (let { running } = replica.machine; running?.begun === begun; { running } = replica.machine) {
        const row = running.isSettling ? endOfTick(running) : await this.plan(begun);
        const isWanted = row !== undefined && replica.machine.running === running;
        await (isWanted ? replica.submit(row, () => undefined) : replica.sync());
      }
      return joined(parts);
    } finally {
      replica.off("applied", listen);
    }
  }

  private noteChange(): void {
    const [{ machine, hasUnsealed }, now] = [this.replica.journal, performance.now()];
    if (this.wasEmpty) this.dueAt = now + this.tickMs;
    this.wasEmpty = machine.isEmpty;
    this.unsealedSince = hasUnsealed ? (this.unsealedSince ?? now) : undefined;
  }
}
