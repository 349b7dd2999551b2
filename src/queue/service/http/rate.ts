import type { FastifyRateLimitStore } from "@fastify/rate-limit";

export const RATE_WINDOW_MS = 1_000;

/** The plugin's own store goes by Date.now. Set back an hour, it would count that hour's requests as one second's. */
export class SteadyRateStore implements FastifyRateLimitStore {
  private readonly counts = new Map<string, number>();
  private endsAt = 0;

  incr(key: string, done: (error: null, result: { current: number; ttl: number }) => void): void {
    const now = performance.now();
    if (now >= this.endsAt) {
      this.counts.clear();
      this.endsAt = now + RATE_WINDOW_MS;
    }
    const current = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, current);
    done(null, { current, ttl: Math.ceil(this.endsAt - now) });
  }

  child(): FastifyRateLimitStore {
    return new SteadyRateStore();
  }
}
