// Adds the compiled contracts to the builds that the verifier knows, under the version in package.json.
// It replaces an entry of that version, so raise the version first if that one has been released.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { type Build, type Fingerprint, maskedHash } from "../src/verify/code.js";
import { KNOWN_BUILDS } from "../src/verify/known-builds.js";

const TARGET = "src/verify/known-builds.ts";

interface Artifact {
  deployedBytecode: string;
  immutableReferences: Record<string, { start: number }[]>;
  buildInfoId: string;
}

/** The artifact knows an immutable by its number in the syntax tree. */
function immutableNames(buildInfoId: string): Map<string, string> {
  const names = new Map<string, string>();
  JSON.parse(readFileSync(`artifacts/build-info/${buildInfoId}.output.json`, "utf8"), (_, node: unknown) => {
    const { mutability, id, name = "" } = (node ?? {}) as { mutability?: string; id?: number; name?: string };
    if (mutability === "immutable") names.set(String(id), name);
    return node;
  });
  return names;
}

function fingerprintOf(contract: string): Fingerprint {
  const artifact = JSON.parse(readFileSync(`artifacts/contracts/${contract}.sol/${contract}.json`, "utf8")) as Artifact;
  const code = artifact.deployedBytecode;
  // The last two bytes give the length of the metadata before them.
  const length = (code.length - 2) / 2 - 2 - parseInt(code.slice(-4), 16);
  const names = immutableNames(artifact.buildInfoId);
  const immutables = Object.fromEntries(
    Object.entries(artifact.immutableReferences).map(([id, copies]) => [
      names.get(id) ?? id,
      copies.map(({ start }) => start),
    ]),
  );
  return { length, hash: maskedHash(code, { length, immutables }), immutables };
}

const { version: release } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
const build: Build = { release, stadium: fingerprintOf("Stadium"), matchmaker: fingerprintOf("Matchmaker") };
const earlier = KNOWN_BUILDS.filter((known) => known.release !== release);
const isNew = !earlier.some(
  ({ stadium, matchmaker }) => stadium.hash === build.stadium.hash && matchmaker.hash === build.matchmaker.hash,
);

const source = readFileSync(TARGET, "utf8").replace(
  /(?<== )\[.*/s,
  `${JSON.stringify(isNew ? [...earlier, build] : earlier)};`,
);
writeFileSync(TARGET, await format(source, { ...(await resolveConfig(TARGET)), filepath: TARGET }));
console.log(isNew ? `Pinned the contracts of ${release}.` : "The contracts are those of an earlier release.");
