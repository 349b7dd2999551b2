// The contracts' tests, loaded once and run again and again, with one guard or none switched off.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import Mocha from "mocha";
import { ask, type Rpc } from "../../src/chain/rpc.js";
import { GAS_TAG, suitsAlteredBuild } from "../support/scratch.js";

export interface Outcome {
  passed: number;
  failure?: string;
}

const TESTS = path.resolve("test", "contracts");

const mocha = new Mocha({ bail: true, timeout: 120_000, reporter: Mocha.reporters.Base });
mocha.cleanReferencesAfterRun(false);
for (const file of readdirSync(TESTS).filter(suitsAlteredBuild)) mocha.addFile(path.join(TESTS, file));
await mocha.loadFilesAsync();

const { rpc } = (await import(pathToFileURL(path.resolve("test", "support", "chain.ts")).href)) as { rpc: Rpc };

/** Titles as patterns: of tests that name one of `errors`, of the other tests in files that do, and of the rest. */
function roundsFor(errors: string[]): string[][] {
  const namesError = (text: string): boolean => errors.some((error) => text.includes(error));
  const rounds: [string[], string[], string[]] = [[], [], []];
  mocha.suite.eachTest((test) => {
    const title = test.fullTitle();
    if (title.includes(GAS_TAG)) return;
    const round = namesError(title + test.body) ? 0 : namesError(readFileSync(test.file ?? "", "utf8")) ? 1 : 2;
    rounds[round].push(title.replace(/\W/g, "\\$&"));
  });
  return rounds.filter((titles) => titles.length > 0);
}

/** Runs the tests until one fails, with the guard off that has this `mark`. Those likeliest to fail go first. */
export async function runTests(mark: string, errors: string[]): Promise<Outcome> {
  const snapshot = await ask<string>(rpc, "evm_snapshot");
  await ask(rpc, "hardhat_setCoinbase", mark);
  await ask(rpc, "evm_mine");

  const outcome: Outcome = { passed: 0 };
  for (const titles of roundsFor(errors)) {
    if (outcome.failure !== undefined) break;
    await new Promise((resolve) =>
      mocha
        .grep(new RegExp(`^(${titles.join("|")})$`))
        .run(resolve)
        .on("pass", () => outcome.passed++)
        .on(
          "fail",
          (test, error) => (outcome.failure ??= `${test.fullTitle()}: ${error.message.split("\n")[0] ?? ""}`),
        ),
    );
  }

  // What a failed test leaves behind must not fail the next run.
  await ask(rpc, "evm_setAutomine", true);
  await ask(rpc, "evm_revert", snapshot);
  return outcome;
}
