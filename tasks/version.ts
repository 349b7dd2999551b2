// The package's peer range takes any Hardhat, so that the command and the library install beside it. The plugin does not.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const OLDEST_MINOR = 18;

/** Why the plugin cannot run in this Hardhat, by default the installed one. Undefined if it can. */
export function faultOfHardhat(version = installedVersion()): string | undefined {
  const [major, minor = 0] = version.split(".").map(Number);
  if (major === 3 && minor >= OLDEST_MINOR) return undefined;
  const remedy = major === 3 ? "upgrade Hardhat, or take" : "take";
  return (
    `The plugin needs Hardhat 3 (3.${OLDEST_MINOR} or a later 3.x) and this is Hardhat ${version}, ` +
    `so ${remedy} drawproof/hardhat out of the config and use the command, npx drawproof.`
  );
}

function installedVersion(): string {
  const require = createRequire(import.meta.url);
  const name = "hardhat/package.json";
  // By its path where there is one, since the first releases of Hardhat 3 do not export it.
  const paths = (require.resolve.paths(name) ?? []).map((folder) => path.join(folder, name));
  return (require(paths.find(existsSync) ?? name) as { version: string }).version;
}
