// When to ask the relays, and what their answers show of this device's clock. All times are Unix seconds by that clock.
import { PERIOD, timeOfRound } from "../../src/randomness/drand/rules/networks.js";

export interface Watch {
  round: number;
  /** When the fingerprint came before the reader's eyes. */
  openedAt: number;
  /** The relays' last answer. `latest` is the latest round that one of them proved, if any did. */
  answer?: { at: number; latest: number | undefined };
  /** How slow the clock was last proved to be. */
  behind: number;
  mostBehind: number;
  /** Whether the relays ever showed the round as still to come. */
  wasPending: boolean;
}

/** A relay's latest round is up to a period old, and takes some seconds more to arrive. */
export const USUAL_LAG = 15;

/** A round takes a moment to reach the relays. */
const FIRST_TRY = 0.5;
const BEFORE = { least: 30, most: 3_600 };
const AFTER = { least: 1, most: 60 };

const within = (value: number, { least, most }: typeof BEFORE): number => Math.min(Math.max(value, least), most);

export function startWatch(round: number, openedAt: number): Watch {
  return { round, openedAt, behind: 0, mostBehind: 0, wasPending: false };
}

export function withAnswer(watch: Watch, at: number, latest: number | undefined): Watch {
  if (latest === undefined) return { ...watch, answer: { at, latest } };
  const behind = Math.max(timeOfRound(latest) - at, 0);
  return {
    ...watch,
    ...{ answer: { at, latest }, behind },
    // The true time may be up to the next round's.
    mostBehind: Math.max(watch.mostBehind, behind > 0 ? behind + PERIOD : 0),
    wasPending: watch.wasPending || latest < watch.round,
  };
}

/** A signature can prove a clock slow, and never fast: a relay may lag, or lie with an old beacon. */
export function secondsLeft({ round, behind }: Watch, now: number): number {
  return timeOfRound(round) - now - behind;
}

/** Half of what is left each time, so a draw that is days ahead costs a request an hour. */
export function pauseFor(left: number): number {
  return left > 0 ? Math.min(left + FIRST_TRY, within(left / 2, BEFORE)) : within(-left / 5, AFTER);
}

/** `drawnAt` is when the beacon was had. One that comes early to a clock never checked proves it slow by any amount. */
export function wasSeenInTime({ round, openedAt, mostBehind, wasPending }: Watch, drawnAt?: number): boolean {
  const due = timeOfRound(round);
  return openedAt + mostBehind < due && (wasPending || drawnAt === undefined || drawnAt >= due);
}
