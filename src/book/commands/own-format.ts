// The command of a format that brings only its pure function, and so reads its file itself.
import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.js";
import { type Format, tablesOf } from "../../core/format.js";
import { readLimited } from "../../files/bytes.js";
import { FileProblem } from "../../files/problem.js";
import { MAX_DOCUMENT_BYTES } from "../contract.js";
import type { Asked } from "./plain.js";

/** A commitment cannot be taken back, so no encoding is guessed. */
async function readInput(path: string): Promise<string> {
  const bytes = await readLimited(path, MAX_DOCUMENT_BYTES);
  if (!isUtf8(bytes)) throw new FileProblem("the file is not UTF-8 text. Save it as that.").inFile(path);
  return new TextDecoder().decode(bytes);
}

function decodeFile({ input }: Format, text: string, path: string): unknown {
  try {
    // From its one spelling, as a verifier gets it.
    return input.decode(input.encode(input.decode(text)));
  } catch (error) {
    throw error instanceof InputError ? new FileProblem(error.message).inFile(path) : error;
  }
}

export function askedOfFile(format: Format, path: string): Asked {
  return {
    format,
    async read() {
      const text = await readInput(path);
      return { input: decodeFile(format, text, path), text };
    },
    json: ({ format: used, input, result }) => ({
      result: used.result.encode(result),
      tables: tablesOf(used, input, result),
    }),
  };
}
