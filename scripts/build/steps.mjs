// What a build consists of, and the files on which each step depends.
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { writeAbiConstants } from "./abis.mjs";
import { filesIn } from "./incremental.mjs";

const HARDHAT = "node_modules/hardhat/dist/src/cli.js";
/** TypeScript 7, which takes a quarter of the time. The linter and TypeDoc still need 6. */
const TSC = "node_modules/@typescript/native/bin/tsc";

/** The second lockfile is npm's record of what is installed. */
const TOOLS = ["package.json", "package-lock.json", "node_modules/.package-lock.json", "scripts/build"];
const SOLIDITY = [
  ...TOOLS,
  "contracts",
  "builds",
  "hardhat.config.ts",
  "scripts/pinned",
  "scripts/support/build-shortcuts.ts",
  "scripts/support/compiler-settings.ts",
];
const ARTIFACTS = ["artifacts/contracts", "artifacts/@chainlink"];
const COMPILED = ["dist/src", "dist/tasks"];
const DIST = [...COMPILED, "dist/abi", "dist/.npmignore", "dist/tsconfig.build.tsbuildinfo"];

/**
 * @param {string} root @param {(...args: string[]) => Promise<void>} node Runs a script.
 * @returns {Record<string, import("./incremental.mjs").Step>}
 */
export function buildSteps(root, node) {
  /** @param {string[]} entries @returns {void} */
  function remove(entries) {
    for (const entry of entries) rmSync(path.join(root, entry), { recursive: true, force: true });
  }

  /**
   * Neither tsc nor a partial build by Hardhat removes what it made of a source that is gone.
   * @param {string[]} folders @param {(output: string) => string} sourceOf @returns {void}
   */
  function removeOrphans(folders, sourceOf) {
    const outputs = folders.flatMap((folder) => filesIn(root, folder));
    remove(outputs.filter((output) => !existsSync(path.join(root, sourceOf(output)))));
  }

  /**
   * Hardhat's own cache sees a changed source and a missing artifact, but not an altered one.
   * @param {import("./incremental.mjs").Changes | undefined} since @param {string[]} artifacts @returns {void}
   */
  function removeIfAltered(since, artifacts) {
    if (since?.inputsChanged === false) remove(artifacts);
  }

  return {
    contracts: {
      inputs: SOLIDITY,
      outputs: [...ARTIFACTS, "src/generated"],
      async run(since) {
        removeIfAltered(since, ARTIFACTS);
        if (!existsSync(path.join(root, "artifacts", "@chainlink")))
          console.error("Compiling Chainlink's contracts, once.");
        removeOrphans(["artifacts/contracts"], (artifact) => path.relative("artifacts", path.dirname(artifact)));
        remove(["src/generated"]);
        await node(HARDHAT, "build", "--no-tests");
        writeAbiConstants(root);
      },
    },
    dist: {
      after: ["contracts"],
      inputs: [...TOOLS, "src", "tasks", "tsconfig.json", "tsconfig.build.json", "scripts/finish-dist.mjs"],
      outputs: DIST,
      async run(since) {
        // tsc's incremental build takes for granted that what it wrote is still there.
        if (since?.outputsChanged !== false) remove(DIST);
        await node(TSC, "-p", "tsconfig.build.json");
        removeOrphans(COMPILED, (file) => path.relative("dist", file).replace(/\.(d\.ts|js)$/, ".ts"));
        await node("scripts/finish-dist.mjs");
      },
    },
    page: {
      after: ["dist"],
      inputs: [...TOOLS, "src", "web", "test/samples", "tsconfig.json", "scripts/build-page.mjs"],
      outputs: ["dist/web"],
      run: () => node("scripts/build-page.mjs"),
    },
    example: {
      inputs: [...TOOLS, "contracts", "examples/game/contracts", "examples/game/hardhat.config.ts"],
      outputs: ["examples/game/build"],
      async run() {
        remove(["examples/game/build"]);
        await node(HARDHAT, "build", "--no-tests", "--config", "examples/game/hardhat.config.ts");
      },
    },
    // `hardhat test` would compile these itself. Here that goes on beside the other steps.
    "test-contracts": {
      after: ["contracts"],
      inputs: [...SOLIDITY, ...filesIn(root, "test").filter((file) => file.endsWith(".sol"))],
      outputs: ["artifacts/test"],
      async run(since) {
        removeIfAltered(since, ["artifacts/test"]);
        await node(HARDHAT, "build", "--no-typechain");
      },
    },
  };
}
