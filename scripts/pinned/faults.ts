// The ways in which builds/ can disagree with solc, with the verifier and with contracts/. Each fault is a sentence.
import { isDeepStrictEqual } from "node:util";
import type { Build, Fingerprint } from "../../src/chain/evidence/known-builds.js";
import { inputFor } from "../../src/explorer/files/input.js";
import { compareReleases, type Compilation, type PinnedBuild } from "./builds.js";
import { compile } from "./compile.js";
import { blankCreationsOf, fingerprintOf } from "./fingerprint.js";

function differingKeys(one: object = {}, other: object = {}): string[] {
  const [left, right] = [new Map(Object.entries(one)), new Map(Object.entries(other))];
  return Object.keys({ ...one, ...other }).filter((key) => !isDeepStrictEqual(left.get(key), right.get(key)));
}

/** `done` is what solc has made of parts of its input already. It gets the other files, with their imports. */
export function compilerFaults(build: PinnedBuild, done: PinnedBuild["contracts"] = {}): string[] {
  const seen = Object.values(done).map(({ source }) => source);
  const rest = Object.keys(build.input.sources).filter((file) => file.startsWith("project/") && !seen.includes(file));
  const compiled = { ...done, ...compile({ ...build, input: inputFor(build.input, ...rest) }) };
  return differingKeys(build.contracts, compiled).map((name) => {
    const fields = differingKeys(build.contracts[name], compiled[name]).join(", ");
    return `builds/${build.release}: ${name} differs from solc's output in ${fields}.`;
  });
}

export function sourceFaults(newest: PinnedBuild, { compiler, input }: Compilation): string[] {
  return [
    ...(compiler === newest.compiler ? [] : ["The compiler"]),
    ...differingKeys(newest.input.settings, input.settings).map((setting) => `The setting ${setting}`),
    ...differingKeys(newest.input.sources, input.sources),
  ].map((what) => `${what} is not as in builds/${newest.release}. Raise the version, and run \`npm run pin-build\`.`);
}

/** A fingerprint carries the release that brought its code, which may be older than the first build that pins it. */
export function fingerprintFaults(
  builds: readonly PinnedBuild[],
  knownBuilds: readonly Build[],
  knownContracts: Record<string, readonly (Fingerprint & { release: string })[]>,
): string[] {
  const known = Object.entries({
    Stadium: knownBuilds.map(({ release, stadium }) => ({ release, ...stadium })),
    Matchmaker: knownBuilds.map(({ release, matchmaker }) => ({ release, ...matchmaker })),
    ...knownContracts,
  });
  return known.flatMap(([name, fingerprints]) => {
    const having = builds.filter(({ contracts }) => name in contracts);
    const fits = (build: PinnedBuild, fingerprint: Fingerprint & { release: string }): boolean =>
      isDeepStrictEqual(fingerprint, { release: fingerprint.release, ...fingerprintOf(build, name) });
    const unfounded = fingerprints.filter((fingerprint) => {
      const build = having.find(({ release }) => compareReleases(release, fingerprint.release) >= 0);
      return build === undefined || !fits(build, fingerprint);
    });
    const unknown = having.filter((build) => !fingerprints.some((fingerprint) => fits(build, fingerprint)));
    return [
      ...unfounded.map(({ release }) => `The fingerprint of ${name} ${release} does not follow from builds/.`),
      ...unknown.map(({ release }) => `The verifier does not know the ${name} of builds/${release}.`),
    ];
  });
}

export function blankCreationFaults(builds: readonly PinnedBuild[], known: object): string[] {
  return differingKeys(known, blankCreationsOf(builds)).map(
    (hash) => `The blank creation of the code ${hash} does not follow from builds/. Run \`npm run pin-build\`.`,
  );
}
