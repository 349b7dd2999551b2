import { sleep } from "../../chain/rpc.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import type { OnProgress } from "../../core/progress.js";
import { clockSays, explainAbsence, nameOfRound, now } from "./clock.js";
import { type BeaconOptions, fetchBeacon, relaysFor } from "./relays.js";
import type { Beacon } from "./rules/beacon.js";
import { type DrandNetwork, timeOfRound } from "./rules/networks.js";

/** Where to get a beacon, and how long to wait for it. */
export interface AwaitOptions extends BeaconOptions {
  /** Left out: up to ten minutes for the round's time, and then half a minute for the relays. */
  waitSeconds?: number;
  onProgress?: OnProgress;
}

const [FOR_THE_ROUND, FOR_THE_RELAYS] = [600, 30];

/** Relays are asked before the time too, since the clock may be slow. */
const [LEAST_PAUSE_MS, MOST_PAUSE_MS] = [500, 10_000];

export async function checkedBeacon(beacon: Beacon, network: DrandNetwork, round: number): Promise<Beacon> {
  if (beacon.round !== round)
    throw new InputError(`The beacon is of round ${beacon.round}, and round ${round} is needed.`);
  const fault = (await import("./rules/signature.js")).faultOfBeacon(beacon, network);
  if (fault !== null) throw new InputError(`The beacon is not valid. ${fault}`);
  return beacon;
}

/** The valid beacon of a round. With one at hand it asks nobody. */
export async function awaitBeacon(network: DrandNetwork, round: number, options: AwaitOptions = {}): Promise<Beacon> {
  const { beacon, waitSeconds, onProgress } = options;
  if (beacon) return checkedBeacon(beacon, network, round);
  const relays = relaysFor(network, options);
  if (relays.length === 0)
    throw new InputError("The local beacon has no public relay. Give --relay URL or --beacon FILE.");

  const [start, due] = [now(), timeOfRound(round)];
  const name = nameOfRound(round);
  const isTooEarly = due > start + (waitSeconds ?? FOR_THE_ROUND);
  const deadline = waitSeconds === undefined ? Math.max(start, due) + FOR_THE_RELAYS : start + waitSeconds;
  for (;;) {
    const found = await fetchBeacon(network, round, relays);
    if (found) return found;
    if (isTooEarly)
      throw new UnavailableError(
        `The draw needs ${name}. ${clockSays()}. Run this again then, or give a longer --wait.`,
      );
    if (now() >= deadline)
      throw new UnavailableError(
        `The draw needs ${name}. ${await explainAbsence(network, relays)} The commitment stays valid: run this again.`,
      );
    const total = Math.max(due - start, 1);
    onProgress?.({ stage: `Waiting for ${name}`, done: Math.min(now() - start, total - 1), total });
    await sleep(Math.min(Math.max(1_000 * due - Date.now(), LEAST_PAUSE_MS), MOST_PAUSE_MS));
  }
}
