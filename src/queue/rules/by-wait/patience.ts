import { inUnits } from "../line.js";
import type { QueueSettings } from "../settings.js";
import { MAX_TICKET_RATING } from "../ticket.js";

/** No two ratings are further apart. */
const ANY_SPREAD = inUnits(2 * MAX_TICKET_RATING);

/** What a ticket accepts. Its level is how often its tolerance has widened. */
export class Patience {
  /** The milliseconds from one level to the next. */
  readonly period: number;
  private readonly tolerance: number;
  private readonly step: number;
  private readonly gap: number;
  private readonly anyGap: number;

  constructor({ system, size, sides, tolerance, widenBy, widenEvery, partySizeGap }: QueueSettings) {
    this.period = 1_000 * widenEvery;
    this.tolerance = system === "teams" ? ANY_SPREAD : inUnits(tolerance);
    this.step = system === "balanced" ? inUnits(widenBy) : 0;
    this.anyGap = size / sides - 1;
    this.gap = system === "classic" ? this.anyGap : (partySizeGap ?? this.anyGap);
  }

  levelAfter(wait: number): number {
    return Math.floor(wait / this.period);
  }

  spreadAt(level: number): number {
    return Math.min(this.tolerance + this.step * level, ANY_SPREAD);
  }

  spreadAfter(wait: number): number {
    return this.spreadAt(this.levelAfter(wait));
  }

  /** The first that accepts a spread beyond the plain tolerance. */
  levelFor(spread: number): number {
    return Math.ceil((spread - this.tolerance) / this.step);
  }

  /** By how many players the sides' largest parties may differ. */
  gapAt(level: number): number {
    return Math.min(this.gap + level, this.anyGap);
  }

  gapAfter(wait: number): number {
    return this.gapAt(this.levelAfter(wait));
  }
}
