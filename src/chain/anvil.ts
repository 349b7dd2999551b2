import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { UnavailableError } from "../core/errors.js";
import { loopbackRpc } from "./loopback.js";
import { checkInstalled } from "./optional.js";
import type { Rpc } from "./rpc.js";

/** A throwaway chain on this machine. */
export interface EmbeddedChain {
  url: string;
  rpc: Rpc;
  stop(): void;
}

/** The binary itself. The package's launcher would leave it running if this process died. */
function anvilPath(): string {
  checkInstalled("The embedded chain");
  const launcher = createRequire(import.meta.url).resolve("@foundry-rs/anvil/package.json");
  const require = createRequire(launcher);
  const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  const build = `@foundry-rs/anvil-${platform}`;
  if (!(build in (require(launcher) as { optionalDependencies: object }).optionalDependencies))
    throw new UnavailableError(`anvil, the embedded chain, has no build for ${platform}.`);
  // A project that depends on anvil itself keeps the launcher when it omits optional packages, and loses the binary.
  checkInstalled("The embedded chain", [build], launcher);
  return require.resolve(`${build}/bin/anvil${process.platform === "win32" ? ".exe" : ""}`);
}

/** Starts a throwaway chain on loopback, by default at a free port and under the Osaka rules and their cap on a transaction's gas. */
export async function startAnvil(extraArguments: readonly string[] = [], port = 0): Promise<EmbeddedChain> {
  const rules = extraArguments.includes("--hardfork") ? [] : ["--hardfork", "osaka", "--enable-tx-gas-limit"];
  const anvil = spawn(anvilPath(), ["--host", "127.0.0.1", "--port", String(port), ...rules, ...extraArguments], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const stop = (): void => {
    process.off("exit", stop);
    anvil.kill("SIGKILL");
  };
  process.on("exit", stop);

  const url = await new Promise<string>((resolve, reject) => {
    const fail = (): void => {
      reject(
        new UnavailableError(
          `anvil, the embedded chain, did not start on this machine.${port === 0 ? "" : ` Is port ${port} taken?`}`,
        ),
      );
    };
    anvil.once("error", fail).once("exit", fail);
    createInterface(anvil.stdout).on("line", (line) => {
      if (line.startsWith("Listening on ")) resolve(`http://${line.slice("Listening on ".length)}`);
    });
  });
  return { url, rpc: loopbackRpc(url, { timeoutMs: 120_000 }), stop };
}
