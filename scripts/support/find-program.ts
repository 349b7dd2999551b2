import { existsSync } from "node:fs";
import path from "node:path";

/** The file that the environment variable names, or else the first of these programs that is on the path. */
export function findProgram(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find((file) => existsSync(file));
  if (found === undefined)
    throw new Error(`This needs ${names.join(" or ")} on the path, or a program named in the variable ${variable}.`);
  return found;
}
