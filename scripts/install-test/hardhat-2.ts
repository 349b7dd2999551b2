import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { assertVerified } from "./demo.js";
import { type Project, systemNode } from "./project.js";
import { asPinned, step } from "./step.js";

const USUAL_PACKAGES = [
  "hardhat@2.29.1",
  "@nomicfoundation/hardhat-verify@2.1.3",
  "ethers@5.8.0",
  "ts-node@10.9.2",
  "typescript@5.9.3",
];

const CONFIGS_WITH_THE_PLUGIN = {
  "plugin.config.js": 'require("drawproof/hardhat");',
  "plugin.config.ts": 'import drawproof from "drawproof/hardhat"; export default { plugins: [drawproof] };',
};

async function compile(project: Project): Promise<void> {
  const shipped = project.path("node_modules", "drawproof", "examples", "game", "contracts");
  cpSync(shipped, project.path("contracts"), { recursive: true });
  await project.run(project.bin("hardhat"), ["compile"]);
  const artifact = readFileSync(project.path("artifacts", "contracts", "Game.sol", "Game.json"), "utf8");
  assert.match((JSON.parse(artifact) as { bytecode: string }).bytecode, /^0x[\da-f]{100,}$/);
}

async function runScript(project: Project): Promise<void> {
  const { stdout } = await project.run(project.bin("ts-node"), ["day.ts"]);
  assert.equal(stdout, "verified true true\n");
  // Older templates say `commonjs`, under which TypeScript reads no `exports`.
  await project.run(project.bin("tsc"), ["--noEmit", "--module", "commonjs"]);
}

async function refusePlugin(project: Project): Promise<void> {
  for (const [file, source] of Object.entries(CONFIGS_WITH_THE_PLUGIN)) {
    writeFileSync(project.path(file), source);
    const { code, stderr } = await project.attempt(project.bin("hardhat"), ["--config", file, "compile"], {
      NO_COLOR: "1",
    });
    assert.match(stderr, /^Error in plugin drawproof: The plugin needs Hardhat 3 .* Hardhat 2\..* npx drawproof\.$/m);
    assert.equal(code, 1);
  }
}

/** A CommonJS project with Hardhat 2 and ethers 5. It is returned with the example game in contracts/, and with forge. */
export async function useInHardhat2(installed: Project, tarball: string): Promise<Project> {
  const project = installed.sibling("hardhat-2", systemNode, "commonjs");
  project.copyIn("hardhat-2");
  const forContracts = [...asPinned("solc", "@openzeppelin/contracts"), "@foundry-rs/forge@1.7.1"];
  await step("Hardhat 2: installs beside it", () => project.install(tarball, ...USUAL_PACKAGES, ...forContracts));
  await step("Hardhat 2: compiles the example game", () => compile(project));
  await step("Hardhat 2: a ts-node script type-checks and runs a day", () => runScript(project));
  await step("Hardhat 2: the plugin says to use the command", () => refusePlugin(project));
  await step("Hardhat 2: the command's demo is verified", async () => {
    assertVerified(await project.run(project.bin("drawproof"), ["demo", "--players", "4", "--json"]), 4);
  });
  return project;
}
