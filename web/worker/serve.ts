// A worker's side of the calls that web/client.ts makes.
import type { Progress } from "../../src/core/progress.js";

export interface Traffic {
  /** The one that was asked last. */
  server: "node" | "service";
  unanswered: number;
  answers: number;
  bytes: number;
}

export interface Call {
  id: number;
  method: PropertyKey;
  args: unknown[];
}

/** What a worker says of a call that is under way. */
export type Status = { progress: Progress } | { traffic: Traffic };

export type Message = Status | { id: number; result: unknown } | { id: number; error: string };

export function send(message: Message): void {
  postMessage(message);
}

export function serve(methods: object, explain: (error: unknown) => string): void {
  async function answer({ id, method, args }: Call): Promise<void> {
    try {
      const called = Reflect.get(methods, method) as (...all: unknown[]) => unknown;
      send({ id, result: await called.apply(methods, args) });
    } catch (error) {
      send({ id, error: explain(error) });
    }
  }
  addEventListener("message", ({ data }: MessageEvent<Call>) => void answer(data));
}
