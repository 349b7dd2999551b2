// The queue's operations over a store, with the loops that keep it going. It knows nothing of HTTP.
import { setTimeout } from "node:timers/promises";
import type { Effect, TickResult } from "../rules/effects.js";
import { describeJump, jumpOf } from "../rules/jumps.js";
import type { Operation } from "../rules/operations.js";
import type { TicketReceipt } from "../rules/receipt.js";
import { DEFAULT_QUEUE_SETTINGS, type QueueSettings } from "../rules/settings.js";
import type { Ticket } from "../rules/ticket.js";
import { AnchorStatus, BEAT_MS } from "./anchor-status.js";
import { changeOf } from "./configure.js";
import { Duties } from "./duties.js";
import { ticketsOf } from "./history.js";
import { Identity } from "./identity.js";
import { Journal, type Sealed } from "./journal.js";
import type { ServiceLog } from "./log.js";
import { type Enqueued, enqueuedIn, RefusedError } from "./queue.js";
import { Replica } from "./replica.js";
import type { Store } from "./store/store.js";
import { Ticker } from "./ticker.js";
import { upgrade } from "./upgrade.js";

export interface ServiceOptions {
  /** Put onto the tape at the start, as far as they differ from the queue's. */
  settings?: Partial<QueueSettings>;
  /** For the system `teams`, if the queue has no policy yet. */
  defaultPolicy?: QueueSettings["policy"];
  tickMs?: number;
  /** The longest that an operation waits to be published. */
  sealMs?: number;
  keepChunks?: number;
  log?: ServiceLog;
}

const TICK_MS = 1_000;

/** How soon a replica hears of the others' matches. */
const POLL_MS = 50;

/** How long a stop waits for the recorder. The log has everything, so the next start writes what it leaves. */
const STOP_PATIENCE_MS = 5_000;

async function loadJournal(store: Store, identity: Identity, options: ServiceOptions): Promise<Journal> {
  const { settings = {}, defaultPolicy = null, keepChunks = Infinity, log } = options;
  for (;;) {
    const journal = await Journal.load(store, identity.origin, keepChunks);
    if (journal) return journal;
    await upgrade(store, identity.origin, (before, recorder) =>
      changeOf(before, settings, defaultPolicy, (policy, size) => recorder.faultIn(policy, size)),
    );
    await identity.markUpgraded(store);
    log?.({
      level: "warn",
      event: "upgraded",
      detail: "The queue has moved to version 2 of its rules. Replicas of release 0.2.0 stop.",
    });
  }
}

export class Service {
  readonly log: ServiceLog;
  readonly duties: Duties;
  readonly ticker: Ticker;
  readonly anchorStatus: AnchorStatus;

  private constructor(
    readonly store: Store,
    readonly replica: Replica,
    private readonly identity: Identity,
    private readonly options: ServiceOptions,
  ) {
    const { tickMs = TICK_MS, sealMs = 60_000, log = () => undefined } = options;
    this.log = log;
    this.duties = new Duties(log);
    this.ticker = new Ticker(replica, tickMs, sealMs);
    this.anchorStatus = new AnchorStatus(store);
  }

  /** The store is closed when the service stops, or fails to start. */
  static async start(store: Store, options: ServiceOptions = {}): Promise<Service> {
    let replica: Replica | undefined;
    try {
      const identity = await Identity.of(store, DEFAULT_QUEUE_SETTINGS);
      const load = (): Promise<Journal> => loadJournal(store, identity, options);
      replica = new Replica(store, load, await load(), options.tickMs ?? TICK_MS);
      const service = new Service(store, replica, identity, options);
      await replica.sync();
      service.logChanges();
      await service.configure(options.settings ?? {});
      service.startDuties();
      return service;
    } catch (error) {
      await replica?.journal.recorder.stop();
      store.close();
      throw error;
    }
  }

  get signal(): AbortSignal {
    return this.duties.signal;
  }

  /** All or none. */
  async enqueue(tickets: Ticket[]): Promise<(Enqueued & { receipt: TicketReceipt })[]> {
    const onlyIfQueued = (await this.isRetry(tickets)) || undefined;
    const { effect, place, enqueued } = await this.replica.submit(
      { op: "enqueue", tickets, onlyIfQueued },
      (effect, place) => ({
        ...{ effect, place },
        enqueued: effect.refusal ? [] : enqueuedIn(this.replica.machine, tickets, effect),
      }),
    );
    if (effect.refusal?.code === "not queued")
      throw new RefusedError({
        code: "twice",
        message:
          "A ticket with that ticketId has left the queue. Ask for the player's latest outcome, or use a new ticketId.",
      });
    if (effect.refusal) throw new RefusedError(effect.refusal);
    return enqueued.map((each, index) => ({
      ...each,
      receipt: this.identity.receiptFor(tickets[index] as Ticket, place),
    }));
  }

  /** Throws RefusedError if the queue refuses it. */
  async perform(operation: Operation): Promise<Effect> {
    const effect = await this.replica.submit(operation, (each) => each);
    if (effect.refusal) throw new RefusedError(effect.refusal);
    return effect;
  }

  tick(): Promise<TickResult> {
    return this.ticker.tick();
  }

  /** Publishes all that has happened, after the running tick. `onSealed` is called at the very place in the log. */
  async seal(onSealed?: () => void): Promise<Sealed> {
    await this.ticker.endRunning();
    return this.sealNow(onSealed);
  }

  /** A policy is tried on made-up players first, and refused with a PolicyError if it fails there. */
  async configure(wanted: Partial<QueueSettings>): Promise<void> {
    await this.replica.sync();
    const { machine, recorder } = this.replica.journal;
    const change = await changeOf(machine.head.settings, wanted, this.options.defaultPolicy ?? null, (policy, size) =>
      recorder.ask((remote) => remote.faultIn(policy, size)),
    );
    if (Object.keys(change).length > 0) await this.perform({ op: "settings", change });
  }

  /** Publishes what is not sealed yet, and closes the store. */
  async stop(): Promise<void> {
    const { replica } = this;
    const stopped = this.duties.stop();
    const published = stopped.then(() => (replica.journal.hasUnsealed ? this.sealNow() : replica.journal.saved()));
    const patience = new AbortController();
    await Promise.race([published, setTimeout(STOP_PATIENCE_MS, undefined, patience)]).catch(() => undefined);
    patience.abort();
    await replica.close();
    this.store.close();
  }

  private async sealNow(onSealed?: () => void): Promise<Sealed> {
    const { replica } = this;
    const journal = await replica.submit({ op: "seal" }, ({ refusal }) =>
      refusal ? undefined : (onSealed?.(), replica.journal),
    );
    // It is refused in the middle of a tick's outcomes.
    return journal ? journal.saved() : this.seal(onSealed);
  }

  private logChanges(): void {
    const { replica, log, duties } = this;
    replica.on("reloaded", (cause) => {
      const reason = cause?.message ?? "The log had moved on, or lost its end.";
      log({ level: "warn", event: "reloaded", detail: `${reason} The queue was read again from its last chunk.` });
    });
    replica.on("jumped", (jump) => {
      const detail = `The store's clock ${describeJump(jump)}, or no replica ran. That counts as no wait.`;
      log({ level: "warn", event: "clock", of: "store", jump, detail });
    });
    replica.on("applied", (operation, { result, refusal }) => {
      if (operation.op === "settings" && !refusal) {
        log({ level: "info", event: "settings", changed: Object.keys(operation.change) });
        duties.report("policy", undefined);
      }
      if (result) duties.report("policy", result.policyError ?? undefined);
    });
  }

  private startDuties(): void {
    const { replica, duties, ticker } = this;
    const pollMs = Math.min(POLL_MS, this.options.tickMs ?? POLL_MS);
    duties.repeat("store", pollMs, () => replica.sync());
    // While the store fails, that is the one cause to report.
    const unlessStoreFails = (step: () => Promise<unknown>) => async (): Promise<void> => {
      if (!duties.problems.has("store")) await step();
    };
    duties.repeat(
      "tick",
      pollMs,
      unlessStoreFails(() => ticker.step()),
    );
    duties.repeat(
      "tape",
      5 * POLL_MS,
      unlessStoreFails(() => replica.sync().then(() => replica.journal.saved())),
      1,
    );
    duties.repeat("anchor status", BEAT_MS, () => this.anchorStatus.listen().catch(() => undefined));
    // It waits for nothing, so it notices whatever holds the others up.
    let offset = Date.now() - performance.now();
    const watch = (): void => {
      const jump = jumpOf(Date.now() - offset, performance.now());
      offset = Date.now() - performance.now();
      if (jump !== 0)
        this.log({
          level: "warn",
          event: "clock",
          of: "replica",
          jump,
          detail: `This machine's clock ${describeJump(jump)}.`,
        });
      if (ticker.stoppage !== undefined) throw new Error(ticker.stoppage);
    };
    duties.repeat("schedule", 2 * POLL_MS, watch, 1);
  }

  private async isRetry(tickets: readonly Ticket[]): Promise<boolean> {
    if (tickets.every(({ ticketId }) => ticketId === undefined)) return false;
    await this.replica.sync();
    const { machine, journal } = this.replica;
    const isSeen = ({ player, ticketId }: Ticket): boolean => {
      const latest = journal.history.latestOf(player);
      const known = [machine.pool.get(player), ...(latest ? ticketsOf(latest) : [])];
      return (
        ticketId !== undefined && known.some((ticket) => ticket?.player === player && ticket.ticketId === ticketId)
      );
    };
    return tickets.every(isSeen);
  }
}
