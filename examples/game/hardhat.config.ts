// The example is built apart, so that its contracts and bindings stay out of the package and its build.
import { createRequire } from "node:module";
import hardhatTypechain from "@nomicfoundation/hardhat-typechain";
import { defineConfig } from "hardhat/config";

// Hardhat takes paths from the nearest package.json.
const here = import.meta.dirname;

export default defineConfig({
  plugins: [hardhatTypechain],
  solidity: {
    version: "0.8.39",
    path: createRequire(import.meta.url).resolve("solc/soljson.js"),
    settings: { evmVersion: "cancun", optimizer: { enabled: true, runs: 10_000 } },
  },
  paths: { sources: `${here}/contracts`, artifacts: `${here}/build/artifacts`, cache: `${here}/build/cache` },
  typechain: { outDir: `${here}/build/types` },
});
