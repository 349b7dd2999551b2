import { formatTime } from "../core/time.js";
import { labelOf, timeOfRound } from "../randomness/drand/rules/networks.js";
import type { CommitmentEvidence } from "./schema.js";

/** Where a result came from, for the foot of a sheet. */
export function provenanceOf({ network, round, fingerprint }: CommitmentEvidence): string {
  const drawn = `Drawn with round ${round} of ${labelOf(network)}, of ${formatTime(timeOfRound(round))}.`;
  const proves =
    network === "local"
      ? "That beacon's key is public, so this is a rehearsal and proves nothing."
      : "It is proved to whoever saw that before then.";
  return `${drawn} Its fingerprint is ${fingerprint}. ${proves}`;
}
