import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { assertVerified } from "./demo.js";
import { hardhatNode, type Output, type Project } from "./project.js";
import { asPinned, step } from "./step.js";

/** The plugin, in a new project that has neither OpenZeppelin's sources nor Chainlink's. */
export async function useInHardhat3(installed: Project, tarball: string, url: string): Promise<void> {
  const project = installed.sibling("hardhat-3", hardhatNode);
  const hardhat = (...args: string[]): Promise<Output> => project.run(project.bin("hardhat"), args, { NODE_URL: url });
  project.copyIn("hardhat");
  await step("Hardhat 3: installs beside it", () => project.install(tarball, ...asPinned("hardhat", "solc")));
  await step("Hardhat 3: compiles a contract against the interfaces", async () => {
    await hardhat("build");
    const artifact = readFileSync(project.path("artifacts", "contracts", "Game.sol", "Game.json"), "utf8");
    assert.match((JSON.parse(artifact) as { bytecode: string }).bytecode, /^0x[\da-f]{100,}$/);
  });
  await step("Hardhat 3: draw demo is verified", async () => {
    assertVerified(await hardhat("draw", "demo", "--players", "20", "--json"), 20);
  });
  await step("Hardhat 3: a day on a node, from draw deploy to draw verify", async () => {
    const task = (...args: string[]): Promise<Output> => hardhat("draw", ...args, "--network", "localhost");
    await task("deploy");
    await task("enroll", "players.csv");
    await task("lock");
    await task("advance");
    assertVerified(await task("verify", "--json"), 3);
  });
  await step("Hardhat 3: draw migrate moves that roster to a successor", async () => {
    const task = async (...args: string[]): Promise<{ stadium: string; added?: number }> =>
      JSON.parse((await hardhat("draw", ...args, "--json", "--network", "localhost")).stdout) as { stadium: string };
    const { stadium } = await task("reopen");
    await task("deploy", "--first-day", "2");
    assert.equal((await task("migrate", stadium)).added, 3);
  });
  await step("Hardhat 3: the plugin asks an older release to upgrade", async () => {
    // Relabelled, which spares an install. The first releases did not export their manifest.
    const file = project.path("node_modules", "hardhat", "package.json");
    const manifest = JSON.parse(readFileSync(file, "utf8")) as { exports: object };
    const exports = { ...manifest.exports, "./package.json": undefined };
    writeFileSync(file, JSON.stringify({ ...manifest, exports, version: "3.0.0" }));
    await assert.rejects(hardhat("build"), /needs Hardhat 3 .* this is Hardhat 3\.0\.0, so upgrade Hardhat/);
  });
}
