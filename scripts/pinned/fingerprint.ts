import { keccak256 } from "ethers";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { maskedHash } from "../../src/chain/evidence/code.js";
import { type Fingerprint, KNOWN_CONTRACTS } from "../../src/chain/evidence/known-builds.js";
import type { PinnedBuild } from "./builds.js";

export function fingerprintOf(build: PinnedBuild, name: string): Fingerprint {
  const contract = build.contracts[name];
  if (contract === undefined) throw new Error(`The build of ${build.release} has no ${name}.`);
  const { bytecode, deployedBytecode: code, immutables } = contract;
  // The last two bytes give the length of the metadata before them.
  const length = (code.length - 2) / 2 - 2 - parseInt(code.slice(-4), 16);
  // The creation code ends with the runtime code, and so with the same metadata.
  const creation = { length: length + (bytecode.length - code.length) / 2, immutables: {} };
  return {
    length,
    hash: maskedHash(code, { length, immutables }),
    immutables,
    creation: { length: creation.length, hash: maskedHash(bytecode, creation) },
  };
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
