import { open } from "node:fs/promises";
import { InputError } from "../core/errors.js";
import { formatSize, MEBIBYTE } from "./limits.js";
import { printable } from "./terminal.js";

const MISSING = "there is no such file. Check the path.";
const FORBIDDEN = "permission is denied. Check who may read the file.";
const REASONS: Partial<Record<string, string>> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EISDIR: "it is a folder. Give the path of a file.",
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EBUSY: "another program has locked it. Close it there and try again.",
};

/** The bytes of a file or a pipe. Stops reading as soon as there are more than `maxBytes`. `name` is for messages. */
export async function readLimited(path: string, maxBytes: number, name = path): Promise<Uint8Array> {
  const refusal = (reason: string): InputError => new InputError(`Cannot read ${printable(name)}: ${reason}`);
  const bytes = await readIfSmall(path, maxBytes).catch((error: unknown) => {
    const code = (error as NodeJS.ErrnoException).code ?? "an unknown error";
    if (/^https?:\/\//i.test(path)) throw refusal("it is a web address. Download the file, and give its path.");
    throw refusal(REASONS[code] ?? `the system reports ${code}. Check the path.`);
  });
  if (!bytes) throw refusal(`it is larger than the limit of ${formatSize(maxBytes)}. Give a smaller file.`);
  return bytes;
}

async function readIfSmall(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
  // Linux cannot open /dev/stdin by name when a parent process has connected it to a socket, as Node's spawn does.
  if (path === "/dev/stdin") return collect(process.stdin, maxBytes);
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (stats.isFile() && stats.size > maxBytes) return undefined;
    return await collect(file.createReadStream({ autoClose: false, highWaterMark: 16 * MEBIBYTE }), maxBytes);
  } finally {
    await file.close();
  }
}

async function collect(stream: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}
