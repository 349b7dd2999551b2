// What is worth telling a person, and when. It is given the time, and does no I/O.
import type { Health } from "../health.js";

/** One thing that is wrong: a duty of the keeper's, a check of the doctor's, or "earlier days". */
export interface Concern {
  name: string;
  since: Date;
  detail: string;
}

/** Only a `problem` calls for somebody at once. */
export type Notice =
  | { event: "problem" | "warning" | "recovered"; concerns: Concern[] }
  | { event: "finished"; day: bigint; timedOut: boolean };

const DAY_MS = 86_400_000;

function warningsIn({ doctor, earlierDays }: Health): Omit<Concern, "since">[] {
  const ofDays = { name: "earlier days", detail: `Not drawn, settled and verified: ${earlierDays.join(", ")}.` };
  return [
    ...doctor.map(({ name, status, detail }) => ({ name: `${name} (${status})`, detail })),
    ...(earlierDays.length > 0 ? [ofDays] : []),
  ];
}

/** Follows a keeper's health. Nothing is told before it has outlasted the patience, since most things heal. */
export class Notices {
  /** The problems that were told, until their end is. */
  private readonly open = new Map<string, Concern>();
  private problemsToldAt = 0;
  private warnings = new Map<string, Concern>();
  private readonly warnedAt = new Map<string, number>();

  constructor(private readonly patienceMs: number) {}

  due(health: Health, now: number): Notice[] {
    return [this.ofProblems(health, now), this.ofWarnings(health, now)].filter((notice) => notice !== undefined);
  }

  private hasLasted({ since }: Concern, now: number): boolean {
    return since.getTime() <= now - this.patienceMs;
  }

  /** A lasting problem is told again when another joins it, and once a day. */
  private ofProblems({ problems }: Health, now: number): Notice | undefined {
    const concerns = problems
      .map(({ duty, since, detail }) => ({ name: duty, since, detail }))
      .filter((concern) => this.hasLasted(concern, now));
    if (concerns.length === 0) {
      const over = [...this.open.values()];
      this.open.clear();
      return over.length > 0 ? { event: "recovered", concerns: over } : undefined;
    }
    if (concerns.every(({ name }) => this.open.has(name)) && now < this.problemsToldAt + DAY_MS) return undefined;
    for (const concern of concerns) this.open.set(concern.name, concern);
    this.problemsToldAt = now;
    return { event: "problem", concerns };
  }

  /** A warning is told once. One that comes and goes with the price of gas is told once a day at most. */
  private ofWarnings(health: Health, now: number): Notice | undefined {
    const sinceOf = (name: string): Date => this.warnings.get(name)?.since ?? new Date(now);
    const present = warningsIn(health).map((warning) => ({ ...warning, since: sinceOf(warning.name) }));
    this.warnings = new Map(present.map((warning) => [warning.name, warning]));
    const concerns = present.filter((warning) => {
      const last = this.warnedAt.get(warning.name) ?? -Infinity;
      return this.hasLasted(warning, now) && last < warning.since.getTime() && last <= now - DAY_MS;
    });
    for (const { name } of concerns) this.warnedAt.set(name, now);
    return concerns.length > 0 ? { event: "warning", concerns } : undefined;
  }
}
