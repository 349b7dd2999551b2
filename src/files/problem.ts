import { InputError } from "../core/errors.js";
import { printable } from "./terminal.js";

/** What is wrong with a file and how to fix it, raised by code that does not know the file's name. */
export class FileProblem extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }

  inFile(fileName: string): InputError {
    const place = this.line === undefined ? "" : `, line ${this.line}`;
    return new InputError(`${printable(fileName)}${place}: ${this.message}`);
  }
}

/** Puts the name of the file to any problem that `read` raises. */
export async function inFile<Result>(file: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof FileProblem ? error.inFile(file) : error;
  }
}
