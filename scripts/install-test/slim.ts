// A verifier's install, which omits the optional packages.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { installCleanly } from "./demo.js";
import { checkout, type Project } from "./project.js";
import { step } from "./step.js";
import { checkWeight } from "./weight.js";

const MAX_SLIM_BYTES = 60e6;

/** Installs drawproof from a tarball or a git URL, without the optional packages. */
export async function installSlim(project: Project, source: string): Promise<void> {
  await installCleanly(project, "--omit=optional", source);
  const optional = Object.keys(manifest.optionalDependencies);
  assert.deepEqual(
    optional.filter((name) => existsSync(project.path("node_modules", name))),
    [],
  );
  checkWeight(project, "The slim install", MAX_SLIM_BYTES);
}

async function verifySamples(project: Project): Promise<void> {
  const names = readdirSync(checkout.path("test", "samples")).filter((name) => name.startsWith("evidence-"));
  for (const name of names) cpSync(checkout.path("test", "samples", name), project.path(name));
  project.copyIn("verifier");
  const { stdout } = await project.run("node", ["verify.mjs", ...names]);
  assert.equal(stdout, names.map((name) => `${name} verified\n`).join(""));
  // This tape has a Lua policy.
  const command = await project.run(project.bin("drawproof"), ["verify", "evidence-v3-queue.json"]);
  assert.match(command.stdout, /^VERIFIED/m);
}

async function useShippedFiles(project: Project): Promise<void> {
  const drawproof = async (...args: string[]): Promise<string> =>
    (await project.run(project.bin("drawproof"), args)).stdout;
  await drawproof("web", "--out", "site");
  assert.ok(existsSync(project.path("site", "examples", "day.json")));
  assert.match(await drawproof("battle", "banks"), /^Hash: 0x/m);
  assert.match(await drawproof("simulate", "--duration", "5s"), /formula/);
  const roster = "node_modules/drawproof/examples/game/roster.csv";
  assert.match(await drawproof("raffle", roster, "--winners", "1", "--word", "1", "--json"), /"winners"/);
}

async function askForTheRest(project: Project, url: string): Promise<void> {
  for (const [needed, ...args] of [
    ["@foundry-rs/anvil", "demo"],
    ["@foundry-rs/anvil", "chain", "--port", "0"],
    ["fastify", "serve", "--port", "0"],
    ["prom-client", "keeper", "--rpc", url, "--port", "0"],
  ] as const) {
    const { code, stderr } = await project.attempt(project.bin("drawproof"), args);
    assert.match(stderr, new RegExp(`^[^.\\n]+ needs ${needed}[^.\\n]+: run npm install --include=optional\\.\\n$`));
    assert.equal(code, 2);
  }
}

/** Installs the tarball into the empty project without the optional packages, and uses what must work so. */
export async function useSlim(project: Project, tarball: string, url: string): Promise<void> {
  // For the steps that follow.
  const { typescript, "@types/node": types } = manifest.devDependencies;
  const devDependencies = { typescript, "@types/node": types };
  writeFileSync(project.path("package.json"), JSON.stringify({ private: true, type: "module", devDependencies }));
  await step("slim: installs", () => installSlim(project, tarball));
  await step("slim: every kind of evidence verifies", () => verifySamples(project));
  await step("slim: has the page, the example, the game's tables and the policies", () => useShippedFiles(project));
  await step("slim: a command that needs more says what to install", () => askForTheRest(project, url));
}
