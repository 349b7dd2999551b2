// Installs the package as its users do, and uses it. It needs a registry and takes minutes, so `npm test` leaves it out.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startAnvil } from "../../src/chain/anvil.js";
import { type Output, Project } from "./project.js";
import { asPinned, step } from "./step.js";
import { bytesIn, describeInstall, filesIn, installedPackages, megabytes } from "./weight.js";

/** Without anvil, whose weight depends on the platform. It leaves room for updates, and none for a stray toolchain. */
const MAX_INSTALL_BYTES = 90e6;

// Where the system's Node is too old for Hardhat, it runs npm, and the one in .tools/ runs this script.
const systemNode = process.env.npm_node_execpath ?? process.execPath;
const hardhatNode = process.execPath;

const checkout = new Project(path.join(import.meta.dirname, "..", ".."), systemNode);
const scratch = mkdtempSync(path.join(tmpdir(), "drawproof-install-"));

function assertVerified({ stdout }: Output, players: number): void {
  const { verdict, draws } = JSON.parse(stdout) as { verdict: string; draws: { players: number }[] };
  assert.deepEqual([verdict, draws.map((draw) => draw.players)], ["verified", [players]]);
}

async function pack(): Promise<string> {
  const { stdout } = await checkout.run("npm", ["pack", "--json", "--pack-destination", scratch]);
  const [{ filename, size, unpackedSize, files }] = JSON.parse(stdout) as [
    { filename: string; size: number; unpackedSize: number; files: { path: string }[] },
  ];
  const stray = /^(test|scripts|src|examples\/[^/]+\/build)\/|\.t\.sol$|\.tsbuildinfo$|BatchVRF|generated\/.*\/libraries\//;
  assert.deepEqual(
    files.filter((file) => stray.test(file.path)),
    [],
  );
  console.log(`Tarball: ${megabytes(size)}; unpacked, ${megabytes(unpackedSize)} in ${files.length} files`);
  return path.join(scratch, filename);
}

/** A repository of the working tree, so that what is tested is what is about to be committed. */
async function gitUrl(): Promise<string> {
  const repository = new Project(path.join(scratch, "repository"), systemNode);
  const { stdout } = await checkout.run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\0").filter((name) => name !== "" && existsSync(checkout.path(name))))
    cpSync(checkout.path(file), repository.path(file), { recursive: true });
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => ["-c", s]);
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "-m", "Test"]])
    await repository.run("git", [...settings, ...args]);
  return `git+${pathToFileURL(repository.folder).href}`;
}

async function installAndDemo(name: string, source: string): Promise<Project> {
  const project = Project.create(path.join(scratch, name), systemNode);
  const { stdout: version } = await project.run("node", ["--version"]);
  await step(`${name}: installs on Node ${version.trim()}`, async () => {
    const { stderr } = await project.run("npm", ["install", source]);
    assert.doesNotMatch(stderr, /EBADENGINE|deprecated/);
    const tools = installedPackages(project).filter((each) => /hardhat|@chainlink|@openzeppelin|solc/.test(each));
    assert.deepEqual(tools, []);
    const bytes = bytesIn(project.path("node_modules")) - bytesIn(project.path("node_modules", "@foundry-rs"));
    assert.ok(bytes < MAX_INSTALL_BYTES, describeInstall(project));
  });
  await step(`${name}: the demo is verified, with no warning`, async () => {
    const output = await project.npx(["drawproof", "demo", "--players", "200", "--json"]);
    assertVerified(output, 200);
    assert.equal(output.stderr.replaceAll(/^.*: \d+%\n/gm, ""), "");
  });
  return project;
}

async function useAsLibrary(project: Project, url: string): Promise<void> {
  project.copyIn("library");
  await project.install("--save-dev", ...asPinned("typescript", "@types/node"));
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--skipLibCheck", "false"];
  await project.npx(["tsc", ...strict, "--module", "nodenext", "--target", "es2022", "--types", "node", "day.ts"]);
  assert.deepEqual(await project.run("node", ["day.js", url]), { stdout: "verified 2 matches\n", stderr: "" });
}

async function useInHardhat(tarball: string, url: string): Promise<void> {
  const project = Project.create(path.join(scratch, "hardhat"), hardhatNode);
  const hardhat = (...args: string[]): Promise<Output> => project.npx(["hardhat", ...args], { NODE_URL: url });
  project.copyIn("hardhat");
  await step("Hardhat: installs beside it", () => project.install(tarball, ...asPinned("hardhat", "solc")));
  await step("Hardhat: compiles a contract against the interfaces", async () => {
    await hardhat("build");
    const artifact = readFileSync(project.path("artifacts", "contracts", "Game.sol", "Game.json"), "utf8");
    assert.match((JSON.parse(artifact) as { bytecode: string }).bytecode, /^0x[\da-f]{100,}$/);
  });
  await step("Hardhat: draw demo is verified", async () => {
    assertVerified(await hardhat("draw", "demo", "--players", "20", "--json"), 20);
  });
  await step("Hardhat: a day on a node, from draw deploy to draw verify", async () => {
    const task = (...args: string[]): Promise<Output> => hardhat("draw", ...args, "--network", "localhost");
    await task("deploy");
    await task("enroll", "players.csv");
    await task("lock");
    await task("advance");
    assertVerified(await task("verify", "--json"), 3);
  });
  await step("Hardhat: draw migrate moves that roster to a successor", async () => {
    const task = async (...args: string[]): Promise<{ stadium: string; added?: number }> =>
      JSON.parse((await hardhat("draw", ...args, "--json", "--network", "localhost")).stdout) as { stadium: string };
    const { stadium } = await task("reopen");
    await task("deploy", "--first-day", "2");
    assert.equal((await task("migrate", stadium)).added, 3);
  });
}

async function fromTarball(): Promise<Project> {
  const tarball = await step("packs only the product", pack);
  const project = await installAndDemo("tarball", tarball);
  console.log(describeInstall(project));
  await step("tarball: has the page, the game's tables and the policies", async () => {
    await project.npx(["drawproof", "web", "--out", "site"]);
    assert.ok(existsSync(project.path("site", "examples", "day.json")));
    assert.match((await project.npx(["drawproof", "battle", "banks"])).stdout, /^Hash: 0x/m);
    assert.match((await project.npx(["drawproof", "simulate", "--duration", "5s"])).stdout, /formula/);
  });
  const chain = await startAnvil();
  try {
    await step("a strict TypeScript program type-checks and runs a day", () => useAsLibrary(project, chain.url));
    await useInHardhat(tarball, chain.url);
  } finally {
    chain.stop();
  }
  return project;
}

/** The clone builds itself from nothing. */
async function fromGit(): Promise<Project> {
  return installAndDemo("git", await gitUrl());
}

const ways = { tarball: fromTarball, git: fromGit };

try {
  const only = process.argv[2];
  assert.ok(only === undefined || Object.hasOwn(ways, only), "Give tarball or git, or nothing for both.");
  // Side by side, since the install from git spends long building. Both end before their folders are removed.
  const installs = Object.entries(ways).flatMap(([name, install]) => ((only ?? name) === name ? [install()] : []));
  await Promise.allSettled(installs);
  const [packed, cloned] = (await Promise.all(installs)).map((each) => filesIn(each.path("node_modules", "drawproof")));
  if (cloned !== undefined) {
    assert.deepEqual(cloned, packed);
    console.log("ok  both installs hold the same files");
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
