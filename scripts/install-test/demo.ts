import assert from "node:assert/strict";
import type { Output, Project } from "./project.js";
import { step } from "./step.js";
import { checkWeight } from "./weight.js";

/** It leaves room for updates, and none for a stray toolchain. */
const MAX_FULL_BYTES = 95e6;

/** Takes what a command printed with `--json`. */
export function assertVerified({ stdout }: Output, players: number): void {
  const { verdict, draws } = JSON.parse(stdout) as { verdict: string; draws: { players: number }[] };
  assert.deepEqual([verdict, draws.map((draw) => draw.players)], ["verified", [players]]);
}

/** Runs `npm install`, and fails if npm warns of the Node or of a deprecated package. */
export async function installCleanly(project: Project, ...args: string[]): Promise<void> {
  assert.doesNotMatch((await project.install(...args)).stderr, /EBADENGINE|deprecated/);
}

/** Completes a slim install by `npm install` with these arguments, and runs the demo. */
export async function installAndDemo(name: string, project: Project, ...args: string[]): Promise<void> {
  const { stdout: version } = await project.run("node", ["--version"]);
  await step(`${name}: installs in full on Node ${version.trim()}`, async () => {
    await installCleanly(project, ...args);
    checkWeight(project, "The full install", MAX_FULL_BYTES);
  });
  await step(`${name}: the demo is verified, with no warning`, async () => {
    const output = await project.npx(["drawproof", "demo", "--players", "200", "--json"]);
    assertVerified(output, 200);
    assert.equal(output.stderr.replaceAll(/^.*: \d+%\n/gm, ""), "");
  });
}
