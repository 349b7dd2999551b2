// Which pinned contract some code is.
import { fits } from "../../chain/evidence/code.js";
import { fingerprintOfCode, isExactly } from "../../chain/evidence/fingerprint.js";
import type { Fingerprint } from "../../chain/evidence/known-builds.js";
import { type BuiltContract, listReleases, readBuild, type ShippedBuild } from "../files/builds.js";

/** What drawproof deploys, in the order of its lists. */
export const DEPLOYED = [
  "Stadium",
  "Matchmaker",
  "Groups",
  "Arena",
  "Gladiators",
  "Signers",
  "RoundBook",
  "DrandAdapter",
  "Handover",
  "Creator",
];

export interface Pinned {
  name: string;
  build: ShippedBuild;
  compiled: BuiltContract;
  fingerprint: Fingerprint;
}

export interface Identified extends Pinned {
  /** Whether its metadata is the build's too. */
  isExact: boolean;
}

/** The newest build's first. */
export function readPinned(): Pinned[] {
  const builds = listReleases().reverse().map(readBuild);
  return builds.flatMap((build) =>
    Object.entries(build.contracts)
      .filter(([name]) => DEPLOYED.includes(name))
      .map(([name, compiled]) => ({ name, build, compiled, fingerprint: fingerprintOfCode(compiled) })),
  );
}

/** Releases may differ in a contract's metadata alone, so that decides between them. */
export function identify(code: string, pinned: readonly Pinned[]): Identified | undefined {
  const fitting = pinned
    .filter(({ fingerprint }) => fits(code, fingerprint))
    .map((each) => ({ ...each, isExact: isExactly(code, each.compiled) }));
  return fitting.find(({ isExact }) => isExact) ?? fitting[0];
}
