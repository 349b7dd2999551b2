import type { OnProgress } from "../progress.js";
import { ask, NoAnswerError, type Rpc, RpcError, sleep } from "./rpc.js";

export interface RetryOptions {
  /** How often a request is repeated at most. The default is 7, which waits about half a minute in all. */
  retries?: number;
  /** The first wait. Each further one is twice as long. */
  firstPauseMs?: number;
  onProgress?: OnProgress;
}

/** A node that cannot be reached or hangs is seldom worth a long wait. */
const RETRIES_IF_SILENT = 2;
const LONGEST_PAUSE_MS = 60_000;

// A code does not tell the cause: Infura's -32005 is both its rate limit and its cap on results.
const BUSY = /rate.?limit|too many requests|per second|request (rate|limit)|capacity|temporar|try again|busy/i;
const CAP = /\brange|results|fewer|smaller|too (big|large)|response size/i;
const LAGGING = /header not found|unknown block|block not found|beyond (the )?current head|after last accepted/i;
const PRUNED = /pruned|missing trie node|historical state|state .*(not available|unavailable)|BlockOutOfRange/i;

/** Whether the node has thrown away what was asked for. */
export function isPruned(error: unknown): boolean {
  return error instanceof RpcError && PRUNED.test(error.reason);
}

/** Whether the node asks for a smaller query, though it may also say to try again. */
export function namesACap({ reason }: RpcError): boolean {
  return CAP.test(reason);
}

function isRefusal(error: unknown): error is RpcError {
  return error instanceof RpcError && error.revertData === undefined;
}

/** Whether the node takes no requests just now, whatever they ask for. */
export function isDown(error: unknown): boolean {
  return error instanceof NoAnswerError || (isRefusal(error) && BUSY.test(error.reason) && !namesACap(error));
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return isDown(error) || (isRefusal(error) && LAGGING.test(error.reason));
}

/** Repeats requests that fail for a passing reason. For reading only: a transaction must not be sent twice. */
export function withRetries(rpc: Rpc, { retries = 7, firstPauseMs = 250, onProgress }: RetryOptions = {}): Rpc {
  return {
    async request({ method, params = [] }) {
      for (let retry = 0; ; retry++) {
        try {
          return await ask(rpc, method, ...params);
        } catch (error) {
          const noAnswer = error instanceof NoAnswerError ? error : undefined;
          const most = noAnswer === undefined || noAnswer.trouble === "busy" ? retries : RETRIES_IF_SILENT;
          const pause = Math.max(Math.min(firstPauseMs * 2 ** retry, LONGEST_PAUSE_MS), noAnswer?.retryAfterMs ?? 0);
          // A chain without finality says "block not found" too, and no wait changes that.
          const mayPass = params[0] === "finalized" ? isDown(error) : isPassing(error);
          if (!mayPass || retry >= Math.min(most, retries) || pause > LONGEST_PAUSE_MS) throw error;
          if (pause >= 2_000) onProgress?.({ stage: "Waiting for the node", done: retry, total: retries });
          await sleep(pause);
        }
      }
    },
  };
}
