// Installs the package as its users do, and uses it. It needs a registry and takes minutes, so `npm test` leaves it out.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startAnvil } from "../../src/chain/anvil.js";
import { installAndDemo } from "./demo.js";
import { useInFoundry } from "./foundry.js";
import { useInFrontEnd } from "./front-end.js";
import { fromGit } from "./git.js";
import { useInHardhat2 } from "./hardhat-2.js";
import { useInHardhat3 } from "./hardhat-3.js";
import { launch } from "./launch.js";
import { useAsLibrary } from "./library.js";
import { pack } from "./pack.js";
import { Project, systemNode } from "./project.js";
import { useSlim } from "./slim.js";
import { step } from "./step.js";
import { filesIn } from "./weight.js";

const scratch = mkdtempSync(path.join(tmpdir(), "drawproof-install-"));

/** One project grows from the slim install to the full one, and the others start from its packages. */
async function fromTarball(): Promise<Project> {
  const tarball = await step("packs only the product, and what its docs link to", () => pack(scratch));
  const project = Project.create(path.join(scratch, "tarball"), systemNode);
  const chain = await startAnvil();
  const { url } = chain;
  try {
    await useSlim(project, tarball, url);
    await step("slim: strict TypeScript programs type-check and run a day", () => useAsLibrary(project, url));
    await installAndDemo("tarball", project);
    await launch(tarball);
    await useInHardhat3(project, tarball, url);
    const older = await useInHardhat2(project, tarball);
    await step("Foundry: compiles the example game with the docs' remappings", () => useInFoundry(older));
    // Last, or each project above would copy viem's many files, and then have npm delete them.
    await step("viem, ethers and a wallet type-check and read a day", () => useInFrontEnd(project, url));
  } finally {
    chain.stop();
  }
  return project;
}

const ways = { tarball: fromTarball, git: () => fromGit(scratch) };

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
