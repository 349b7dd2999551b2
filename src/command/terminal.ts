// Asking a person. Questions go to standard error, so that they stay out of a result.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { InputError } from "../core/errors.js";

export function hasTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** The line that is typed. It throws after Ctrl-C or Ctrl-D. */
export async function askFor(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? undefined : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true, prompt: question });
  if (isSecret) process.stderr.write(question);
  lines.prompt();
  const [line] = (await Promise.race([once(lines, "line"), once(lines, "close")])) as [string?];
  lines.close();
  if (isSecret || line === undefined) process.stderr.write("\n");
  if (line === undefined) throw new InputError("Stopped. Nothing was sent or written.");
  return line;
}
