// Fails unless solc makes each pinned build of its input, the verifier knows just those, and contracts/ is the newest.
import { BLANK_CREATIONS, KNOWN_BUILDS, KNOWN_CONTRACTS } from "../src/chain/evidence/known-builds.js";
import { readPinnedBuilds } from "./pinned/builds.js";
import { currentCompilation } from "./pinned/compile.js";
import { blankCreationFaults, compilerFaults, fingerprintFaults, sourceFaults } from "./pinned/faults.js";

const builds = readPinnedBuilds();
const newest = builds.at(-1);
if (newest === undefined) throw new Error("builds/ is empty.");

const faults = [
  ...sourceFaults(newest, await currentCompilation()),
  ...fingerprintFaults(builds, KNOWN_BUILDS, KNOWN_CONTRACTS),
  ...blankCreationFaults(builds, BLANK_CREATIONS),
  ...builds.flatMap(compilerFaults),
];
if (faults.length > 0) {
  console.error(faults.join("\n"));
  process.exitCode = 1;
} else {
  const releases = builds.map(({ release }) => release).join(", ");
  console.log(`solc reproduces the builds of ${releases}, the verifier knows them, and contracts/ is the newest.`);
}
