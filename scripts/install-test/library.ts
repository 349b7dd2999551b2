import assert from "node:assert/strict";
import type { Project } from "./project.js";

/** Type-checks and runs an ES module and a CommonJS one. The project has TypeScript. */
export async function useAsLibrary(project: Project, url: string): Promise<void> {
  project.copyIn("library");
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--skipLibCheck", "false"];
  await project.run(project.bin("tsc"), [
    ...strict,
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--types",
    "node",
    "day.ts",
    "required.cts",
  ]);
  assert.deepEqual(await project.run("node", ["day.js", url]), { stdout: "verified 2 matches\n", stderr: "" });
  assert.deepEqual(await project.run("node", ["required.cjs", url]), { stdout: "ok\n", stderr: "" });
}
