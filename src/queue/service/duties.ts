// The loops of a service, and which of them are failing now.
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../chain/rpc.js";
import type { Duty, ServiceLog } from "./log.js";

export class Duties {
  readonly problems = new Map<Duty, string>();
  private readonly stopping = new AbortController();
  private readonly loops: Promise<void>[] = [];

  constructor(private readonly log: ServiceLog) {
    setMaxListeners(0, this.signal);
  }

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Runs a duty again and again until the service stops. A failure is reported, and tried again. */
  repeat(duty: Duty, pauseMs: number, step: () => Promise<void> | void, mostBackOff = 16): void {
    const loop = async (): Promise<void> => {
      for (let failures = 0; !this.signal.aborted;) {
        const problem = await Promise.resolve()
          .then(step)
          .then(() => undefined, messageOf);
        failures = problem === undefined ? 0 : failures + 1;
        this.report(duty, problem);
        await setTimeout(pauseMs * Math.min(2 ** failures, mostBackOff), undefined, { signal: this.signal }).catch(
          () => undefined,
        );
      }
    };
    this.loops.push(loop());
  }

  /** Only a change is logged. */
  report(duty: Duty, detail: string | undefined): void {
    if (this.signal.aborted || this.problems.get(duty) === detail) return;
    if (detail === undefined) this.problems.delete(duty);
    else this.problems.set(duty, detail);
    this.log(
      detail === undefined
        ? { level: "info", event: "recovered", duty }
        : { level: "error", event: "failed", duty, detail },
    );
  }

  /** Resolves once each loop has finished its step. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
  }
}
