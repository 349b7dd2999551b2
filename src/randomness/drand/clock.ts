// This machine's clock decides no verdict. It decides only when to ask, so a wrong one has to be named.
import { formatTime } from "../../core/time.js";
import { fetchLatestRound } from "./relays.js";
import { type DrandNetwork, timeOfRound } from "./rules/networks.js";

/** A relay's latest round is up to a period old, and takes some seconds more to arrive. */
const USUAL_LAG_SECONDS = 15;

/** In Unix seconds. */
export function now(): number {
  return Math.floor(Date.now() / 1_000);
}

export function clockSays(): string {
  return `This machine's clock says ${formatTime(now())}`;
}

/** A sentence if a valid beacon of this round proves the clock slow. */
export function slowClockBy(round: number): string | undefined {
  const behind = timeOfRound(round) - now();
  if (behind <= 1) return undefined;
  return `${clockSays()}, and drand's round of ${formatTime(timeOfRound(round))} is public: the clock is at least ${behind} s behind. Set it right.`;
}

/** A sentence if the relays' latest round does not go with the clock. */
export function faultOfClock(latest: number): string | undefined {
  const time = timeOfRound(latest);
  if (now() - time <= USUAL_LAG_SECONDS) return slowClockBy(latest);
  return `${clockSays()}, and the relays' latest round is of ${formatTime(time)}: the clock is ahead, or they all lag.`;
}

/** Why a round that should be there has not been had, and what to do. */
export async function explainAbsence(network: DrandNetwork, relays: readonly string[]): Promise<string> {
  if (relays.length === 0) return "Give --relay URL or --beacon FILE.";
  const latest = await fetchLatestRound(network, relays);
  if (latest === undefined) return "No relay gives a valid beacon. Check the connection, or give --relay or --beacon.";
  return faultOfClock(latest) ?? "The relays have not published it yet.";
}

export function nameOfRound(round: number): string {
  return `drand's round ${round}, of ${formatTime(timeOfRound(round))}`;
}
