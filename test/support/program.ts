// The whole command, from its words to its output and exit code, without the second that a process takes to start.
import { Socket } from "node:net";
import { runProgram } from "../../src/cli/program.js";
import { usersEnv } from "./process.js";

/** A socket, as a pipe is, that keeps what is written to it. */
class Kept extends Socket {
  text = "";

  write(text, done) {
    this.text += text;
    done?.();
    return true;
  }
}

/** Gives `process` other properties, and returns the function that puts its own back. */
function lend(properties) {
  const own = Object.getOwnPropertyDescriptors(process);
  for (const [name, value] of Object.entries(properties)) Object.defineProperty(process, name, { value });
  return () => {
    for (const name of Object.keys(properties)) Object.defineProperty(process, name, own[name]);
  };
}

async function run(words) {
  const [stdout, stderr, { exitCode }] = [new Kept(), new Kept(), process];
  const giveBack = lend({ stdout, stderr, env: usersEnv });
  process.exitCode = 0;
  try {
    await runProgram(words);
    return { code: process.exitCode, stdout: stdout.text, stderr: stderr.text, json: () => JSON.parse(stdout.text) };
  } finally {
    process.exitCode = exitCode;
    giveBack();
  }
}

let turn = Promise.resolve();

/**
 * As `drawproof`, but in this process, and one at a time. Keep a test of each command with `drawproof` too: only a
 * process of its own shows that the built command loads all that it needs.
 */
export function drawproofHere(...args) {
  const result = turn.then(() => run(args.map(String)));
  turn = result.catch(() => undefined);
  return result;
}
