import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { checkout, type Project } from "./project.js";

/** Builds contracts/ with the foundry.toml of docs/package.md. The project has forge, solc and OpenZeppelin's sources. */
export async function useInFoundry(project: Project): Promise<void> {
  const [, settings] = /```toml\n(.*?)```/s.exec(readFileSync(checkout.path("docs", "package.md"), "utf8")) ?? [];
  assert.ok(settings !== undefined, "docs/package.md has no foundry.toml.");
  writeFileSync(project.path("foundry.toml"), settings);
  project.copyIn("foundry");
  // Without detection, only the remappings that the docs give can find the imports.
  const env = { FOUNDRY_SRC: "contracts", FOUNDRY_OUT: "out", FOUNDRY_AUTO_DETECT_REMAPPINGS: "false" };
  await project.run(project.bin("forge"), ["build", "--offline", "--use", project.path("solc.cjs")], env);
  const artifact = readFileSync(project.path("out", "Game.sol", "Game.json"), "utf8");
  assert.match((JSON.parse(artifact) as { bytecode: { object: string } }).bytecode.object, /^0x[\da-f]{100,}$/);
}
