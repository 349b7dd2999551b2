// How long a check has waited for its servers, and what to say of that.
import type { Progress } from "../src/core/progress.js";
import { hostOf, linksHostOf } from "./hosts.js";
import type { Link } from "./link.js";
import type { Status, Traffic } from "./worker/serve.js";

/** Seconds are counted, not read off a clock, so that a phone which slept does not blame the node. */
export interface Wait {
  seconds: number;
  /** For how many of them a request has been open with not a byte of any answer. */
  silence: number;
  progress?: Progress;
  traffic?: Traffic;
}

export const NO_WAIT: Wait = { seconds: 0, silence: 0 };

/** After these the reader is told, and the check goes on, since a slow node may still get there. */
const SILENT_SECONDS = 8;
const SLOW_SECONDS = 12;
const MOST_SILENT_SECONDS = 60;

export function afterSecond(wait: Wait): Wait {
  return { ...wait, seconds: wait.seconds + 1, silence: wait.traffic?.unanswered ? wait.silence + 1 : 0 };
}

export function afterStatus(wait: Wait, status: Status): Wait {
  return { ...wait, ...status, ...("traffic" in status && { silence: 0 }) };
}

export function hasGivenUp({ silence }: Wait): boolean {
  return silence >= MOST_SILENT_SECONDS;
}

export function serverOf({ traffic }: Wait, { rpc, service }: Link): string {
  return traffic?.server === "service"
    ? `The queue's service at ${linksHostOf(service)}`
    : `The node at ${hostOf(rpc)}`;
}

export function troubleOf(wait: Wait, link: Link): string | undefined {
  if (wait.silence >= SILENT_SECONDS) return `${serverOf(wait, link)} is not answering.`;
  return wait.traffic && wait.seconds >= SLOW_SECONDS ? `${serverOf(wait, link)} is slow.` : undefined;
}

export function describeWait({ traffic, seconds }: Wait): string {
  if (!traffic) return `${seconds} s`;
  const { answers, bytes } = traffic;
  const size = bytes < 1_000 ? "" : `, ${Math.round(bytes / 1_000).toLocaleString("en")} KB`;
  return `${answers} ${answers === 1 ? "answer" : "answers"}${size} in ${seconds} s`;
}
