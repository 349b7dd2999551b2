// A recorder in a thread of its own, so that no tick, policy or seal keeps a request waiting.
import { once } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import { messageOf } from "../../../chain/rpc.js";
import { UnavailableError } from "../../../core/errors.js";
import { shippedPath } from "../../../files/shipped.js";
import type { Recorder } from "./recorder.js";

export class RecorderThread {
  /** Set once it has ended, for any reason. */
  failure: UnavailableError | undefined;
  private readonly worker: Worker;
  private readonly recorder: Remote<Recorder>;
  private readonly unanswered = new Set<(failure: UnavailableError) => void>();

  constructor(checkpoint: Uint8Array) {
    const file = shippedPath("dist/src/queue/service/recorder/in-thread.js");
    const { port1, port2: port } = new MessageChannel();
    // It needs none of the process's keys or preloaded modules.
    this.worker = new Worker(file, { workerData: { checkpoint, port }, transferList: [port], env: {}, execArgv: [] });
    this.recorder = wrap(port1);
    void once(this.worker, "exit")
      .then(() => "it was stopped", messageOf)
      .then((cause) => {
        this.failure = new UnavailableError(`The thread that works out ticks has ended: ${cause}.`);
        for (const fail of this.unanswered) fail(this.failure);
      });
  }

  /** Fails if the thread ends first. */
  ask<Answer>(question: (recorder: Remote<Recorder>) => Promise<Answer>): Promise<Answer> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.unanswered.add(reject);
      question(this.recorder)
        .finally(() => this.unanswered.delete(reject))
        .then(resolve, reject);
    });
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
