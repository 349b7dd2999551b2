import assert from "node:assert/strict";
import manifest from "../../package.json" with { type: "json" };
import type { Project } from "./project.js";

/** For its types alone, which nothing else of ours needs. */
const METAMASK = "@metamask/providers@^22.1.1";

const STRICT = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--skipLibCheck"];

/** Reads and verifies a day through viem, ethers and a wallet. `project` has the package, TypeScript and Node's types. */
export async function useInFrontEnd(project: Project, url: string): Promise<void> {
  project.copyIn("front-end");
  await project.install("--save-dev", `viem@${manifest.devDependencies.viem}`, METAMASK);
  const settings = ["--module", "nodenext", "--target", "es2022", "--types", "node"];
  await project.npx(["tsc", ...STRICT, ...settings, "providers.ts"]);
  const names = ["viem public", "viem wallet", "ethers JSON-RPC", "ethers browser", "window.ethereum", "MetaMask"];
  const stdout = names.map((name) => `${name}: verified\n`).join("");
  assert.deepEqual(await project.run("node", ["providers.js", url]), { stdout, stderr: "" });
}
