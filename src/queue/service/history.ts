// The latest outcomes, for clients that were away.
import type { Fill, QueueMatch, TickResult } from "../rules/effects.js";
import type { Hold } from "../rules/seating.js";
import type { QueuedTicket } from "../rules/ticket.js";

export const KEPT_TICKETS = 100_000;
const KEPT_MS = 3_600_000;

/** Outcomes are forgotten by the page, since taking a large tick out of an index one by one would hold requests up. */
const PAGE_TICKETS = 20_000;

/** `number` counts from 1, and is the same on every replica. */
export type Outcome = { number: number; at: number; chunk: number } & (
  | { type: "match"; match: QueueMatch }
  | { type: "timeout"; ticket: QueuedTicket; heldBy?: Hold }
  | { type: "unfilled"; backfill: Fill }
);

export function ticketsOf(outcome: Outcome): QueuedTicket[] {
  if (outcome.type === "unfilled") return [];
  return outcome.type === "match" ? outcome.match.tickets : [outcome.ticket];
}

export function outcomesOf(result: TickResult, before: number, at: number, chunk: number): Outcome[] {
  let number = before;
  const holds = new Map(result.held?.map(({ player, heldBy }) => [player, heldBy]));
  return result.matches
    .map((match): Outcome => ({ number: ++number, at, chunk, type: "match", match }))
    .concat(
      result.timedOut.map((ticket): Outcome => ({
        number: ++number,
        at,
        chunk,
        type: "timeout",
        ticket,
        heldBy: holds.get(ticket.player),
      })),
      result.unfilled?.map((backfill): Outcome => ({ number: ++number, at, chunk, type: "unfilled", backfill })) ?? [],
    );
}

/** Consecutive outcomes. */
class Page {
  readonly outcomes: Outcome[] = [];
  /** When each came, by a clock that does not jump. */
  readonly times: number[] = [];
  readonly byPlayer = new Map<string, Outcome>();
  weight = 0;

  constructor(readonly first: number) {}
}

function weightOf(outcome: Outcome): number {
  return outcome.type === "match" ? outcome.match.tickets.length : 1;
}

export class History {
  firstKept: number;
  private readonly pages: Page[] = [];
  /** By the id of a tick's matches without its last part: the number that the first one's would be if that were 0. */
  private readonly ticks = new Map<string, number>();
  private tickets = 0;
  private jumped = 0;

  /** `last` is the number of the outcome before the first that will be added. */
  constructor(public last: number) {
    this.firstKept = last + 1;
  }

  get oldest(): Outcome | undefined {
    return this.get(this.firstKept);
  }

  get(number: number): Outcome | undefined {
    const page = number < this.firstKept ? undefined : this.pages.findLast(({ first }) => first <= number);
    return page?.outcomes[number - page.first];
  }

  latestOf(player: string): Outcome | undefined {
    const latest = this.pages.findLast(({ byPlayer }) => byPlayer.has(player))?.byPlayer.get(player);
    return latest && this.get(latest.number);
  }

  ofMatch(id: string): Outcome | undefined {
    const cut = id.lastIndexOf("-") + 1;
    const outcome = this.get((this.ticks.get(id.slice(0, cut)) ?? NaN) + Number(id.slice(cut)));
    return outcome?.type === "match" && outcome.match.id === id ? outcome : undefined;
  }

  /** A jump of the clock ages nothing. */
  noteJump(milliseconds: number): void {
    this.jumped += milliseconds;
  }

  /** Room is made before a tick's first outcomes, so a tick is kept whole however large it is. */
  add(outcomes: readonly Outcome[], isLaterPart = false): void {
    const [first, last] = [outcomes[0], outcomes.at(-1)];
    if (first === undefined || last === undefined) return;
    if (!isLaterPart) this.forgetUpTo(last.at - this.jumped - KEPT_MS);
    if (this.pages.length === 0) this.firstKept = first.number;
    let [page, tick] = [this.pages.at(-1), undefined as string | undefined];
    for (const outcome of outcomes) {
      if (page === undefined || page.weight >= PAGE_TICKETS) this.pages.push((page = new Page(outcome.number)));
      page.outcomes.push(outcome);
      page.times.push(outcome.at - this.jumped);
      page.weight += weightOf(outcome);
      this.tickets += weightOf(outcome);
      for (const { player } of ticketsOf(outcome)) page.byPlayer.set(player, outcome);
      if (outcome.type !== "match" || (tick !== undefined && outcome.match.id.startsWith(tick))) continue;
      tick = outcome.match.id.replace(/\d+$/, "");
      this.ticks.set(tick, outcome.number - Number(outcome.match.id.slice(tick.length)));
    }
    this.last = last.number;
  }

  private forgetUpTo(time: number): void {
    for (let page = this.pages[0]; page; page = this.pages[0]) {
      const place = this.firstKept - page.first;
      const outcome = page.outcomes[place];
      if (outcome === undefined) this.pages.shift();
      else if (this.tickets <= KEPT_TICKETS && (page.times[place] ?? 0) >= time) break;
      else [this.tickets, this.firstKept] = [this.tickets - weightOf(outcome), this.firstKept + 1];
    }
    // A tick has fewer matches than this, so none that is kept is of one that began earlier.
    for (const [tick, start] of this.ticks) {
      if (start >= this.firstKept - 2 * KEPT_TICKETS) break;
      this.ticks.delete(tick);
    }
  }
}
