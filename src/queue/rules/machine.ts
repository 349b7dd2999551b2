// A queue as a deterministic machine. The library, every replica of the service and the verifier all run this one.
import { QUEUE_VERSION } from "./format.js";
import { seedOf } from "./line.js";
import type { Operation, QueueState } from "./operations.js";
import { Pool } from "./pool.js";
import type { Hold, Seating } from "./seating.js";
import { changed, conflictIn, type QueueSettings } from "./settings.js";
import { type PolicyEngine, PolicyError } from "./teams/policy.js";
import type { QueuedTicket, Ticket } from "./ticket.js";
import { queueRules } from "./versions.js";

/** Tickets that a tick has put together. */
export interface QueueMatch {
  /** The queue's id, the tick's number, and the match's number within it. */
  id: string;
  tickets: QueuedTicket[];
  /** The players of each side, if the settings split matches. */
  sides: string[][] | null;
}

/** The matches of one tick, and the tickets that it gave up. */
export interface TickResult {
  tick: number;
  matches: QueueMatch[];
  timedOut: QueuedTicket[];
  /** If the script failed, nobody was matched and nobody timed out. */
  policyError: string | null;
}

/** Why an operation changed nothing. */
export interface Refusal {
  code: "not queued" | "full" | "party" | "twice" | "settings" | "out of turn";
  message: string;
}

export interface Effect {
  refusal?: Refusal;
  /** For `enqueue`: whether each ticket took the place of an earlier one. */
  replaced?: boolean[];
  result?: TickResult;
}

const PARTY_FAULTS: Partial<Record<Hold, string>> = {
  "solo tickets only": "The system classic takes solo tickets only.",
  "party too large": "The party is larger than a match, or than one of its sides.",
  "party in two regions": "The party's tickets name different regions.",
};

const NOT_QUEUED: Effect = { refusal: { code: "not queued", message: "The player is not queued." } };

export function newState(queue: string, signer: string, settings: QueueSettings): QueueState {
  return {
    queue,
    signer,
    anchor: null,
    round: 0,
    word: "0",
    clock: 0,
    position: 0,
    ticks: 0,
    outcomes: 0,
    settings,
    tickets: [],
  };
}

export class QueueMachine {
  readonly pool: Pool;
  private readonly fields: Omit<QueueState, "tickets">;

  constructor(
    { tickets, ...fields }: QueueState,
    public engine?: PolicyEngine,
    readonly rules = queueRules(QUEUE_VERSION),
  ) {
    this.pool = new Pool(tickets);
    this.fields = fields;
  }

  get head(): Readonly<Omit<QueueState, "tickets">> {
    return this.fields;
  }

  state(): QueueState {
    return { ...this.fields, tickets: this.pool.all() };
  }

  holdOn(ticket: QueuedTicket): Hold | undefined {
    return this.rules.holdOn(
      ticket.party === undefined ? [ticket] : this.pool.membersOf(ticket.party),
      this.fields.settings,
    );
  }

  apply(operation: Operation, time: number): Effect {
    const clock = Math.max(this.fields.clock, time);
    const effect = this.perform(operation, clock);
    this.fields.clock = clock;
    this.fields.position++;
    return effect;
  }

  private perform(operation: Operation, now: number): Effect {
    const { fields, pool } = this;
    switch (operation.op) {
      case "enqueue":
        return this.enqueue(operation.tickets, operation.onlyIfQueued === true, now);
      case "dequeue":
      case "rate": {
        const ticket = pool.get(operation.player);
        if (ticket === undefined) return NOT_QUEUED;
        if (operation.op === "dequeue") pool.remove(ticket);
        else pool.put({ ...ticket, rating: operation.rating });
        return {};
      }
      case "settings": {
        const settings = changed(fields.settings, operation.change);
        const message = conflictIn(settings);
        if (message !== undefined) return { refusal: { code: "settings", message } };
        fields.settings = settings;
        return {};
      }
      case "tick":
        return { result: this.tick(now) };
      case "anchor":
        if (fields.anchor !== null) return { refusal: { code: "out of turn", message: "The tape has its anchor." } };
        fields.anchor = operation.place;
        return {};
      case "word":
        if (operation.round !== fields.round + 1)
          return { refusal: { code: "out of turn", message: "That is not the next word." } };
        [fields.round, fields.word] = [operation.round, operation.word];
        return {};
      case "seal":
        return {};
    }
  }

  /** All of them, or none. */
  private enqueue(tickets: readonly Ticket[], onlyIfQueued: boolean, now: number): Effect {
    const { pool } = this;
    const queued = tickets.map((ticket): QueuedTicket => ({ ...ticket, since: pool.get(ticket.player)?.since ?? now }));
    const replaced = tickets.map(({ player }) => pool.get(player) !== undefined);
    if (onlyIfQueued && replaced.includes(false)) return NOT_QUEUED;
    const refusal = this.refusalOf(queued, replaced.filter((known) => !known).length);
    if (refusal !== undefined) return { refusal };
    for (const ticket of queued) pool.put(ticket);
    return { replaced };
  }

  private refusalOf(tickets: readonly QueuedTicket[], newcomers: number): Refusal | undefined {
    const { settings } = this.fields;
    const players = new Set(tickets.map(({ player }) => player));
    if (players.size < tickets.length) return { code: "twice", message: "A player is listed twice." };
    if (newcomers > 0 && this.pool.size + newcomers > settings.capacity)
      return { code: "full", message: `The queue is full, at ${settings.capacity} tickets. Try again shortly.` };
    for (const { party, partySize = 1 } of tickets) {
      if (party === undefined) {
        if (partySize > 1) return { code: "party", message: "A ticket with a partySize needs a party." };
        continue;
      }
      const members = [
        ...this.pool.membersOf(party).filter(({ player }) => !players.has(player)),
        ...tickets.filter((ticket) => ticket.party === party),
      ];
      const hold = settings.system === "classic" ? "solo tickets only" : this.rules.holdOn(members, settings);
      const message = hold && PARTY_FAULTS[hold];
      if (message !== undefined) return { code: "party", message };
    }
    return undefined;
  }

  private tick(now: number): TickResult {
    const { fields, pool } = this;
    const { settings, queue } = fields;
    const tick = fields.ticks + 1;
    let groups: Seating[];
    try {
      const moment = { now, seed: seedOf(BigInt(fields.word), tick) };
      groups = this.rules.seat({ tickets: pool.all(), backfills: [], settings, moment }, this.engine).matches;
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      fields.ticks = tick;
      return { tick, matches: [], timedOut: [], policyError: error.message };
    }
    const prefix = `${queue}-${tick}-`;
    const matches = groups.map(({ tickets, sides }, index) => ({
      id: prefix + String(index + 1),
      tickets,
      sides,
    }));
    for (const group of groups) for (const ticket of group.tickets) pool.remove(ticket);
    // A ticket has its last chance before it is given up.
    const timedOut = pool.all().filter(({ since }) => now - since >= 1_000 * settings.timeout);
    for (const ticket of timedOut) pool.remove(ticket);
    fields.ticks = tick;
    fields.outcomes += matches.length + timedOut.length;
    return { tick, matches, timedOut, policyError: null };
  }
}
