// Every change goes through the store's log, and every replica applies the log in its order to the same machine.
// So replicas need no leader and no lock: they cannot disagree, and no player can be put into two matches.
import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import { UnknownVersionError } from "../../core/errors.js";
import type { Effect } from "../rules/effects.js";
import type { QueueMachine } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import type { Place } from "./identity.js";
import type { Journal } from "./journal.js";
import { type Seen, withSeen } from "./rows.js";
import { brokenLog, type Row, type Store, StoreError } from "./store/store.js";

const BATCH = 1_000;
const MAX_WAITING = 20_000;
/** A journal that has failed is likely to again, and each reload replays all that is not saved. */
const RELOAD_PAUSE_MS = 5_000;
const NO_PLACE: Place = { anchor: null, chunk: 0, position: 0, at: 0, setBack: 0 };

interface Request {
  /** Left out by one that only wants the replica brought up to date. */
  text?: string;
  applied(effect: Effect, place: Place): void;
  failed(error: unknown): void;
}

interface Events {
  applied: [Operation, Effect];
  outcomes: [];
  jumped: [milliseconds: number];
  reloaded: [cause: Error | undefined];
  /** A later release has changed the rules. Nothing more is written or applied. */
  outdated: [UnknownVersionError];
}

export class Replica extends EventEmitter<Events> {
  private readonly waiting: Request[] = [];
  private working: Promise<void> | undefined;
  private lastRow: Row | undefined;
  /** When the last row was read, by a steady timer, and whether it was new then or is from before the journal's loading. */
  private lastRowReadAt = performance.now();
  private isLastRowNew = false;
  private isFollowing = false;
  private nextReloadAt = 0;
  private isStale = false;
  private isClosed = false;
  private outdated: UnknownVersionError | undefined;

  constructor(
    private readonly store: Store,
    private readonly load: () => Promise<Journal>,
    public journal: Journal,
    private readonly tickMs: number,
  ) {
    super();
    this.setMaxListeners(0);
  }

  get machine(): QueueMachine {
    return this.journal.machine;
  }

  private get isReloadDue(): boolean {
    return this.isStale || (this.journal.failure !== undefined && performance.now() >= this.nextReloadAt);
  }

  /** Resolves once the operation, or the row of one, is stored and applied. `read` sees the machine just after it. */
  submit<Result>(operation: Operation | string, read: (effect: Effect, place: Place) => Result): Promise<Result> {
    return new Promise((resolve, failed) => {
      const applied: Request["applied"] = (effect, place) => {
        resolve(read(effect, place));
      };
      this.request({ text: typeof operation === "string" ? operation : JSON.stringify(operation), applied, failed });
    });
  }

  /** Resolves once all that any replica had acknowledged before has been applied here. */
  sync(): Promise<void> {
    return new Promise((resolve, failed) => {
      const applied = (): void => {
        resolve();
      };
      this.request({ applied, failed });
    });
  }

  /** Serves the requests that it has, and takes no more. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.working;
    await this.journal.recorder.stop();
  }

  private request(request: Request): void {
    if (this.isClosed) throw new StoreError("The service is stopping.");
    if (this.waiting.length >= MAX_WAITING)
      throw new StoreError(`${this.store.name} is not keeping up. Try again shortly.`);
    this.waiting.push(request);
    this.working ??= this.work();
  }

  /** What arrives while one batch is written forms the next, so many requests share one flush to disk. */
  private async work(): Promise<void> {
    do {
      await setImmediate();
      const batch = this.waiting.splice(0, BATCH);
      await this.serve(batch).catch((error: unknown) => {
        if (error instanceof UnknownVersionError && !this.outdated) this.emit("outdated", (this.outdated = error));
        for (const request of batch) request.failed(error);
      });
    } while (this.waiting.length > 0);
    this.working = undefined;
  }

  private async serve(batch: readonly Request[]): Promise<void> {
    if (this.outdated) throw this.outdated;
    const writes = batch.filter(({ text }) => text !== undefined);
    if (this.isReloadDue) await this.catchUp(new Map());
    const [first] = writes;
    if (first?.text !== undefined) first.text = withSeen(first.text, this.seen());
    const last = writes.length === 0 ? 0 : await this.store.append(writes.map(({ text = "" }) => text));
    const own = new Map(writes.map((request, index) => [last - writes.length + 1 + index, request]));
    await this.catchUp(own);
    for (const request of own.values())
      request.failed(
        new StoreError("This replica had fallen behind. The request may have been applied: check, or repeat it."),
      );
    for (const request of batch) if (request.text === undefined) request.applied({}, NO_PLACE);
  }

  /** A row of unknown age is at most a tick old, if anybody waits and another replica runs. */
  private seen(): Seen {
    const { head, isEmpty } = this.machine;
    const elapsed = Math.round(performance.now() - this.lastRowReadAt);
    if (this.isLastRowNew) return [head.position, elapsed];
    return [head.position, elapsed, isEmpty ? Number.MAX_SAFE_INTEGER : elapsed + this.tickMs];
  }

  private async catchUp(own: Map<number, Request>): Promise<void> {
    for (let reloads = 0; ;) {
      if (this.isReloadDue) await this.reload(reloads++);
      const { position } = this.machine.head;
      // The row that was applied last is read again. If it is gone or another, the log has moved on without us.
      const rows = await this.store.read(position, BATCH + 1);
      const overlap = position === 0 ? undefined : rows.shift();
      const { at, text } = this.lastRow ?? overlap ?? {};
      this.isStale =
        position === 0
          ? (rows[0]?.position ?? 1) !== 1
          : overlap?.position !== position || overlap.at !== at || overlap.text !== text;
      if (this.isStale) continue;
      if (rows.length > 0) this.applyAll(rows, own);
      if (rows.length < BATCH) break;
    }
    this.isFollowing = true;
  }

  private async reload(attempt: number): Promise<void> {
    if (attempt === 3) throw brokenLog(this.store);
    const [old, cause] = [this.journal, this.journal.failure];
    this.journal = await this.load();
    [this.lastRow, this.isLastRowNew, this.isFollowing, this.isStale] = [undefined, false, false, false];
    [this.lastRowReadAt, this.nextReloadAt] = [performance.now(), performance.now() + RELOAD_PAUSE_MS];
    this.emit("reloaded", cause);
    await old.recorder.stop();
  }

  private applyAll(rows: readonly Row[], own: Map<number, Request>): void {
    [this.lastRowReadAt, this.isLastRowNew] = [performance.now(), this.isFollowing];
    // Until the last row is through, so that a failure in between leaves nothing half done.
    this.isStale = true;
    for (const row of rows) {
      const { operation, effect, jump, chunk } = this.journal.apply(row);
      this.lastRow = row;
      const request = own.get(row.position);
      const { clock, anchor, setBack = 0 } = this.machine.head;
      if (request?.text === row.text && own.delete(row.position))
        request.applied(effect, { anchor, chunk, position: row.position, at: clock, setBack });
      if (jump !== 0) this.emit("jumped", jump);
      this.emit("applied", operation, effect);
      if (effect.result) this.emit("outcomes");
    }
    this.journal.record(rows);
    this.isStale = false;
  }
}
