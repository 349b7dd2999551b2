import { readLimited } from "./bytes.js";
import { decodeJson } from "./table/decode.js";

export async function readText(path: string, maxBytes: number, name = path): Promise<string> {
  return decodeJson(await readLimited(path, maxBytes, name), name);
}
