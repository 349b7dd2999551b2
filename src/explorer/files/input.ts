// An explorer shows every file that it is given, so each contract gets only those that it imports.
import { posix } from "node:path";
import type { StandardInput } from "./builds.js";

/** Enough for the pinned sources. solc would refuse an input that lacked a file, and `builds:check` gives it each. */
const IMPORT = /^import\s[^"';]*["']([^"']+)["']/gm;

function resolveImport(importer: string, target: string, remappings: readonly string[]): string {
  if (target.startsWith(".")) return posix.join(posix.dirname(importer), target);
  for (const remapping of remappings) {
    const [context = "", prefix = "", replacement = ""] = remapping.split(/[:=]/);
    if (importer.startsWith(context) && target.startsWith(prefix)) return replacement + target.slice(prefix.length);
  }
  return target;
}

/** The settings stay whole: even a remapping that is not used goes into the metadata's hash. */
export function inputFor<Input extends StandardInput>(input: Input, ...files: string[]): Input {
  const needed = new Set(files);
  for (const file of needed)
    for (const [, target = ""] of input.sources[file]?.content.matchAll(IMPORT) ?? [])
      needed.add(resolveImport(file, target, input.settings.remappings ?? []));
  return { ...input, sources: Object.fromEntries(Object.entries(input.sources).filter(([file]) => needed.has(file))) };
}
