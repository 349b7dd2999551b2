import { createRequire } from "node:module";
import drawproof from "drawproof/hardhat";
import { configVariable, defineConfig } from "hardhat/config";

export default defineConfig({
  plugins: [drawproof],
  // The compiler comes from npm, so that building downloads nothing.
  solidity: { version: "0.8.39", path: createRequire(import.meta.url).resolve("solc/soljson.js") },
  networks: { localhost: { type: "http", url: configVariable("NODE_URL") } },
});
