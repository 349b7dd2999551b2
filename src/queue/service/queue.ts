// The queue as a library: one process, in memory, with no tape.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { InputError } from "../../core/errors.js";
import { type Backfill, backfillSchema } from "../rules/backfill.js";
import type { Effect, Fill, Refusal, TickResult } from "../rules/effects.js";
import { checked } from "../rules/fields.js";
import { jumpOf } from "../rules/jumps.js";
import { QueueMachine } from "../rules/machine.js";
import { fillOf } from "../rules/open-matches.js";
import type { Operation } from "../rules/operations.js";
import type { Hold } from "../rules/seating.js";
import { changed, DEFAULT_QUEUE_SETTINGS, type QueueSettings, settingsChangeSchema } from "../rules/settings.js";
import { newState } from "../rules/state.js";
import type { PolicyEngine } from "../rules/teams/policy.js";
import { tryPolicy } from "../rules/teams/trial.js";
import { type QueuedTicket, ratingSchema, type Ticket, ticketSchema } from "../rules/ticket.js";

/** A queue's first settings, its policy engine and its clock. */
export interface QueueOptions extends Partial<QueueSettings> {
  /** For the system `teams`. */
  engine?: PolicyEngine;
  /** The time in milliseconds. The default is Date.now. A step back counts as no wait. */
  now?: () => number;
}

/** The queue would not take a ticket or a setting. Nothing was changed. */
export class RefusedError extends InputError {
  override readonly name = "RefusedError";
  readonly code: Refusal["code"];

  constructor({ code, message }: Refusal) {
    super(message);
    this.code = code;
  }
}

/** What became of a ticket that was put into the queue. */
export interface Enqueued {
  ticket: QueuedTicket;
  /** Whether it took the place of the player's earlier ticket, whose wait it keeps. */
  replaced: boolean;
  /** Why it cannot be matched as things stand. */
  heldBy: Hold | null;
}

/** Random, so that match ids are unique across restarts. */
export function newQueueId(): string {
  return bytesToHex(randomBytes(12));
}

export function enqueuedIn(machine: QueueMachine, tickets: readonly Ticket[], { replaced = [] }: Effect): Enqueued[] {
  return tickets.map(({ player }, index) => {
    const ticket = machine.pool.get(player) as QueuedTicket;
    return { ticket, replaced: replaced[index] === true, heldBy: machine.holdOn(ticket) ?? null };
  });
}

/** Undefined if the queue knows of no such match. */
export function fillIn(machine: QueueMachine, match: string): Fill | undefined {
  const open = machine.openMatches.get(match);
  return open && fillOf(open);
}

/** The rated queue, in memory: tickets go in, and each tick gives matches. */
export class Queue {
  private readonly machine: QueueMachine;
  private readonly now: () => number;

  constructor({ engine, now = Date.now, ...settings }: QueueOptions = {}) {
    this.machine = new QueueMachine(newState(newQueueId(), "", DEFAULT_QUEUE_SETTINGS), engine);
    this.now = now;
    this.configure(settings);
  }

  get settings(): Readonly<QueueSettings> {
    return this.machine.head.settings;
  }

  size(): number {
    return this.machine.pool.size;
  }

  /** Queuing again replaces the ticket, and keeps the time waited. */
  enqueue(ticket: Ticket): Enqueued {
    return this.enqueueAll([ticket])[0] as Enqueued;
  }

  /** All or none, so that no tick can come between a party's tickets. */
  enqueueAll(tickets: readonly Ticket[]): Enqueued[] {
    const valid = tickets.map((ticket) => checked(ticketSchema, ticket, "The ticket"));
    return enqueuedIn(this.machine, valid, this.insist({ op: "enqueue", tickets: valid }));
  }

  /** False if the player was not queued. */
  dequeue(player: string): boolean {
    return this.apply({ op: "dequeue", player }).refusal === undefined;
  }

  isQueued(player: string): boolean {
    return this.machine.pool.get(player) !== undefined;
  }

  /** Why the player cannot be matched as things stand. Null if nothing holds them, or they are not queued. */
  heldBy(player: string): Hold | null {
    const ticket = this.machine.pool.get(player);
    return (ticket && this.machine.holdOn(ticket)) ?? null;
  }

  /** False if the player is not queued. */
  updateRating(player: string, rating: number): boolean {
    return (
      this.apply({ op: "rate", player, rating: checked(ratingSchema, rating, "The rating") }).refusal === undefined
    );
  }

  /** Undefined if the player is not queued. */
  getRating(player: string): number | undefined {
    return this.machine.pool.get(player)?.rating;
  }

  /** Asks for players for a running match. A second report replaces the first, and keeps the time waited. */
  backfill(report: Backfill): Fill {
    const backfill = checked(backfillSchema, report, "The backfill");
    this.insist({ op: "backfill", backfill });
    return fillIn(this.machine, backfill.match) as Fill;
  }

  /** False if the match has no backfill. */
  withdraw(match: string): boolean {
    return this.apply({ op: "withdraw", match }).refusal === undefined;
  }

  /** One tick. Those who are matched or have timed out leave the queue. */
  tryMatch(): TickResult {
    return this.apply({ op: "tick" }).result as TickResult;
  }

  /** A policy is tried on made-up players first, and refused with a PolicyError if it fails there. */
  configure(settings: Partial<QueueSettings>): void {
    const change = checked(settingsChangeSchema, settings, "The configuration");
    const { system, policy, size } = changed(this.settings, change);
    const { engine } = this.machine;
    if (system === "teams" && engine === undefined)
      throw new InputError("The system teams needs the engine that loadPolicyEngine gives.");
    if (system === "teams" && engine && policy) tryPolicy(engine, policy, size);
    this.insist({ op: "settings", change });
  }

  /** The latest VRF word, which breaks ties together with each tick's number. It is 0 until one is set. */
  setWord(word: bigint): void {
    if (word !== BigInt.asUintN(256, word)) throw new InputError("A word is a whole number from 0 to 2^256 - 1.");
    this.insist({ op: "word", round: this.machine.head.round + 1, word: String(word) });
  }

  private apply(operation: Operation): Effect {
    const now = Math.floor(this.now());
    // Only its caller knows whether a step forward is time that has passed.
    return this.machine.apply(operation, now, { jump: Math.min(jumpOf(now - this.machine.head.clock, 0), 0) });
  }

  private insist(operation: Operation): Effect {
    const effect = this.apply(operation);
    if (effect.refusal) throw new RefusedError(effect.refusal);
    return effect;
  }
}
