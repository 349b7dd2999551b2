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
  const calledOff = [first, ...later].flatMap((part) => part.calledOff ?? []);
  return {
    ...first,
    ...later.at(-1),
    matches: first.matches.concat(...later.map(({ matches }) => matches)),
    timedOut: first.timedOut.concat(...later.map(({ timedOut }) => timedOut)),
    ...(calledOff.length > 0 && { calledOff }),
  };
}

export class Ticker {
  private dueAt: number;
  private begunAt = 0;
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
    const { replica } = this;
    const [{ machine, isChunkFull }, now] = [replica.journal, performance.now()];
    if (machine.running) {
      if (now - this.begunAt >= TAKE_OVER_MS) await this.endRunning();
    } else if (isChunkFull || now - (this.unsealedSince ?? now) >= this.sealMs)
      await replica.submit({ op: "seal", follows: machine.sealedAt }, () => undefined);
    // An empty queue needs no tick, and its tape does not grow.
    else if (!machine.isEmpty && now >= this.dueAt && (await this.begin())) await this.endRunning();
  }

  /** A tick that begins after this call, so it has every ticket that was acknowledged before. */
  async tick(): Promise<TickResult> {
    for (;;) {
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
        const row = running.isSettling
          ? endOfTick(running)
          : await replica.journal.recorder.ask((recorder) => recorder.endOfTick(begun));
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
