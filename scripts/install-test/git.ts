import { cpSync, existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { installAndDemo } from "./demo.js";
import { checkout, Project, systemNode } from "./project.js";
import { installSlim } from "./slim.js";
import { step } from "./step.js";

const NOT_FOR_BUILDING =
  /eslint|prettier|solhint|typedoc|^@(ethereumjs|safe-global)\/|^(axe-core|dependency-cruiser|dockerfile-utils|fast-check|playwright-core|swiss-pairing|viem)$/;

/** npm installs every development tool before it builds a clone, and unpacking them takes longer than the build. */
function dropUnusedTools(repository: Project): void {
  const tools = Object.entries(manifest.devDependencies).filter(([name]) => !NOT_FOR_BUILDING.test(name));
  writeFileSync(
    repository.path("package.json"),
    JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(tools) }),
  );
}

/** A repository of the working tree, so that what is tested is what is about to be committed. */
async function gitUrl(scratch: string): Promise<string> {
  const repository = new Project(path.join(scratch, "repository"), systemNode);
  const { stdout } = await checkout.run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\0").filter((name) => name !== "" && existsSync(checkout.path(name))))
    cpSync(checkout.path(file), repository.path(file), { recursive: true });
  dropUnusedTools(repository);
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => ["-c", s]);
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "-m", "Test"]])
    await repository.run("git", [...settings, ...args]);
  return `git+${pathToFileURL(repository.folder).href}`;
}

/** The clone builds itself from nothing, with its tools' optional packages although the user omits them. */
export async function fromGit(scratch: string): Promise<Project> {
  const project = Project.create(path.join(scratch, "git"), systemNode);
  await step("git: builds and installs slim", async () => installSlim(project, await gitUrl(scratch)));
  await installAndDemo("git", project, "--include=optional");
  return project;
}
