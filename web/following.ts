// When to look again at what is unfinished, and what to make of the new reading.
import type { Request } from "./views/request.js";
import type { Outcome } from "./worker/outcome.js";
import type { Reading } from "./worker/follower.js";

const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = 120_000;
/** A deadline that passes and a reorganisation leave no log, so each such look is a whole check. */
const LOOKS_PER_CHECK = 10;

/** A mismatch is not followed, since it must not leave the screen by itself. */
export function isWorthFollowing({ isUnfinished, final, verdict }: Outcome, { file, example }: Request): boolean {
  return !file && !example && verdict !== "mismatch" && (isUnfinished || final === false);
}

/** Longer after each look that changed nothing, and never busy for more than a tenth of the time. */
export function pauseAfter(quietLooks: number, checkMs: number): number {
  return Math.max(Math.min(FIRST_PAUSE_MS * 1.5 ** quietLooks, LONGEST_PAUSE_MS), 10 * checkMs);
}

export function isCheckDue(quietLooks: number): boolean {
  return (quietLooks + 1) % LOOKS_PER_CHECK === 0;
}

export function hasMovedOn(before: Outcome, after: Outcome): boolean {
  const gist = ({ verdict, code, final, swiss, ticks, anchoredThrough, tables }: Outcome): string =>
    JSON.stringify([verdict, code, final, swiss, ticks.at(-1)?.tick, anchoredThrough, tables.length]);
  return gist(before) !== gist(after);
}

/** Why the new reading must not take the place of the one that is shown, if it must not. */
export function setbackOf(before: Reading, after: Reading): string | undefined {
  const [{ outcome: old }, { outcome }] = [before, after];
  const isUnread = outcome.kind === null && (old.kind !== null || (old.isUnfinished && !outcome.isUnfinished));
  if (isUnread || (outcome.source === "file" && old.source !== "file")) return outcome.sentence ?? "";
  return (after.block ?? Infinity) < (before.block ?? 0) ? "The node has fallen behind." : undefined;
}
