// The running matches that a queue knows of. A full one is kept until it times out, so that a late report is known as such.
import { counted } from "../../core/counts.js";
import { type Backfill, emptySeatsOf, MAX_BACKFILLS, type OpenMatch } from "./backfill.js";
import type { Fill, Refusal } from "./effects.js";
import type { Seating } from "./seating.js";
import type { QueueSettings } from "./settings.js";

/** So many, beside a queue at its capacity, still fit in a checkpoint. */
const MAX_SEATS = 100_000;

export function fillOf(open: OpenMatch): Fill {
  return { match: open.match, fills: open.fills, emptySeats: emptySeatsOf(open) };
}

function faultIn({ sides }: Backfill, settings: QueueSettings): string | undefined {
  const seats = settings.size / settings.sides;
  if (sides.length !== settings.sides)
    return `A match of this queue has ${counted(settings.sides, "side")}, and the report has ${sides.length}.`;
  if (sides.some(({ length }) => length > seats)) return `A side has more players than its ${seats} seats.`;
  const players = sides.flat().map(({ player }) => player);
  if (new Set(players).size < players.length) return "A player is listed twice.";
  return players.length === 0 ? "A running match must have a player." : undefined;
}

export class OpenMatches {
  /** The longest waiting first. */
  private readonly byId = new Map<string, OpenMatch>();
  private seats = 0;

  constructor(all: readonly OpenMatch[]) {
    for (const open of all) this.put(open);
  }

  get size(): number {
    return this.byId.size;
  }

  get(match: string): OpenMatch | undefined {
    return this.byId.get(match);
  }

  all(): OpenMatch[] {
    return [...this.byId.values()];
  }

  /** Not those of an earlier `size` or `sides`, whose seats the settings no longer describe. */
  fillable({ size, sides }: QueueSettings): OpenMatch[] {
    return this.all().filter((open) => open.size === size && open.sides.length === sides && emptySeatsOf(open) > 0);
  }

  /** Replaces an earlier report, and keeps the time waited if that had an empty seat. */
  report(backfill: Backfill, settings: QueueSettings, now: number): Refusal | undefined {
    const { match, fills = 0 } = backfill;
    const [known, message] = [this.get(match), faultIn(backfill, settings)];
    if (message !== undefined) return { code: "backfill", message };
    if (known && fills < known.fills)
      return {
        code: "stale",
        message: `Players were sent to the match since, as its outcomes show. List those who play, and give fills as ${known.fills}.`,
      };
    if ((!known && this.size >= MAX_BACKFILLS) || this.seats - (known?.size ?? 0) + settings.size > MAX_SEATS)
      return { code: "full", message: `The queue is full, at ${this.size} backfills. Try again shortly.` };
    const since = known && emptySeatsOf(known) > 0 ? known.since : now;
    this.put({ match, region: backfill.region, sides: backfill.sides, fills, size: settings.size, since });
    return undefined;
  }

  /** One that has been sent players stays, with no empty seat. False if it is not known. */
  withdraw(match: string): boolean {
    const known = this.get(match);
    if (known && known.fills > 0) this.put({ ...known, size: known.size - emptySeatsOf(known) });
    else this.remove(match);
    return known !== undefined;
  }

  /** Seats the newcomers. Its wait for the remaining seats begins anew. */
  fill(open: OpenMatch, { tickets, sides }: Seating, now: number): Fill {
    const newcomersOn = (side: number): OpenMatch["sides"][number] =>
      tickets
        .filter(({ player }) => sides?.[side]?.includes(player) ?? true)
        .map(({ player, rating, party }) => ({ player, rating, party }));
    const filled = {
      ...open,
      sides: open.sides.map((seated, side) => [...seated, ...newcomersOn(side)]),
      fills: open.fills + 1,
      since: now,
    };
    this.remove(open.match);
    this.put(filled);
    return fillOf(filled);
  }

  /** Drops those that have waited since then or longer, and gives those of them that have an empty seat. */
  expire(since: number, spared: ReadonlySet<string>): Fill[] {
    const expired = this.all().filter((open) => open.since <= since && !spared.has(open.match));
    for (const { match } of expired) this.remove(match);
    return expired.map(fillOf).filter(({ emptySeats }) => emptySeats > 0);
  }

  shift(milliseconds: number): void {
    for (const open of this.all()) this.byId.set(open.match, { ...open, since: open.since + milliseconds });
  }

  private remove(match: string): void {
    this.seats -= this.get(match)?.size ?? 0;
    this.byId.delete(match);
  }

  private put(open: OpenMatch): void {
    if (this.get(open.match)?.since !== open.since) this.remove(open.match);
    this.seats += open.size - (this.get(open.match)?.size ?? 0);
    this.byId.set(open.match, open);
  }
}
