import { hideUrls } from "../../../chain/urls.js";
import type { Log } from "./log.js";

/** A duty that has failed, or is held up, without a break since that time. */
export interface Problem {
  duty: string;
  since: Date;
  detail: string;
}

interface Setback extends Problem {
  failures: number;
  nextTryAt: number;
  isGrave: boolean;
}

/** Something that the keeper waits for. It is a problem only if it lasts. */
export class Waiting extends Error {}

/** A failure that counts also where the duty could otherwise wait for working hours. */
export class Grave extends Error {}

const LONGEST_PAUSE_MS = 300_000;

/** A node that has pruned an earlier day's logs will not have them in five minutes. */
export const EARLIER_DAY = { urgent: false, longestPauseMs: 6 * 3_600_000 };

/** Runs the keeper's duties apart, so that one that fails backs off and holds up no other. */
export class Duties {
  private readonly setbacks = new Map<string, Setback>();

  constructor(
    private readonly pollMs: number,
    private readonly log: Log,
    private readonly signal: AbortSignal,
  ) {}

  get problems(): Problem[] {
    return [...this.setbacks.values()].map(({ duty, since, detail }) => ({ duty, since, detail }));
  }

  isGrave(duty: string): boolean {
    return this.setbacks.get(duty)?.isGrave === true;
  }

  isResting(duty: string): boolean {
    return Date.now() < (this.setbacks.get(duty)?.nextTryAt ?? 0);
  }

  /** Drops the problems of duties that are no longer called for. */
  keepOnly(isWanted: (duty: string) => boolean): void {
    for (const duty of this.setbacks.keys()) if (!isWanted(duty)) this.setbacks.delete(duty);
  }

  /** Undefined if the duty failed or is backing off. An urgent one is tried at every poll while it only waits. */
  async attempt<Result>(
    duty: string,
    work: () => Promise<Result>,
    { urgent = true, longestPauseMs = LONGEST_PAUSE_MS } = {},
  ): Promise<Result | undefined> {
    if (this.isResting(duty)) return undefined;
    const before = this.setbacks.get(duty);
    try {
      const result = await work();
      if (this.setbacks.delete(duty) && before?.failures) this.log({ level: "info", event: "recovered", duty });
      return result;
    } catch (error) {
      if (this.signal.aborted) return undefined;
      const detail = hideUrls(error instanceof Error ? error.message : String(error));
      const waits = error instanceof Waiting;
      const failures = waits && urgent ? 0 : (before?.failures ?? 0) + 1;
      const pause =
        failures === 0 ? 0 : Math.min(this.pollMs * 2 ** (failures - 1), waits ? LONGEST_PAUSE_MS : longestPauseMs);
      this.setbacks.set(duty, {
        duty,
        detail,
        failures,
        isGrave: error instanceof Grave,
        since: before?.since ?? new Date(),
        nextTryAt: Date.now() + pause,
      });
      if (!waits) this.log({ level: "warn", event: "failed", duty, detail, retryInMs: pause });
      else if (detail !== before?.detail) this.log({ level: "info", event: "waiting", duty, detail });
      return undefined;
    }
  }
}
