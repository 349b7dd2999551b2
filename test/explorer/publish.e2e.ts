import hardhatVerify from "@nomicfoundation/hardhat-verify";
import { expect } from "chai";
import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readPinnedBuild } from "../../scripts/pinned/builds.js";
import { deployBothBuilds } from "../../scripts/pinned/deployed.js";
import { sectionOf } from "../../scripts/support/sections.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { creationCodeIn, transactionShape } from "../../src/chain/creation/transaction.js";
import { askFor } from "../../src/chain/rpc.js";
import { firstAccount } from "../../src/chain/send.js";
import { readSources } from "../../src/explorer/operations/sources.js";
import { explorersOf } from "../../tasks/explorers.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, root, runNode, scratchFolder } from "../support/process.js";
import { withoutHistory } from "../support/pruned.js";
import { HARDHAT } from "../tasks/shown.js";
import { startStandIns } from "./stand-ins.js";

/** The plugin refuses a development chain's id. */
const CHAIN_ID = 424_242;

describe("end to end: publishing through hardhat-verify, to stand-ins of the explorers", () => {
  const file = scratchFolder();
  let chain, services, first, newest, created, expected, isRefusing;

  /** The input is the one that `builds:check` compiles. The arguments have to complete the real creation. */
  async function judge({ service, address, name, compiler, input, constructorArguments, creationTransactionHash }) {
    const source = expected.find((each) => each.address === address);
    const { transactionHash } = created.find((each) => each.address === address);
    const transaction = await askFor(transactionShape, chain.rpc, "eth_getTransactionByHash", transactionHash);
    const { bytecode, source: sourceName } = readPinnedBuild(source.release).contracts[source.name];
    return (
      !isRefusing &&
      name === `${sourceName}:${source.name}` &&
      compiler === "v0.8.39+commit.ce47f2c8" &&
      isDeepStrictEqual(input, { ...source.input, settings: { ...source.input.settings, libraries: {} } }) &&
      (service === "sourcify"
        ? creationTransactionHash === transactionHash
        : bytecode + constructorArguments === creationCodeIn(transaction, address.toLowerCase()))
    );
  }

  async function publish(flags, { verify = {}, plugins = [hardhatVerify], rpc = chain.rpc } = {}) {
    const config = { ...services.config, plugins, verify: { ...services.config.verify, ...verify } };
    // Mocha would load a second copy of Hardhat for a static import.
    const { createHardhatRuntimeEnvironment } = await import("hardhat/hre");
    const hre = await createHardhatRuntimeEnvironment(config, {}, file("project"));
    const context = () => ({ rpc, project: file("project"), explorers: () => explorersOf(hre, rpc) });
    return inProcess("draw", context)("explorer", undefined, { publish: true, ...flags });
  }

  const statusesOf = ({ publications }) => publications.map(({ explorer, status }) => `${explorer} ${status}`);
  const each = (status) => ["Etherscan", "Blockscout", "Sourcify"].map((explorer) => `${explorer} ${status}`);

  before(async () => {
    chain = await startAnvil();
    ({ first, newest, created } = await deployBothBuilds(await firstAccount(chain.rpc)));
    await chain.rpc.request({ method: "anvil_setChainId", params: [CHAIN_ID] });
    expected = (await readSources(chain.rpc, [first.arena, first.book, newest.arena])).contracts;
    mkdirSync(file("project"));
    file("project/package.json", '{ "type": "module" }');
    symlinkSync(path.join(root, "node_modules"), file("project/node_modules"));
  });
  after(() => chain.stop());
  beforeEach(async () => ([services, isRefusing] = [await startStandIns(CHAIN_ID, judge), false]));
  afterEach(() => services.close());

  it("publishes every contract with the guide's command, from a project that has compiled nothing", async () => {
    const config = { ...services.config, solidity: "0.8.28", networks: { live: { type: "http", url: chain.url } } };
    file(
      "project/hardhat.config.js",
      `import verify from "@nomicfoundation/hardhat-verify";
      import drawproof from ${JSON.stringify(path.join(root, "dist/tasks/index.js"))};
      export default { plugins: [drawproof, verify], ...${JSON.stringify(config)} };`,
    );
    const [, shown] = /^npx hardhat (.*)/m.exec(sectionOf("docs/launch.md", "With Hardhat"));
    const words = [HARDHAT, ...shown.split(" "), "--address", newest.stadium, "--json"];
    const run = await runNode(words, {}, "", file("project"));
    expect(run.code, run.stderr + run.stdout).to.equal(0);
    expect(statusesOf(run.json())).to.deep.equal(each("published").flatMap((status) => Array(9).fill(status)));
    expect(run.json().publications[0].url).to.equal(`${services.url}/etherscan/address/${newest.stadium}#code`);
    expect(services.submissions.map(({ passed }) => passed)).to.deep.equal(Array(27).fill(true));
  });

  it("publishes the first build with its real arguments, and then submits nothing again", async () => {
    const verify = { blockscout: { enabled: false }, sourcify: { enabled: false } };
    for (const status of ["published", "already"]) {
      const result = await publish({ address: first.arena }, { verify });
      expect([statusesOf(result), result.exitCode]).to.deep.equal([Array(5).fill(`Etherscan ${status}`), undefined]);
      expect(services.submissions).to.have.length(5);
    }
  });

  it("takes it for no failure if an explorer has the source, whenever it says so", async () => {
    const address = first.book;
    for (const service of ["etherscan", "blockscout", "sourcify"]) services.shown.add(`${service} ${address}`);
    expect(statusesOf(await publish({ address }))).to.deep.equal(each("already"));
    expect(statusesOf(await publish({ address, resubmit: true }))).to.deep.equal(each("already"));
  });

  it("submits what an explorer shows from a partial match only with --resubmit", async () => {
    const address = first.book;
    services.shown.add(`etherscan ${address}`);
    services.quirks.etherscan = "partial";
    const verify = { blockscout: { enabled: false }, sourcify: { enabled: false } };
    expect(statusesOf(await publish({ address }, { verify }))).to.deep.equal(["Etherscan already"]);
    expect(statusesOf(await publish({ address, resubmit: true }, { verify }))).to.deep.equal(["Etherscan published"]);
  });

  it("gives each explorer's reason for a refusal", async () => {
    isRefusing = true;
    const result = await publish({ address: first.book });
    expect([statusesOf(result), result.exitCode]).to.deep.equal([each("failed"), 3]);
    expect(result.text)
      .to.contain("Fail - Unable to verify")
      .and.contain("no_match")
      .and.contain("3 submissions failed");
  });

  it("goes on after one that is down or rejects its key, and prints no key", async () => {
    for (const [etherscan, blockscout] of [
      ["rejecting", "down"],
      ["down", "rejecting"],
    ]) {
      Object.assign(services.quirks, { etherscan, blockscout });
      const result = await publish({ address: first.book });
      expect(result.publications.map(({ status }) => status === "failed")).to.deep.equal([true, true, false]);
      expect(result.text).to.contain("Invalid API Key …");
      expect(JSON.stringify(result)).not.to.match(/secret/i);
    }
  });

  it("gives Etherscan no arguments that it does not know", async () => {
    const verify = { blockscout: { enabled: false }, sourcify: { enabled: false } };
    const result = await publish({ address: first.stadium }, { verify, rpc: withoutHistory(chain.rpc) });
    expect([statusesOf(result), services.submissions]).to.deep.equal([Array(2).fill("Etherscan failed"), []]);
    expect(result.text).to.contain("--creation");
  });

  it("names what is missing from the project before it submits anything", async () => {
    const off = { enabled: false };
    const unset = { _type: "ConfigurationVariable", name: "DRAWPROOF_TEST_UNSET" };
    for (const [project, message] of [
      [{ plugins: [] }, "npm install --save-dev @nomicfoundation/hardhat-verify"],
      [{ verify: { etherscan: off, blockscout: off, sourcify: off } }, "No explorer is enabled"],
      [{ verify: { etherscan: undefined } }, "Etherscan is enabled, and has no API key"],
      [{ verify: { blockscout: { apiKey: unset } } }, "DRAWPROOF_TEST_UNSET"],
    ]) {
      const error = await failureOf(publish({ address: first.book }, project));
      expect([error.name, error.message.includes(message)], error.message).to.deep.equal(["InputError", true]);
    }
    expect(services.submissions).to.deep.equal([]);
  });
});
