// Pins contracts/ in builds/ under the version in package.json, and adds it to the builds that the verifier knows.
// It replaces a build of that version, unless that one has been released.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { format, resolveConfig } from "prettier";
import manifest from "../package.json" with { type: "json" };
import { KNOWN_BUILDS, KNOWN_CONTRACTS } from "../src/chain/evidence/known-builds.js";
import { type PinnedBuild, readPinnedBuilds, writePinnedBuild } from "./pinned/builds.js";
import { compile, currentCompilation } from "./pinned/compile.js";
import { blankCreationsOf, fingerprintOf } from "./pinned/fingerprint.js";
import { RELEASED_BUILDS } from "./pinned/released.js";

const TARGET = "src/chain/evidence/known-builds.ts";

async function pinCurrent(): Promise<PinnedBuild> {
  const current = await currentCompilation();
  const newest = readPinnedBuilds().at(-1);
  if (newest?.compiler === current.compiler && isDeepStrictEqual(newest.input, current.input)) return newest;
  if (manifest.version in RELEASED_BUILDS)
    throw new Error(`builds/${manifest.version} was released, and stays. Raise the version in package.json first.`);
  console.log(`Compiling the contracts for builds/${manifest.version}.`);
  const fresh = { release: manifest.version, ...current, contracts: compile(current) };
  writePinnedBuild(fresh);
  // Hardhat would keep what it compiled of the edited files alone, whose metadata can differ.
  rmSync("artifacts/contracts", { recursive: true, force: true });
  return fresh;
}

const build = await pinCurrent();
const { release } = build;

/** `known`, with `current` added unless an earlier release has the same code. */
function withCurrent<Entry extends { release: string }>(
  name: string,
  known: readonly Entry[],
  current: Entry,
): Entry[] {
  const earlier = known.filter((entry) => entry.release !== release);
  const same = earlier.find((entry) => isDeepStrictEqual({ ...entry, release }, current));
  console.log(same ? `${name}: as in ${same.release}.` : `${name}: pinned as ${release}.`);
  return same ? earlier : [...earlier, current];
}

const builds = withCurrent("Stadium and Matchmaker", KNOWN_BUILDS, {
  release,
  stadium: fingerprintOf(build, "Stadium"),
  matchmaker: fingerprintOf(build, "Matchmaker"),
});
const contracts = Object.entries(KNOWN_CONTRACTS).map(([name, known]) => [
  name,
  withCurrent(name, known, { release, ...fingerprintOf(build, name) }),
]);

const source = readFileSync(TARGET, "utf8")
  .replace(/(?<=KNOWN_BUILDS: .* = )[^;]*/, JSON.stringify(builds))
  .replace(/(?<=KNOWN_CONTRACTS: .* = )[^;]*/, JSON.stringify(Object.fromEntries(contracts)))
  .replace(/(?<=BLANK_CREATIONS: .* = )[^;]*/, JSON.stringify(blankCreationsOf(readPinnedBuilds())));
writeFileSync(TARGET, await format(source, { ...(await resolveConfig(TARGET)), filepath: TARGET }));
