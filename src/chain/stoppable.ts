import { UnavailableError } from "../core/errors.js";
import { type Rpc, wrapping } from "./request.js";

/** A node whose every request fails once the signal fires, also one that is under way. So any step ends at once. */
export function stoppable(rpc: Rpc, signal: AbortSignal): Rpc {
  return wrapping(
    rpc,
    (call) =>
      new Promise((resolve, reject) => {
        const stop = (): void => {
          reject(new UnavailableError("The process is stopping."));
        };
        if (signal.aborted) {
          stop();
          return;
        }
        signal.addEventListener("abort", stop);
        void rpc
          .request(call)
          .then(resolve, reject)
          .finally(() => {
            signal.removeEventListener("abort", stop);
          });
      }),
  );
}
