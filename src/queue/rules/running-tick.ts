// A tick between its beginning and its end. It works on the queue as that was when it began, so the queue can go on
// taking operations meanwhile.
import type { Backfill } from "./backfill.js";
import type { QueueMatch, TickResult } from "./effects.js";
import type { OpenMatches } from "./open-matches.js";
import type { Pool } from "./pool.js";
import type { Seated, Seating, Waiting } from "./seating.js";
import type { QueuedTicket, Ticket } from "./ticket.js";

const MATCHED_BY = ["rating", "party", "partySize", "region", "latency"] as const;

export class RunningTick {
  private readonly changedPlayers = new Set<string>();
  private readonly changedMatches = new Set<string>();
  /** Whether the pool may hold other objects than the tick was given. */
  private isRenewed = false;
  private jumped = 0;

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
    if (before && JSON.stringify(before) !== JSON.stringify(this.openMatches.get(before.match)))
      this.changedMatches.add(before.match);
  }

  noteJump(milliseconds: number): void {
    this.jumped += milliseconds;
    this.isRenewed = true;
  }

  /** Takes the matched and the timed out from the queue. Those of a match that has changed wait for the next tick. */
  settle({ matches: seatings }: Seated, queue: string, now: number): TickResult {
    const { pool, openMatches, waiting } = this;
    const [matches, dropped]: [QueueMatch[], Seating[]] = [[], []];
    const prefix = `${queue}-${this.number}-`;
    for (const seating of seatings) {
      if (this.hasChanged(seating)) {
        dropped.push(seating);
        continue;
      }
      const { sides, joins } = seating;
      const tickets = this.isRenewed ? this.asQueued(seating.tickets) : seating.tickets;
      const match: QueueMatch = { id: prefix + String(matches.length + 1), tickets, sides };
      if (joins) match.backfill = openMatches.fill(joins, seating, now);
      pool.removeMatch(tickets);
      matches.push(match);
    }

    // A ticket has its last chance before it is given up.
    const limit = waiting.moment.now + this.jumped - 1_000 * waiting.settings.timeout;
    const calledOff = dropped.map(({ tickets }) => tickets.map(({ player }) => player));
    const spared = new Set(calledOff.flat());
    const timedOut = pool.all().filter(({ player, since }) => since <= limit && !spared.has(player));
    for (const ticket of timedOut) pool.remove(ticket);
    const unfilled = openMatches.expire(limit, new Set(dropped.flatMap(({ joins }) => joins?.match ?? [])));
    return {
      ...{ tick: this.number, matches, timedOut, policyError: null },
      ...(unfilled.length > 0 && { unfilled }),
      ...(calledOff.length > 0 && { calledOff }),
    };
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
