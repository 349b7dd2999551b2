// Fails unless solc makes each pinned build of its input, the verifier knows just those, and contracts/ is the newest.
// solc is given what `drawproof explorer` writes for deployed contracts, and then the rest, so none is compiled twice.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { network } from "hardhat";
import { firstAccount } from "../src/chain/send.js";
import { writeSource } from "../src/explorer/files/source.js";
import { readSources } from "../src/explorer/operations/sources.js";
import { deployBothBuilds } from "./pinned/deployed.js";
import { folderFaults } from "./pinned/explorer.js";
import { BLANK_CREATIONS, KNOWN_BUILDS, KNOWN_CONTRACTS } from "../src/chain/evidence/known-builds.js";
import { type PinnedBuild, readPinnedBuilds } from "./pinned/builds.js";
import { compile, currentCompilation } from "./pinned/compile.js";
import { blankCreationFaults, compilerFaults, fingerprintFaults, sourceFaults } from "./pinned/faults.js";

const builds = readPinnedBuilds();
const newest = builds.at(-1);
if (newest === undefined) throw new Error("builds/ is empty.");

const { provider: rpc } = await network.create();
const deployed = await deployBothBuilds(await firstAccount(rpc));
const roots = [deployed.first, deployed.newest].flatMap(({ arena, book }) => [arena, book]);
const { contracts } = await readSources(rpc, [...roots, deployed.handedOver]);
const oneOfEach = new Map(contracts.map((source) => [`${source.release} ${source.name}`, source]));

const parent = mkdtempSync(path.join(tmpdir(), "drawproof-"));
const compiled: Record<string, PinnedBuild["contracts"]> = {};
const explorerFaults: string[] = [];
for (const source of oneOfEach.values()) {
  const keeping: typeof compile = (compilation) => {
    const made = compile(compilation);
    compiled[source.release] = { ...compiled[source.release], ...made };
    return made;
  };
  explorerFaults.push(...(await folderFaults(rpc, await writeSource(parent, source), keeping)));
}
rmSync(parent, { recursive: true });

const faults = [
  ...explorerFaults,
  ...sourceFaults(newest, await currentCompilation()),
  ...fingerprintFaults(builds, KNOWN_BUILDS, KNOWN_CONTRACTS),
  ...blankCreationFaults(builds, BLANK_CREATIONS),
  ...builds.flatMap((build) => compilerFaults(build, compiled[build.release])),
];
if (faults.length > 0) {
  console.error(faults.join("\n"));
  process.exitCode = 1;
} else {
  const releases = builds.map(({ release }) => release).join(", ");
  console.log(`solc reproduces the builds of ${releases}, the verifier knows them, and contracts/ is the newest.`);
  console.log(`What is written for an explorer compiles to the deployed code of ${[...oneOfEach.keys()].join(", ")}.`);
}
