// The work is done in workers, so that the page stays smooth however large a draw is.
import type { Link } from "./link.js";
import { afterSecond, afterStatus, hasGivenUp, NO_WAIT, serverOf, type Wait } from "./wait.js";
import type { Follower } from "./worker/follower.js";
import type { Call, Message, Status } from "./worker/serve.js";

type Methods<Served> = Record<keyof Served, (...args: never[]) => unknown>;

export class WorkerClient<Served extends Methods<Served>> {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
  private calls = 0;
  private failure: Error | undefined;
  protected onStatus: ((status: Status) => void) | undefined;

  constructor(script: string) {
    this.worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    this.worker.addEventListener("message", ({ data }: MessageEvent<Message>) => {
      if (!("id" in data)) {
        this.onStatus?.(data);
        return;
      }
      if ("error" in data) this.waiting.get(data.id)?.reject(new Error(data.error));
      else this.waiting.get(data.id)?.resolve(data.result);
      this.waiting.delete(data.id);
    });
    this.worker.addEventListener("error", () => {
      this.failure = new Error("The verifier could not be loaded. Reload the page, or try a newer browser.");
      for (const { reject } of this.waiting.values()) reject(this.failure);
    });
  }

  call<Method extends keyof Served>(
    method: Method,
    ...args: Parameters<Served[Method]>
  ): Promise<Awaited<ReturnType<Served[Method]>>> {
    if (this.failure) return Promise.reject(this.failure);
    const call: Call = { id: this.calls++, method, args };
    this.worker.postMessage(call);
    return new Promise((resolve, reject) =>
      this.waiting.set(call.id, { resolve: resolve as (result: unknown) => void, reject }),
    );
  }

  stop(): void {
    this.worker.terminate();
  }
}

export class VerifierClient extends WorkerClient<Follower> {
  private ticker: ReturnType<typeof setInterval> | undefined;

  constructor() {
    super("verifier.js");
  }

  /** Tells how a call to the link's servers is going, and ends the worker if one of them stays silent. */
  watch<Result>(call: Promise<Result>, link: Link, onWait: (wait: Wait) => void): Promise<Result> {
    let wait = NO_WAIT;
    onWait(wait);
    return new Promise<Result>((resolve, reject) => {
      this.onStatus = (status) => {
        onWait((wait = afterStatus(wait, status)));
      };
      this.ticker = setInterval(() => {
        onWait((wait = afterSecond(wait)));
        if (!hasGivenUp(wait)) return;
        this.stop();
        reject(new Error(`${serverOf(wait, link)} did not answer for ${wait.silence} s. That accuses nobody.`));
      }, 1_000);
      call.then(resolve, reject);
    }).finally(() => {
      this.unwatch();
    });
  }

  override stop(): void {
    this.unwatch();
    super.stop();
  }

  private unwatch(): void {
    clearInterval(this.ticker);
    this.onStatus = undefined;
  }
}
