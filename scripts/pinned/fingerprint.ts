import { keccak256 } from "ethers";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { fingerprintOfCode } from "../../src/chain/evidence/fingerprint.js";
import { type Fingerprint, KNOWN_CONTRACTS } from "../../src/chain/evidence/known-builds.js";
import type { PinnedBuild } from "./builds.js";

export function fingerprintOf(build: PinnedBuild, name: string): Fingerprint {
  const contract = build.contracts[name];
  if (contract === undefined) throw new Error(`The build of ${build.release} has no ${name}.`);
  return fingerprintOfCode(contract);
}

/** What `BLANK_CREATIONS` has to be. */
export function blankCreationsOf(builds: readonly PinnedBuild[]): Record<string, string[]> {
  const names = ["Stadium", "Matchmaker", ...Object.keys(KNOWN_CONTRACTS)];
  const hashes: Record<string, string[]> = {};
  for (const build of builds.filter(({ contracts }) => "Creator" in contracts))
    for (const [name, contract] of Object.entries(build.contracts).filter(([name]) => names.includes(name))) {
      const { hash } = fingerprintOf(build, name);
      hashes[hash] = [...new Set([...(hashes[hash] ?? []), keccak256(blankCreationCode(contract))])];
    }
  return hashes;
}
