import type { Output } from "../../../command/run.js";
import { table } from "../../../command/table.js";
import { ExitCode } from "../../../core/errors.js";
import { formatTime } from "../../../core/time.js";
import { slowClockBy } from "../clock.js";
import type { BeaconFile } from "../files/beacon.js";
import { randomnessOf } from "../rules/beacon.js";
import { type DrandNetwork, labelOf, timeOfRound } from "../rules/networks.js";
import { faultOfBeacon } from "../rules/signature.js";

function faultOf(file: BeaconFile, network: DrandNetwork): string | null {
  const fault = faultOfBeacon(file, network);
  if (fault !== null)
    return network === "quicknet" && faultOfBeacon(file, "local") === null
      ? `${fault} It is the LOCAL beacon's, whose key is public.`
      : fault;
  // A true beacon beside a false value must not pass for a proof of that value.
  const randomness = randomnessOf(file);
  return (file.randomness ?? randomness) === randomness ? null : `Its randomness is ${randomness}, not the file's.`;
}

export function beaconOutput(file: BeaconFile, network: DrandNetwork = "quicknet"): Output {
  const [{ round }, reason] = [file, faultOf(file, network)];
  const valid = reason === null;
  const [time, randomness] = [formatTime(timeOfRound(round)), valid ? randomnessOf(file) : null];
  return {
    exitCode: valid ? ExitCode.done : ExitCode.no,
    note: valid && network === "quicknet" ? slowClockBy(round) : undefined,
    json: () => ({ valid, reason, network, round, time, randomness }),
    lines: () => [
      valid ? `VALID: it is round ${round} of ${labelOf(network)}.` : `INVALID: ${reason}`,
      ...(randomness === null
        ? []
        : table([
            ["Published", time],
            ["Randomness", randomness],
          ])),
    ],
  };
}
