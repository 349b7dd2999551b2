import { DrawproofError, ExitCode } from "../errors.js";
import { toJson } from "../files/json.js";
import { printable } from "../files/terminal.js";
import type { OnProgress } from "../progress.js";
import { ProgressBars } from "./print/progress.js";
import { hideKeys } from "./secrets.js";

/** An action's result, for scripts and for people. Only the one that is asked for is built. */
export interface Output {
  json: () => object;
  lines: () => string[];
  /** Text to print exactly as it is, such as CSV, in place of `lines`. */
  raw?: string;
  /** For people, on standard error, so that it stays out of a redirected export. */
  note?: string;
  exitCode?: ExitCode;
}

export function toText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

/** For people, on standard error. */
export function printNote(note: string): void {
  process.stderr.write(toText([note]));
}

/** Runs an action for the command or a task: shows its progress, prints its output or error, sets the exit code. */
export async function run(
  asJson: boolean | undefined,
  action: (onProgress: OnProgress) => Promise<Output>,
): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const bars = new ProgressBars();
  try {
    const output = await action((progress) => {
      bars.update(progress);
    }).finally(() => {
      bars.stop();
    });
    process.stdout.write(asJson ? toJson(output.json()) : (output.raw ?? toText(output.lines())));
    if (output.note !== undefined) printNote(output.note);
    process.exitCode = output.exitCode ?? ExitCode.done;
  } catch (error) {
    if (error instanceof DrawproofError) {
      const message = hideKeys(error.message);
      if (asJson) process.stdout.write(toJson({ error: { name: error.name, message } }));
      printNote(message);
      process.exitCode = error.exitCode;
    } else {
      // A fault of ours must not exit with 1, which scripts read as a mismatch.
      console.error(error);
      process.exitCode = ExitCode.cannotTell;
    }
  }
}
