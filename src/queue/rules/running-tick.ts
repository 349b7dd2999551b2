// A tick between its beginning and its end. It works on the queue as that was when it began, so the queue can go on
// taking operations meanwhile.
import { isSameJson } from "../../core/json.js";
import type { Backfill } from "./backfill.js";
import type { Effect, QueueMatch, TickResult } from "./effects.js";
import type { OpenMatches } from "./open-matches.js";
import type { Pool } from "./pool.js";
import type { Hold, Seated, Seating, Waiting } from "./seating.js";
import type { QueuedTicket, Ticket } from "./ticket.js";

const MATCHED_BY = ["rating", "party", "partySize", "region", "latency"] as const;

export class RunningTick {
  private readonly changedPlayers = new Set<string>();
  private readonly changedMatches = new Set<string>();
  /** Whether the pool may hold other objects than the tick was given. */
  private isRenewed = false;
  private jumped = 0;
  /** Those that are still to be given out, and how many have been. */
  private seatings: Iterator<Seating> | undefined;
  private matches = 0;
  private areRemoved = false;
  private readonly sparedPlayers = new Set<string>();
  private readonly sparedMatches = new Set<string>();

  constructor(
    /** The position of its `begin` on the tape. */
    readonly begun: number,
    readonly number: number,
    readonly waiting: Waiting,
    private readonly pool: Pool,
    private readonly openMatches: OpenMatches,
  ) {}

  /** Before the pool gets `next` for that player, or loses them. A ticket that is only repeated changes nothing. */
  noteTicket(player: string, next?: Ticket): void {
    const known = this.pool.get(player);
    this.isRenewed ||= known !== undefined;
    if (known && next && MATCHED_BY.every((field) => known[field] === next[field])) return;
    if (known) this.changedPlayers.add(player);
    if (next?.party !== undefined)
      for (const member of this.pool.membersOf(next.party)) this.changedPlayers.add(member.player);
  }

  /** After a report has replaced `before`, or it has been withdrawn. */
  noteBackfill(before: Backfill | undefined): void {
    if (before && !isSameJson(before, this.openMatches.get(before.match))) this.changedMatches.add(before.match);
  }

  noteJump(milliseconds: number): void {
    this.jumped += milliseconds;
    this.isRenewed = true;
  }

  /** Whether some of its outcomes have been given out. From then on it cannot be dropped. */
  get isSettling(): boolean {
    return this.seatings !== undefined;
  }

  startSettling(seatings: Iterable<Seating>): void {
    this.seatings = seatings[Symbol.iterator]();
  }

  /** For a tick during which nothing has happened. Where few are left, keeping them is quicker than removing the rest. */
  removeAtOnce({ matches, left }: Seated): void {
    const { pool, waiting } = this;
    if (left === undefined || matches.length * waiting.settings.size < 0.8 * pool.size) return;
    pool.keepOnly(new Set(left()));
    this.areRemoved = true;
  }

  /** Takes the next matches from the queue, and after them the timed out, until it has taken `most` tickets. */
  settle(
    queue: string,
    now: number,
    most: number,
    holdOn: (ticket: QueuedTicket) => Hold | undefined,
  ): Effect & { result: TickResult } {
    const { pool, openMatches, waiting } = this;
    const [matches, calledOff]: [QueueMatch[], string[][]] = [[], []];
    const prefix = `${queue}-${this.number}-`;
    let room = most;
    while (room > 0) {
      const next = this.seatings?.next();
      if (next?.done !== false) break;
      const seating = next.value;
      room -= seating.tickets.length;
      if (this.hasChanged(seating)) calledOff.push(this.callOff(seating));
      else matches.push(this.take(seating, prefix + String(++this.matches), now));
    }

    // A ticket has its last chance before it is given up.
    const limit = waiting.moment.now + this.jumped - 1_000 * waiting.settings.timeout;
    const isOverdue = ({ player, since }: QueuedTicket): boolean => since <= limit && !this.sparedPlayers.has(player);
    const timedOut = room > 0 ? pool.all().filter(isOverdue).slice(0, room) : [];
    const held = timedOut.flatMap((ticket) => {
      const heldBy = holdOn(ticket);
      return heldBy ? { player: ticket.player, heldBy } : [];
    });
    for (const ticket of timedOut) pool.remove(ticket);
    const goesOn = timedOut.length >= room;
    const unfilled = goesOn ? [] : openMatches.expire(limit, this.sparedMatches);
    const result = {
      ...{ tick: this.number, matches, timedOut, policyError: null },
      ...(held.length > 0 && { held }),
      ...(unfilled.length > 0 && { unfilled }),
      ...(calledOff.length > 0 && { calledOff }),
    };
    return goesOn ? { result, goesOn } : { result };
  }

  private take(seating: Seating, id: string, now: number): QueueMatch {
    const { sides, joins } = seating;
    const tickets = this.isRenewed ? this.asQueued(seating.tickets) : seating.tickets;
    if (!this.areRemoved) this.pool.removeMatch(tickets);
    return joins
      ? { id, tickets, sides, backfill: this.openMatches.fill(joins, seating, now) }
      : { id, tickets, sides };
  }

  /** Its players wait for the next tick, even past their time-out. */
  private callOff({ tickets, joins }: Seating): string[] {
    const players = tickets.map(({ player }) => player);
    for (const player of players) this.sparedPlayers.add(player);
    if (joins) this.sparedMatches.add(joins.match);
    return players;
  }

  private hasChanged({ tickets, joins }: Seating): boolean {
    const { changedPlayers } = this;
    if (joins && this.changedMatches.has(joins.match)) return true;
    return changedPlayers.size > 0 && tickets.some(({ player }) => changedPlayers.has(player));
  }

  /** With their latest metadata. */
  private asQueued(tickets: readonly QueuedTicket[]): QueuedTicket[] {
    return tickets.map(({ player }) => this.pool.get(player) as QueuedTicket);
  }
}
