import { expect } from "chai";
import { ContractFactory } from "ethers";
import { artifacts, network } from "hardhat";
import { createHash } from "node:crypto";
import { isPartOf } from "../../scripts/pinned/as-output.js";
import { readPinnedBuild, readPinnedBuilds } from "../../scripts/pinned/builds.js";
import { compile } from "../../scripts/pinned/compile.js";
import { blankCreationFaults, compilerFaults, fingerprintFaults, sourceFaults } from "../../scripts/pinned/faults.js";
import { findContract } from "../../src/chain/evidence/code.js";
import { RELEASED_BUILDS } from "../../scripts/pinned/released.js";
import { blankCreationsOf } from "../../scripts/pinned/fingerprint.js";
import { BLANK_CREATIONS, KNOWN_BUILDS, KNOWN_CONTRACTS } from "../../src/chain/evidence/known-builds.js";

const SIGNERS = "project/contracts/Signers.sol";
const released = readPinnedBuild("0.2.0");

function changed(value, change) {
  const copy = structuredClone(value);
  change(copy);
  return copy;
}

const digestOf = ({ compiler, input, contracts }) =>
  createHash("sha256")
    .update(JSON.stringify([compiler, input, Object.entries(contracts).toSorted(([a], [b]) => (a < b ? -1 : 1))]))
    .digest("hex");

const withByte = (code) => `${code.slice(0, 12)}${code[12] === "e" ? "d" : "e"}${code.slice(13)}`;

describe("a pinned build", () => {
  it("deploys, as code that the verifier knows", async () => {
    const { ethers } = await network.create();
    const { abi, bytecode } = released.contracts.Gladiators;
    const contract = await new ContractFactory(abi, bytecode, await ethers.provider.getSigner()).deploy();
    expect(findContract("Gladiators", await contract.getDeployedCode()).release).to.equal("0.2.0");
  });

  it("is as it was released, since deployments of it have to verify for good", () => {
    for (const [release, digest] of Object.entries(RELEASED_BUILDS))
      expect(digestOf(readPinnedBuild(release)), `builds/${release}`).to.equal(digest);
  });

  it("has the ABIs of the artifacts, if it is the newest", async () => {
    for (const [name, { source, abi }] of Object.entries(readPinnedBuilds().at(-1).contracts))
      expect((await artifacts.readArtifact(`${source.replace("project/", "")}:${name}`)).abi, name).to.deep.equal(abi);
  });

  it("stands in for all or a part of its input, but is not the same as a part", () => {
    const part = changed(released, ({ input }) => {
      delete input.sources[SIGNERS];
      input.settings.remappings.pop();
    });
    expect([isPartOf(released, released), isPartOf(released, part)]).to.deep.equal([true, true]);
    expect(sourceFaults(released, released)).to.deep.equal([]);
    expect(sourceFaults(released, part)).to.have.length(2);
  });

  const library = Object.keys(released.input.sources).find((name) => name.startsWith("npm/"));
  for (const [what, change] of [
    [SIGNERS, ({ input }) => (input.sources[SIGNERS].content += "\n")],
    [library, ({ input }) => (input.sources[library].content += "\n")],
    ["project/contracts/New.sol", ({ input }) => (input.sources["project/contracts/New.sol"] = { content: "" })],
    ["The setting optimizer", ({ input }) => input.settings.optimizer.runs++],
    ["The setting viaIR", ({ input }) => delete input.settings.viaIR],
    ["The setting remappings", ({ input }) => input.settings.remappings.push("a/=b/")],
    ["The compiler", (build) => (build.compiler = "0.8.39+commit.00000000")],
  ])
    it(`neither stands in nor passes the check after a change: ${what}`, () => {
      const current = changed(released, change);
      expect(isPartOf(released, current)).to.equal(false);
      expect(sourceFaults(released, current)).to.deep.equal([
        `${what} is not as in builds/0.2.0. Raise the version, and run \`npm run pin-build\`.`,
      ]);
    });

  describe("beside the verifier's fingerprints", () => {
    const all = { builds: readPinnedBuilds(), known: KNOWN_BUILDS, contracts: KNOWN_CONTRACTS };
    const faultsAfter = (change) => fingerprintFaults(...Object.values(changed(all, change)));

    it("agrees with them", () => {
      expect(faultsAfter(() => {})).to.deep.equal([]);
    });

    it("disagrees if either side changes", () => {
      for (const change of [
        ({ known }) => (known[0].stadium.hash = "00"),
        ({ known }) => (known[0].stadium.creation.hash = "00"),
        ({ known }) => known[0].stadium.creation.length--,
        ({ known }) => known[0].stadium.immutables.game.pop(),
        ({ builds: [{ contracts }] }) => (contracts.Stadium.bytecode = withByte(contracts.Stadium.bytecode)),
      ])
        expect(faultsAfter(change)).to.include("The fingerprint of Stadium 0.1.0 does not follow from builds/.");
    });

    it("agrees with the blank creations, of which the same code has one more if a release changes its metadata", () => {
      expect(blankCreationFaults(all.builds, BLANK_CREATIONS)).to.deep.equal([]);
      const later = changed(all.builds.at(-1), ({ contracts: { Signers } }) => {
        Signers.bytecode = Signers.bytecode.replace(/(?<=697066735822)[0-9a-f]{68}/, "ab".repeat(34));
      });
      const { hash } = KNOWN_CONTRACTS.Signers.at(-1);
      expect(blankCreationsOf([...all.builds, later])[hash]).to.have.length(BLANK_CREATIONS[hash].length + 1);
      expect(blankCreationFaults([...all.builds, later], BLANK_CREATIONS)).to.have.length(1);
    });

    it("disagrees if one side lacks a build", () => {
      expect(faultsAfter(({ contracts }) => contracts.Arena.shift())).to.include(
        "The verifier does not know the Arena of builds/0.2.0.",
      );
      expect(
        faultsAfter(({ contracts }) => contracts.Arena.push({ ...contracts.Arena[0], release: "99.0.0" })),
      ).to.deep.equal(["The fingerprint of Arena 99.0.0 does not follow from builds/."]);
    });
  });

  // The released input takes over a minute, and is left to `npm run builds:check`.
  describe("of a small contract, beside solc", () => {
    const source = "project/contracts/Small.sol";
    const content = "contract Small { uint256 public immutable born = block.number; }";
    const small = changed(released, ({ input }) => (input.sources = { [source]: { content } }));
    before(() => (small.contracts = compile(small)));

    it("agrees with it, and names the immutables", () => {
      expect(compilerFaults(small)).to.deep.equal([]);
      expect(small.contracts.Small.immutables).to.have.keys("born");
    });

    for (const [field, change] of [
      ["bytecode", ({ contracts: { Small } }) => (Small.bytecode = withByte(Small.bytecode))],
      ["deployedBytecode", ({ contracts: { Small } }) => (Small.deployedBytecode = withByte(Small.deployedBytecode))],
      ["abi", ({ contracts: { Small } }) => Small.abi.pop()],
      ["immutables", ({ contracts: { Small } }) => Small.immutables.born[0]++],
      ["bytecode, deployedBytecode", ({ input }) => (input.sources[source].content += "\n")],
    ])
      it(`disagrees in ${field}`, () => {
        expect(compilerFaults(changed(small, change))).to.deep.equal([
          `builds/0.2.0: Small differs from solc's output in ${field}.`,
        ]);
      });

    it("names the compiler to install, if it needs another", () => {
      expect(() => compile({ ...small, compiler: "0.8.30+commit.73712a01" })).to.throw('"npm:solc@0.8.30"');
    });
  });
});
