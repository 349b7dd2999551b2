import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { checkout } from "./project.js";
import { megabytes } from "./weight.js";

/** The docs cite these as their evidence, and docs/package.md says that they are only in a clone. */
const ONLY_IN_A_CLONE = /^(test|scripts|src)\//;

/** The links of packed pages that lead to no packed file or folder. */
function deadLinks(files: readonly string[]): string[] {
  const isPacked = (target: string): boolean => files.some((file) => `${file}/`.startsWith(`${target}/`));
  return files
    .filter((file) => file.endsWith(".md"))
    .flatMap((page) =>
      (readFileSync(checkout.path(page), "utf8").match(/(?<=\]\()[\w./-]+(?=[#)])/g) ?? [])
        .map((link) => path.posix.join(page, "..", link).replace(/\/$/, ""))
        .filter((target) => !isPacked(target) && !ONLY_IN_A_CLONE.test(target))
        .map((target) => `${page}: ${target}`),
    );
}

/** Writes the tarball into the folder, checks what it holds, and returns its path. */
export async function pack(scratch: string): Promise<string> {
  const { stdout } = await checkout.run("npm", ["pack", "--json", "--pack-destination", scratch]);
  const [{ filename, size, unpackedSize, files }] = JSON.parse(stdout) as [
    { filename: string; size: number; unpackedSize: number; files: { path: string }[] },
  ];
  const stray =
    /^(test|scripts|src|examples\/[^/]+\/build)\/|\.t\.sol$|\.tsbuildinfo$|BatchVRF|generated\/.*\/libraries\//;
  assert.deepEqual(
    files.filter((file) => stray.test(file.path)),
    [],
  );
  assert.deepEqual(deadLinks(files.map((file) => file.path)), []);
  console.log(`Tarball: ${megabytes(size)}; unpacked, ${megabytes(unpackedSize)} in ${files.length} files`);
  return path.join(scratch, filename);
}
