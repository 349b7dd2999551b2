import { FileProblem } from "./problem.js";
import { readLimited } from "./bytes.js";
import { decodeText } from "./table/decode.js";

/** A file's text, also where an editor or PowerShell has saved it as UTF-16 or with a byte-order mark. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const bytes = await readLimited(path, maxBytes);
  try {
    return decodeText(bytes);
  } catch (error) {
    throw error instanceof FileProblem
      ? new FileProblem("the file is not text. Give the JSON file itself.").inFile(path)
      : error;
  }
}
