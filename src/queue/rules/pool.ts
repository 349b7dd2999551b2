import type { QueuedTicket, Ticket } from "./ticket.js";

/** The waiting tickets in order of arrival, by player and by party. */
export class Pool {
  private readonly tickets = new Map<string, QueuedTicket>();
  private readonly parties = new Map<string, Set<string>>();

  constructor(tickets: readonly QueuedTicket[]) {
    for (const ticket of tickets) this.put(ticket);
  }

  get size(): number {
    return this.tickets.size;
  }

  get(player: string): QueuedTicket | undefined {
    return this.tickets.get(player);
  }

  all(): QueuedTicket[] {
    return [...this.tickets.values()];
  }

  membersOf(party: string): QueuedTicket[] {
    return [...(this.parties.get(party) ?? [])].map((player) => this.tickets.get(player) as QueuedTicket);
  }

  /** A player who is there already keeps their place. */
  put(ticket: QueuedTicket): void {
    const { player, party } = ticket;
    this.leaveParty(this.tickets.get(player));
    this.tickets.set(player, ticket);
    if (party !== undefined) this.parties.set(party, (this.parties.get(party) ?? new Set<string>()).add(player));
  }

  remove(ticket: Ticket): void {
    this.tickets.delete(ticket.player);
    this.leaveParty(ticket);
  }

  /** Quicker than one by one, since a match has every member of its parties. */
  removeMatch(tickets: readonly Ticket[]): void {
    let lastParty: string | undefined;
    for (const { player, party } of tickets) {
      this.tickets.delete(player);
      if (party !== undefined && party !== lastParty) this.parties.delete((lastParty = party));
    }
  }

  keepOnly(kept: ReadonlySet<QueuedTicket>): void {
    const left = this.all().filter((ticket) => kept.has(ticket));
    this.tickets.clear();
    this.parties.clear();
    for (const ticket of left) this.put(ticket);
  }

  /** Moves the start of every wait. The tickets are replaced, since a running tick still reads the old ones. */
  shift(milliseconds: number): void {
    for (const ticket of this.all()) this.tickets.set(ticket.player, { ...ticket, since: ticket.since + milliseconds });
  }

  private leaveParty(ticket: Ticket | undefined): void {
    if (ticket?.party === undefined) return;
    const members = this.parties.get(ticket.party);
    members?.delete(ticket.player);
    if (members?.size === 0) this.parties.delete(ticket.party);
  }
}
