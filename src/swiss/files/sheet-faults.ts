// All that is wrong with a sheet, so that it can be mended at one sitting.
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { FileProblem } from "../../files/problem.js";
import { printable } from "../../files/terminal.js";

const MAX_FAULTS_LISTED = 50;

export class SheetFaults {
  private readonly listed: FileProblem[] = [];
  count = 0;

  get isFull(): boolean {
    return this.listed.length === MAX_FAULTS_LISTED;
  }

  /** Notes the problem that `read` raises, and then gives undefined. */
  attempt<Value>(line: number, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FileProblem)) throw error;
      this.add(new FileProblem(error.message, line));
      return undefined;
    }
  }

  add(fault: FileProblem): void {
    if (!this.isFull) this.listed.push(fault);
    this.count++;
  }

  /** An error's message is one line. So several faults go to `onFault`, and only without it into the message. */
  refuse(fileName: string, onFault?: (fault: string) => void): void {
    const faults = this.listed
      .toSorted((one, other) => (one.line ?? 0) - (other.line ?? 0))
      .map((problem) => problem.inFile(fileName).message);
    if (this.count === 0) return;
    if (this.count === 1) throw new InputError(`${faults.join("")} Nothing was entered.`);
    const unlisted = this.count > faults.length ? `, of which the first ${faults.length} are listed` : "";
    const summary = `${printable(fileName)} has ${counted(this.count, "fault")}${unlisted}. Nothing was entered.`;
    for (const fault of faults) onFault?.(fault);
    throw new InputError([summary, ...(onFault ? [] : faults)].join(" "));
  }
}
