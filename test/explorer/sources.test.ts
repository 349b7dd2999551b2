import { expect } from "chai";
import { AbiCoder, concat, Interface, ZeroAddress } from "ethers";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { readPinnedBuild } from "../../scripts/pinned/builds.js";
import { deployBothBuilds } from "../../scripts/pinned/deployed.js";
import { folderFaults } from "../../scripts/pinned/explorer.js";
import { sectionOf } from "../../scripts/support/sections.js";
import { attachWithArena } from "../../src/battles/contract.js";
import { configure } from "../../src/battles/operations/with-draw.js";
import { deployContract } from "../../src/chain/send.js";
import { readSources } from "../../src/explorer/operations/sources.js";
import { account, alice, ethers, operator, rpc } from "../support/chain.js";
import { create, FIRST_BUILD } from "../support/first-build.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, scratchFolder } from "../support/process.js";
import { withoutHistory } from "../support/pruned.js";

const namesOf = ({ contracts }) => contracts.map(({ name }) => name).join(" ");
const argumentsOf = ({ contracts }) =>
  contracts.map(({ address, constructorArguments }) => [address, constructorArguments]);

describe("a deployment's sources, for an explorer", () => {
  const file = scratchFolder();
  const explorer = (flags, node = rpc, project = file("nowhere")) =>
    inProcess("draw", () => ({ rpc: node, project }))("explorer", undefined, { out: file("out"), ...flags });
  /** `npm run builds:check` puts solc in this place. */
  const pinned = (release) => () => readPinnedBuild(release).contracts;
  let first, newest, handedOver, created;

  before(async () => {
    ({ first, newest, handedOver, created } = await deployBothBuilds(account));
    // What a contract holds now is not what it was created with.
    for (const [{ stadium }, changes] of [
      [first, {}],
      [newest, { apart: "none" }],
    ]) {
      const deployment = await attachWithArena(rpc, stadium);
      await configure(deployment, account, { rule: "classic", level: "compact", ...changes });
      await deployment.stadium.connect(operator).transferOwnership(alice);
      await deployment.stadium.connect(alice).acceptOwnership();
    }
  });

  for (const [release, address, names] of [
    ["0.2.0", () => first.arena, "Stadium Matchmaker Arena Gladiators Signers"],
    ["0.2.0", () => first.book, "RoundBook"],
    ["0.3.0", () => newest.stadium, "Stadium Matchmaker Groups Arena Gladiators Signers DrandAdapter Creator Creator"],
    ["0.3.0", () => newest.book, "RoundBook DrandAdapter Creator Creator"],
    ["0.3.0", () => handedOver, "Stadium Matchmaker Handover Creator"],
  ])
    it(`are written for build ${release}, as they were created: ${names}`, async () => {
      const written = await explorer({ address: address() });
      expect([namesOf(written), written.exitCode]).to.deep.equal([names, undefined]);
      for (const { name, folder, ...contract } of written.contracts) {
        expect(contract, name).to.include({ release, match: "exact", compilerVersion: "v0.8.39+commit.ce47f2c8" });
        expect(await folderFaults(rpc, folder, pinned(release))).to.deep.equal([]);
        // Sourcify takes no creation whose arguments are not just what the ABI encodes.
        const [coder, { inputs }] = [AbiCoder.defaultAbiCoder(), new Interface(pinned(release)()[name].abi).deploy];
        const { constructorArguments } = contract;
        expect(coder.encode(inputs, coder.decode(inputs, constructorArguments))).to.equal(constructorArguments);
      }
    });

  it("fail the check if the arguments or the build are others", async () => {
    const [{ folder }] = (await explorer({ address: first.book })).contracts;
    expect(await folderFaults(rpc, folder, pinned("0.3.0"))).to.have.length(2);
    writeFileSync(path.join(folder, "arguments.txt"), "00".repeat(32));
    expect(await folderFaults(rpc, folder, pinned("0.2.0"))).to.deep.equal([
      "RoundBook of 0.2.0, as written for an explorer, is not what created it.",
    ]);
  });

  it("hold only the files that a contract imports, as a Foundry project too", async () => {
    const { folder } = (await explorer({ address: newest.book })).contracts.at(-1);
    const { sources, settings } = JSON.parse(readFileSync(path.join(folder, "input.json"), "utf8"));
    expect(settings).to.deep.equal(readPinnedBuild("0.3.0").input.settings);
    expect(Object.keys(sources).filter((name) => name.startsWith("project/"))).to.deep.equal([
      "project/contracts/Creator.sol",
      "project/contracts/interfaces/ICreator.sol",
    ]);
    for (const [name, { content }] of Object.entries(sources))
      expect(readFileSync(path.join(folder, name), "utf8")).to.equal(content);
    expect(readFileSync(path.join(folder, "foundry.toml"), "utf8").split("\n")).to.include.members([
      'solc = "0.8.39"',
      'evm_version = "cancun"',
      "via_ir = true",
      "optimizer_runs = 200",
    ]);
  });

  it("are the same from any contract that names the Stadium", async () => {
    const all = await readSources(rpc, newest.stadium);
    for (const { address } of all.contracts.filter(({ name }) => /Matchmaker|Groups|Signers/.test(name)))
      expect(argumentsOf(await readSources(rpc, address.toLowerCase()))).to.have.deep.members(argumentsOf(all));
  });

  it("name what is somebody else's, and leave it out", async () => {
    const oracle = await (await attachWithArena(rpc, first.stadium)).matchmaker.coordinator();
    const { others, text } = await explorer({ address: first.stadium });
    expect(others).to.deep.equal([{ address: oracle, role: "the Matchmaker's coordinator" }]);
    expect(text).to.contain(`left out: the Matchmaker's coordinator, at ${oracle}`);
  });

  it("need no history for the second build, nor for a constructor whose arguments stand in its code", async () => {
    const addresses = [newest.arena, newest.book, first.book];
    const pruned = await readSources(withoutHistory(rpc), addresses);
    expect(argumentsOf(pruned)).to.deep.equal(argumentsOf(await readSources(rpc, addresses)));
    expect(pruned.contracts.filter(({ creationTransaction }) => creationTransaction !== null)).to.deep.equal([]);
  });

  it("ask for --creation on a node without history, and take it", async () => {
    const node = withoutHistory(rpc, () => true);
    const lacking = await explorer({ address: first.arena, out: file("lacking") }, node);
    const unknown = lacking.contracts.filter(({ constructorArguments }) => constructorArguments === null);
    expect([namesOf({ contracts: unknown }), lacking.exitCode]).to.deep.equal(["Stadium Matchmaker Arena", 3]);
    expect(lacking.text).to.contain(`Arena at ${first.arena} are unknown`).and.contain("--creation");
    expect(readdirSync(unknown[0].folder)).to.include("input.json").and.not.include("arguments.txt");

    const hashes = created.filter(({ address }) => unknown.some((each) => each.address === address));
    const creation = hashes.map(({ transactionHash }) => transactionHash).join();
    const hinted = await explorer({ address: first.arena, creation }, node);
    expect(argumentsOf(hinted)).to.deep.equal(argumentsOf(await readSources(rpc, first.arena)));
  });

  it("keep bytes that follow the arguments, and say when the metadata is another", async () => {
    const { abi, bytecode } = FIRST_BUILD.Signers;
    const other = bytecode.replace(/(?<=697066735822)[0-9a-f]{68}/, "ab".repeat(34));
    const tail = concat([new Interface(abi).encodeDeploy([alice.address]), "0xc0ffee"]);
    const address = await deployContract(account, Promise.resolve({ data: concat([other, tail]) }));
    const { contracts, text } = await explorer({ address });
    expect(contracts[0]).to.include({ match: "partial", constructorArguments: tail });
    expect(text).to.contain("will be a partial match");
  });

  it("give no arguments for genuine code that other creation code put there", async () => {
    const code = await ethers.provider.getCode(first.book);
    const length = ((code.length - 2) / 2).toString(16).padStart(4, "0");
    const address = await create(account, { abi: [], bytecode: `0x61${length}80600a5f395ff3${code.slice(2)}` });
    const { contracts, exitCode } = await explorer({ address });
    expect([contracts[0].constructorArguments, exitCode]).to.deep.equal([null, 3]);
    expect(contracts[0].problem).to.contain("Other creation code");
  });

  it("take real arguments from a contract of the second build that was created plainly", async () => {
    const { abi, bytecode } = readPinnedBuild("0.3.0").contracts.RoundBook;
    const address = await create(account, { abi, bytecode }, alice.address);
    expect(argumentsOf(await readSources(rpc, address))).to.deep.equal([
      [address, new Interface(abi).encodeDeploy([alice.address])],
    ]);
    expect(argumentsOf(await readSources(withoutHistory(rpc), address))).to.deep.equal([[address, null]]);
  });

  it("are by default of the folder's Stadium and RoundBook, as the guide has it", async () => {
    const project = file("studio");
    const context = () => ({ rpc, project });
    await inProcess("draw", context)("deploy", undefined, { source: "drand" });
    await inProcess("book", context)("deploy", undefined, { source: "drand" });
    expect(sectionOf("docs/launch.md", "4. Publish the sources")).to.match(/^npx drawproof explorer$/m);
    expect(namesOf(await explorer({}, rpc, project))).to.match(/^Stadium Matchmaker RoundBook DrandAdapter/);
  });

  it("name the chains that the folder knows, if the node is on another", async () => {
    for (const kind of ["chain", "book"]) {
      const project = file(`${kind}-elsewhere`);
      mkdirSync(path.join(project, ".drawproof"), { recursive: true });
      writeFileSync(path.join(project, ".drawproof", `${kind}-8453.json`), "{}");
      const { message } = await failureOf(explorer({}, rpc, project));
      expect(message).to.include("The node is on chain 31337, and the folder knows Base (chain 8453).");
    }
  });

  it("refuse what has none, and write nothing", async () => {
    const { arena } = await attachWithArena(rpc, newest.arena);
    const oracle = await (await attachWithArena(rpc, first.stadium)).matchmaker.coordinator();
    for (const [flags, message] of [
      [{}, "Give --address"],
      [{ address: ZeroAddress }, "There is no contract at"],
      [{ address: oracle }, "is in no build of drawproof that this release has (0.2.0, 0.3.0)"],
      [{ address: (await arena.banks())[0].pages[0] }, "holds data"],
      [{ address: first.book, publish: true }, "npx hardhat draw explorer --publish"],
      [{ address: first.book, resubmit: true }, "Leave out --resubmit"],
    ]) {
      const error = await failureOf(explorer({ ...flags, out: file("refused") }));
      expect([error.name, error.message.includes(message)], error.message).to.deep.equal(["InputError", true]);
    }
    expect(existsSync(file("refused"))).to.equal(false);
  });

  it("come from builds that the package ships whole", () => {
    expect(manifest.files).to.include("builds");
  });
});
