// The work is done in workers, so that the page stays smooth however large a draw is.
import type { OnProgress } from "../src/core/progress.js";
import type { Call, Message } from "./worker/serve.js";
import type { Verifier } from "./worker/verifier.js";

type Methods<Served> = Record<keyof Served, (...args: never[]) => unknown>;

export class WorkerClient<Served extends Methods<Served>> {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
  private calls = 0;
  private failure: Error | undefined;

  constructor(script: string, onProgress?: OnProgress) {
    this.worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    this.worker.addEventListener("message", ({ data }: MessageEvent<Message>) => {
      if ("progress" in data) {
        onProgress?.(data.progress);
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

export class VerifierClient extends WorkerClient<Verifier> {
  constructor(onProgress: OnProgress) {
    super("verifier.js", onProgress);
  }
}
