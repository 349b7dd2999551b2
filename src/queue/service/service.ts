// The queue's operations over a store, with the loops that tick and seal. It knows nothing of HTTP.
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../chain/rpc.js";
import { checked } from "../rules/fields.js";
import type { Effect, TickResult } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import type { TicketReceipt } from "../rules/receipt.js";
import {
  changed,
  conflictIn,
  DEFAULT_QUEUE_SETTINGS,
  type QueueSettings,
  settingsChangeSchema,
} from "../rules/settings.js";
import { tryPolicy } from "../rules/teams/trial.js";
import type { Ticket } from "../rules/ticket.js";
import { ticketsOf } from "./history.js";
import { Identity } from "./identity.js";
import type { Duty, ServiceLog } from "./log.js";
import { type Enqueued, enqueuedIn, RefusedError } from "./queue.js";
import { Replica } from "./replica.js";
import type { Store } from "./store/store.js";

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

/** How soon a replica hears of the others' matches. */
const POLL_MS = 50;

/** A script that has failed is likely to again, and may use up its whole budget each time. */
const PAUSE_AFTER_POLICY_ERROR_MS = 5_000;

export class Service {
  readonly problems = new Map<Duty, string>();
  readonly log: ServiceLog;
  private readonly stopping = new AbortController();
  private readonly loops: Promise<void>[] = [];
  private nextTickAt: number;
  private unsealedSince: number | undefined;

  private constructor(
    readonly store: Store,
    readonly replica: Replica,
    private readonly identity: Identity,
    private readonly options: ServiceOptions,
  ) {
    const { tickMs = 1_000, log = () => undefined } = options;
    this.log = log;
    setMaxListeners(0, this.signal);
    this.nextTickAt = Date.now() + tickMs;
    replica.on("reloaded", () => {
      log({
        level: "warn",
        event: "reloaded",
        detail: "The log had moved on, or lost its end. The queue was read again from its last chunk.",
      });
    });
    replica.on("applied", (operation, { result, refusal }) => {
      if (operation.op === "settings" && !refusal) {
        log({ level: "info", event: "settings", changed: Object.keys(operation.change) });
        this.nextTickAt = Math.min(this.nextTickAt, Date.now() + tickMs);
        this.report("policy", undefined);
      }
      if (replica.journal.tape.unsealedEntries <= 1) this.unsealedSince = undefined;
      if (result === undefined) return;
      // Any replica's tick counts, so together they tick about as often as one.
      this.nextTickAt = Date.now() + Math.max(tickMs, result.policyError === null ? 0 : PAUSE_AFTER_POLICY_ERROR_MS);
      this.report("policy", result.policyError ?? undefined);
    });
  }

  /** The store is closed when the service stops, or fails to start. */
  static async start(store: Store, options: ServiceOptions = {}): Promise<Service> {
    try {
      const identity = await Identity.of(store, DEFAULT_QUEUE_SETTINGS);
      const service = new Service(
        store,
        await Replica.open(store, identity.origin, options.keepChunks ?? Infinity),
        identity,
        options,
      );
      await service.configure(options.settings ?? {});
      service.repeat("store", Math.min(POLL_MS, options.tickMs ?? POLL_MS), () => service.tend());
      return service;
    } catch (error) {
      store.close();
      throw error;
    }
  }

  get signal(): AbortSignal {
    return this.stopping.signal;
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

  async tick(): Promise<TickResult> {
    return (await this.perform({ op: "tick" })).result as TickResult;
  }

  /** A policy is tried on made-up players first, and refused with a PolicyError if it fails there. */
  async configure(wanted: Partial<QueueSettings>): Promise<void> {
    await this.replica.sync();
    const before = this.replica.machine.head.settings;
    // The verifier reads the tape by this schema, and anything else on it would be a mismatch for good.
    const settings = changed(before, checked(settingsChangeSchema, wanted, "The configuration"));
    if (settings.system === "teams") settings.policy ??= this.options.defaultPolicy ?? null;
    const message = conflictIn(settings);
    if (message !== undefined) throw new RefusedError({ code: "settings", message });

    const differs = ([name, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(before[name as keyof QueueSettings]);
    const change: Partial<QueueSettings> = Object.fromEntries(Object.entries(settings).filter(differs));
    if (Object.keys(change).length === 0) return;
    if (settings.policy && (settings.system === "teams" || change.policy))
      tryPolicy(await this.replica.engine(), settings.policy, settings.size);
    await this.perform({ op: "settings", change });
  }

  /** Runs a duty again and again until the service stops. A failure is reported, and tried again. */
  repeat(duty: Duty, pauseMs: number, step: () => Promise<void>, mostBackOff = 16): void {
    const loop = async (): Promise<void> => {
      for (let failures = 0; !this.signal.aborted;) {
        const problem = await step().then(() => undefined, messageOf);
        failures = problem === undefined ? 0 : failures + 1;
        this.report(duty, problem);
        await setTimeout(pauseMs * Math.min(2 ** failures, mostBackOff), undefined, { signal: this.signal }).catch(
          () => undefined,
        );
      }
    };
    this.loops.push(loop());
  }

  /** Publishes what is not sealed yet, and closes the store. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
    if (this.replica.journal.tape.unsealedEntries > 0) await this.perform({ op: "seal" }).catch(() => undefined);
    await this.replica.idle();
    this.store.close();
  }

  private report(duty: Duty, detail: string | undefined): void {
    if (this.signal.aborted || this.problems.get(duty) === detail) return;
    if (detail === undefined) this.problems.delete(duty);
    else this.problems.set(duty, detail);
    this.log(
      detail === undefined
        ? { level: "info", event: "recovered", duty }
        : { level: "error", event: "failed", duty, detail },
    );
  }

  private async tend(): Promise<void> {
    const { replica } = this;
    await replica.sync();
    // An empty queue needs no tick, and its tape does not grow.
    if (replica.machine.pool.size === 0) this.nextTickAt = Date.now() + (this.options.tickMs ?? 1_000);
    else if (Date.now() >= this.nextTickAt) await this.tick();
    if (replica.journal.tape.unsealedEntries === 0) return;
    this.unsealedSince ??= Date.now();
    if (Date.now() - this.unsealedSince >= (this.options.sealMs ?? 60_000)) await this.perform({ op: "seal" });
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
