// A queue as a deterministic machine. The library, every replica of the service and the verifier all run this one.
import { refusalOf } from "./admission.js";
import type { Backfill } from "./backfill.js";
import { type Effect, refused } from "./effects.js";
import { seedOf } from "./line.js";
import { OpenMatches } from "./open-matches.js";
import type { Operation } from "./operations.js";
import { Pool } from "./pool.js";
import { RunningTick } from "./running-tick.js";
import type { Hold, Seated, Seating } from "./seating.js";
import { changed, conflictIn, DEFAULT_PARTY_SETTINGS } from "./settings.js";
import type { QueueHead, QueueState } from "./state.js";
import { type PolicyEngine, PolicyError } from "./teams/policy.js";
import type { QueuedTicket, Ticket } from "./ticket.js";
import { type QueueRules, queueRules } from "./versions.js";

/** What the rules make of a tick. */
export type Plan = { matches: Iterable<Seating>; unopposed: QueuedTicket[] } | { policyError: string };

export interface Circumstances {
  /** How far the clock has jumped since the last operation, in milliseconds. A jump counts as no wait. */
  jump?: number;
  /** For a tick that has been worked out already. The verifier never takes one. */
  plan?: Plan;
}

/** A tick that was begun gives its outcomes out in parts of about so many tickets, with room for requests between. */
const TICKETS_A_PART = 4_000;

const NOT_QUEUED = refused("not queued", "The player is not queued.");
const TICK_RUNS = refused("out of turn", "A tick is running.");

export class QueueMachine {
  readonly pool: Pool;
  readonly openMatches: OpenMatches;
  rules: QueueRules;
  running: RunningTick | undefined;
  /** The position at which the last chunk ended. */
  sealedAt: number;
  private readonly fields: QueueHead;
  /** As the last tick found them. It only explains a wait, and is no part of the state. */
  private unopposed = new Set<string>();

  constructor(
    { tickets, backfills = [], ...fields }: QueueState,
    public engine?: PolicyEngine,
  ) {
    this.rules = queueRules(fields.rules);
    this.pool = new Pool(tickets);
    this.openMatches = new OpenMatches(backfills);
    this.sealedAt = fields.position;
    this.fields = fields;
  }

  get head(): Readonly<QueueHead> {
    return this.fields;
  }

  /** Whether a tick would have nothing to do. */
  get isEmpty(): boolean {
    return this.pool.size + this.openMatches.size === 0;
  }

  state(): QueueState {
    const state = { ...this.fields, tickets: this.pool.all() };
    return this.rules.version === 1 ? state : { ...state, backfills: this.openMatches.all() };
  }

  holdOn(ticket: QueuedTicket): Hold | undefined {
    const members = ticket.party === undefined ? [ticket] : this.pool.membersOf(ticket.party);
    const hold = this.rules.holdOn(members, this.fields.settings);
    return hold ?? (members.length > 1 && this.unopposed.has(ticket.player) ? "no party of like size" : undefined);
  }

  /** The costly part of a tick. It changes nothing, so it can be done anywhere and at any time before the tick's end. */
  plan({ waiting }: RunningTick): Seated | { policyError: string } {
    try {
      return this.rules.seat(waiting, this.engine);
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      return { policyError: error.message };
    }
  }

  apply(operation: Operation, time: number, { jump = 0, plan }: Circumstances = {}): Effect {
    if (jump !== 0) this.jump(jump);
    const clock = Math.max(this.fields.clock, time);
    const effect = this.perform(operation, clock, plan);
    this.fields.clock = clock;
    this.fields.position++;
    return effect;
  }

  private jump(milliseconds: number): void {
    const { fields } = this;
    fields.clock += milliseconds;
    if (milliseconds < 0) fields.setBack = (fields.setBack ?? 0) + 1;
    this.pool.shift(milliseconds);
    this.openMatches.shift(milliseconds);
    this.running?.noteJump(milliseconds);
  }

  private perform(operation: Operation, now: number, plan: Plan | undefined): Effect {
    const { fields, running } = this;
    switch (operation.op) {
      case "enqueue":
        return this.enqueue(operation.tickets, operation.onlyIfQueued === true, now);
      case "dequeue":
        return this.amend(operation.player, undefined);
      case "rate":
        return this.amend(operation.player, operation.rating);
      case "backfill":
        return this.report(operation.backfill, now);
      case "withdraw":
        return this.withdraw(operation.match);
      case "settings": {
        const settings = changed(fields.settings, operation.change);
        const conflict = conflictIn(settings);
        if (conflict !== undefined) return refused("settings", conflict);
        fields.settings = settings;
        return {};
      }
      case "begin":
        if (running) return TICK_RUNS;
        this.running = this.newTick(now);
        return {};
      case "tick":
        if (operation.begun !== running?.begun) return refused("out of turn", "That is not the tick that is running.");
        return running ? this.endTick(running, now, TICKETS_A_PART, plan) : this.wholeTick(now);
      case "anchor":
        if (fields.anchor !== null) return refused("out of turn", "The tape has its anchor.");
        fields.anchor = operation.place;
        return {};
      case "word":
        if (operation.round !== fields.round + 1) return refused("out of turn", "That is not the next word.");
        [fields.round, fields.word] = [operation.round, operation.word];
        return {};
      case "seal":
        return this.seal(operation.follows);
      case "upgrade":
        return this.upgrade(operation.version);
    }
  }

  /** All of them, or none. */
  private enqueue(tickets: readonly Ticket[], onlyIfQueued: boolean, now: number): Effect {
    const { pool } = this;
    const queued = tickets.map((ticket): QueuedTicket => ({ ...ticket, since: pool.get(ticket.player)?.since ?? now }));
    const replaced = tickets.map(({ player }) => pool.get(player) !== undefined);
    if (onlyIfQueued && replaced.includes(false)) return NOT_QUEUED;
    const refusal = refusalOf(queued, pool, this.fields.settings, this.rules);
    if (refusal !== undefined) return { refusal };
    for (const ticket of queued) {
      this.running?.noteTicket(ticket.player, ticket);
      pool.put(ticket);
    }
    return { replaced };
  }

  /** Without a rating, the ticket is taken out. */
  private amend(player: string, rating: number | undefined): Effect {
    const ticket = this.pool.get(player);
    if (ticket === undefined) return NOT_QUEUED;
    const next = rating === undefined ? undefined : { ...ticket, rating };
    this.running?.noteTicket(player, next);
    if (next) this.pool.put(next);
    else this.pool.remove(ticket);
    return {};
  }

  private report(backfill: Backfill, now: number): Effect {
    const before = this.openMatches.get(backfill.match);
    const refusal = this.openMatches.report(backfill, this.fields.settings, now);
    if (refusal) return { refusal };
    this.running?.noteBackfill(before);
    return {};
  }

  private withdraw(match: string): Effect {
    const before = this.openMatches.get(match);
    if (!this.openMatches.withdraw(match)) return refused("not queued", "The match has no backfill.");
    this.running?.noteBackfill(before);
    return {};
  }

  private newTick(now: number): RunningTick {
    const { pool, openMatches } = this;
    const { settings, position, ticks, word } = this.fields;
    const moment = { now, seed: seedOf(BigInt(word), ticks + 1) };
    const waiting = { tickets: pool.all(), backfills: openMatches.fillable(settings), settings, moment };
    return new RunningTick(position + 1, ticks + 1, waiting, pool, openMatches);
  }

  private wholeTick(now: number): Effect {
    const tick = this.newTick(now);
    const plan = this.plan(tick);
    if ("matches" in plan) tick.removeAtOnce(plan);
    return this.endTick(tick, now, Infinity, plan);
  }

  private endTick(tick: RunningTick, now: number, most: number, given: Plan | undefined): Effect {
    const { fields } = this;
    const plan = tick.isSettling ? undefined : (given ?? this.plan(tick));
    [fields.ticks, this.running] = [tick.number, undefined];
    if (plan && "policyError" in plan) return { result: { tick: tick.number, matches: [], timedOut: [], ...plan } };
    if (plan) {
      tick.startSettling(plan.matches);
      this.unopposed = new Set(plan.unopposed.map(({ player }) => player));
    }
    const effect = tick.settle(fields.queue, now, most, (ticket) => this.holdOn(ticket));
    const { matches, timedOut, unfilled = [] } = effect.result;
    fields.outcomes += matches.length + timedOut.length + unfilled.length;
    if (effect.goesOn) this.running = tick;
    return effect;
  }

  /** A chunk stands alone, so no tick runs across its end. */
  private seal(follows: number | undefined): Effect {
    if (this.running && (follows !== undefined || this.running.isSettling)) return TICK_RUNS;
    if (follows !== undefined && follows !== this.sealedAt) return refused("out of turn", "That chunk is sealed.");
    [this.running, this.sealedAt] = [undefined, this.fields.position + 1];
    return {};
  }

  private upgrade(version: number): Effect {
    const { fields } = this;
    if (version <= this.rules.version) return refused("out of turn", "The queue has those rules.");
    this.rules = queueRules(version);
    Object.assign(fields, { settings: { ...fields.settings, ...DEFAULT_PARTY_SETTINGS }, rules: version, setBack: 0 });
    return {};
  }
}
