import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import hardhatEthers from "@nomicfoundation/hardhat-ethers";
import hardhatChaiMatchers from "@nomicfoundation/hardhat-ethers-chai-matchers";
import hardhatKeystore from "@nomicfoundation/hardhat-keystore";
import hardhatMocha from "@nomicfoundation/hardhat-mocha";
import hardhatNetworkHelpers from "@nomicfoundation/hardhat-network-helpers";
import hardhatTypechain from "@nomicfoundation/hardhat-typechain";
import { configVariable, defineConfig } from "hardhat/config";
import { buildShortcuts } from "./scripts/support/build-shortcuts.js";
import { COMPILER_SETTINGS } from "./scripts/support/compiler-settings.js";
import drawproof from "./tasks/index.js";

// The compilers come from npm, so that building downloads nothing.
const { resolve } = createRequire(import.meta.url);

const ourCompiler = { version: "0.8.39", path: resolve("solc/soljson.js"), settings: COMPILER_SETTINGS };

// Chainlink's coordinator asks for exactly this version.
const oracleCompiler = {
  version: "0.8.19",
  path: resolve("solc-0.8.19/soljson.js"),
  settings: { optimizer: { enabled: true, runs: 200 } },
};

const oracleSources = [
  "vrf/dev/VRFCoordinatorV2_5.sol",
  "vrf/dev/BatchVRFCoordinatorV2Plus.sol",
  "vrf/dev/BlockhashStore.sol",
  "shared/token/ERC677/LinkToken.sol",
  "tests/MockV3Aggregator.sol",
].map((file) => `@chainlink/contracts/src/v0.8/${file}`);

// These hold no code of the product, so they can do without the slow optimizer. The invariants deploy its artifacts.
const quickSources = ["test/contracts/helpers", "test/contracts/invariants"].flatMap((folder) =>
  readdirSync(new URL(folder, import.meta.url)).map((file) => `${folder}/${file}`),
);
const quickCompiler = { ...ourCompiler, settings: { evmVersion: COMPILER_SETTINGS.evmVersion } };

// An override, even an equal one, is compiled apart. That leaves contracts/ by itself, as it is in its pinned build.
const testSources = readdirSync(new URL("test", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".sol"))
  .map((file) => `test/${file.replaceAll("\\", "/")}`);

const profile = {
  compilers: [ourCompiler],
  overrides: {
    ...Object.fromEntries(oracleSources.map((file) => [file, oracleCompiler])),
    ...Object.fromEntries(testSources.map((file) => [file, ourCompiler])),
    ...Object.fromEntries(quickSources.map((file) => [file, quickCompiler])),
  },
};

export default defineConfig({
  plugins: [
    drawproof,
    buildShortcuts,
    hardhatEthers,
    hardhatChaiMatchers,
    hardhatKeystore,
    hardhatMocha,
    hardhatNetworkHelpers,
    hardhatTypechain,
  ],
  solidity: {
    // One set of settings: what is tested and measured is what is deployed.
    profiles: { default: profile, production: profile },
    npmFilesToBuild: oracleSources,
  },
  networks: {
    // Each value comes from the environment or, failing that, from Hardhat's keystore.
    live: { type: "http", url: configVariable("DRAWPROOF_RPC"), accounts: [configVariable("DRAWPROOF_KEY")] },
  },
  typechain: { outDir: "src/generated" },
  test: {
    mocha: { timeout: 120_000, parallel: true, jobs: 2, require: [resolve("./test/support/bigint-failures.ts")] },
    solidity: {
      fuzz: { seed: "0x1", runs: 128 },
      invariant: { runs: Number(process.env.INVARIANT_RUNS ?? 4), depth: 200, failOnRevert: true },
    },
  },
});
