// What `npm install --omit=optional` leaves out, and how a command says that it needs it.
import { createRequire } from "node:module";
import { InputError } from "../core/errors.js";

/** Who needs which of package.json's `optionalDependencies`. */
export const OPTIONAL_PARTS = {
  "The embedded chain": ["@foundry-rs/anvil"],
  "The keeper": ["prom-client"],
  "The queue's service": ["fastify", "@fastify/rate-limit", "@fastify/swagger", "comlink", "prom-client"],
  "A queue in SQLite": ["libsql"],
  "A queue in Redis": ["ioredis"],
};

function isInstalled(name: string, importer: string): boolean {
  try {
    createRequire(importer).resolve(`${name}/package.json`);
    return true;
  } catch (error) {
    // A package may keep its manifest out of its exports.
    return (error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND";
  }
}

/** Throws an `InputError` that says what to install, unless `importer` finds each package. Call it before loading the part. */
export function checkInstalled(
  part: keyof typeof OPTIONAL_PARTS,
  packages = OPTIONAL_PARTS[part],
  importer = import.meta.url,
): void {
  const missing = packages.filter((name) => !isInstalled(name, importer));
  if (missing.length === 0) return;
  const names = new Intl.ListFormat("en-GB").format(missing);
  throw new InputError(`${part} needs ${names}, which this install left out: run npm install --include=optional.`);
}
